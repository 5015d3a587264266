//! Choosing a variant and an opponent, beside the scores to beat.

use crate::base::refusal::Refusal;
use crate::features::boards::{Board, Score, TOP_FIVE};
use crate::fronts::screen::action::{Action, Question, Route};
use crate::fronts::screen::areas::{Areas, below, rows};
use crate::fronts::screen::context::Context;
use crate::fronts::screen::page::Page;
use crate::fronts::screen::widgets::{self, BACK, CHOOSE, Menu, Pressed};
use crate::rules::{Discipline, Level};
use crate::session::{Entrance, Opponent, Query, Report};
use crate::term::palette::{ACCENT, GOOD, MUTED, PLAIN};
use crate::term::{Canvas, Hint, Key, Margin, Rect, width};

/// Clicks on variants are numbered from here, after those on opponents.
const FIRST_VARIANT_PICK: usize = 100;

#[derive(Clone, Copy)]
enum Way {
    Quick,
    Solo,
    Bot(Level),
    Dare,
    Invite,
    OneKeyboard,
    Learn,
}

pub struct Setup {
    discipline: Discipline,
    menu: Menu,
    /// The digits typed so far, where variants are named by numbers.
    typed: String,
    top_five: Vec<Score>,
}

impl Setup {
    pub fn new(discipline: Discipline) -> Self {
        Self { discipline, menu: Menu::default(), typed: String::new(), top_five: Vec::new() }
    }

    fn ways(&self) -> Vec<Way> {
        let variant = self.discipline.variant;
        let bots = variant.bots.iter().map(|&level| Way::Bot(level));
        let mut ways = vec![Way::Quick];
        ways.extend(variant.solo.then_some(Way::Solo));
        ways.extend(bots);
        ways.extend(variant.has_dares().then_some(Way::Dare));
        ways.push(Way::Invite);
        ways.extend(variant.one_keyboard.then_some(Way::OneKeyboard));
        ways.extend(self.discipline.game.has_lessons().then_some(Way::Learn));
        ways
    }

    fn draw_variants(&self, canvas: &mut Canvas, area: Rect) {
        let about = self.discipline.about();
        let mut x = 0;
        for (index, variant) in about.variants.iter().enumerate() {
            let chosen = variant.id == self.discipline.variant.id;
            let label = if chosen { format!("[{}]", variant.title) } else { format!(" {} ", variant.title) };
            canvas.line(area, 0).at(x).put(&label, if chosen { ACCENT } else { PLAIN });
            canvas.clickable(Rect::new(area.x + x, area.y, width(&label), 1), Key::Pick(FIRST_VARIANT_PICK + index));
            x += width(&label) + 1;
        }
    }

    fn draw_ways(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let waiting = context.others_waiting().find(|(wanted, _)| *wanted == self.discipline);
        for (index, way) in self.ways().into_iter().enumerate() {
            let (label, note) = match way {
                Way::Quick => ("Quick match".into(), "the next to come"),
                Way::Solo => ("Solo".into(), "for the leaderboard"),
                Way::Bot(_) if self.discipline.variant.bots.len() == 1 => ("Bot".into(), "ready at once"),
                Way::Bot(level) => (format!("Bot, {}", level.name()), ""),
                Way::Dare => ("Dare".into(), "someone not here"),
                Way::Invite => ("Invite".into(), "a line for a friend"),
                Way::Learn => ("Learn".into(), "a guided minute"),
                Way::OneKeyboard => ("One keyboard".into(), "someone beside you"),
            };
            let mut line = self.menu.item(canvas, area, index as u16, index, &label);
            match (way, waiting) {
                (Way::Quick, Some((_, player))) => line.at(16).fit(&format!("{} is waiting", player.name), GOOD),
                _ => line.at(16).fit(note, MUTED),
            };
        }
    }

    /// The variant that a key leads to, if it is one for choosing a variant.
    fn variant_for(&mut self, key: &Key, context: &Context) -> Result<Option<Discipline>, Refusal> {
        let all: Vec<_> = Discipline::all_of(self.discipline.game).collect();
        let current = all.iter().position(|&each| each == self.discipline).unwrap_or(0);
        let typed = std::mem::take(&mut self.typed);
        Ok(match key {
            Key::Left => all.get(current.saturating_sub(1)).copied(),
            Key::Right => all.get(current + 1).copied(),
            Key::Pick(pick) => pick.checked_sub(FIRST_VARIANT_PICK).and_then(|index| all.get(index).copied()),
            Key::Char(digit @ '0'..='9') if all.iter().all(|each| each.variant.id.parse::<u32>().is_ok()) => {
                let typed = format!("{typed}{digit}");
                let begun = all.iter().find(|each| each.variant.id.starts_with(&typed) && each.variant.id != typed);
                let Some(&begun) = begun else {
                    return context.catalog.find(self.discipline.about().id, Some(&typed)).map(Some);
                };
                self.typed = typed;
                Some(begun)
            }
            _ => None,
        })
    }
}

impl Page for Setup {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let about = self.discipline.about();
        let variant = self.discipline.variant;
        widgets::header(canvas, areas, about.title, context);
        let [upper, lower] = rows(areas.body, if areas.is_narrow { 21 } else { 15 });
        let height = self.ways().len() as u16 + 5;
        let [play, scores] = areas.pair(upper, areas.body.width * 3 / 5 + 1, height);
        let scores = scores.inner(Margin::new(2, (!areas.is_narrow).into()));
        let has_choice = about.variants.len() > 1;
        let inside = canvas.panel(play, if has_choice { about.variant_prompt } else { "Play" });
        let inside = below(inside, (!areas.is_narrow).into());
        if has_choice {
            self.draw_variants(canvas, inside);
        }
        let after_blurb = canvas.paragraph(inside, has_choice.into(), variant.blurb, MUTED);
        self.draw_ways(canvas, below(inside, if areas.is_narrow { 3 } else { after_blurb + 1 }), context);
        widgets::top_five(canvas, scores, self.discipline, &self.top_five, context);
        if let Some(par) = variant.par {
            canvas.line(scores, 7).put(&format!("Par is {par:.1} turns."), MUTED);
        }
        if lower.height < 4 {
            return;
        }
        let inside = canvas.panel(lower, "How to play");
        let mut row = 0;
        for paragraph in [variant.point].into_iter().chain(about.rules.lines()) {
            if row + textwrap::wrap(paragraph, usize::from(inside.width)).len() as u16 > inside.height {
                break;
            }
            row = canvas.paragraph(inside, row, paragraph, PLAIN) + u16::from(inside.height > 10);
        }
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        let variants = (self.discipline.about().variants.len() > 1).then_some(Hint::new("←→", "variant"));
        variants.into_iter().chain([CHOOSE, Hint::new("enter", "play"), Hint::new("?", "rules"), BACK]).collect()
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        Some(Route::Rules(self.discipline))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        if let Some(replay) = widgets::clicked_score(key, &self.top_five) {
            return replay;
        }
        match self.variant_for(key, context) {
            Err(refusal) => return Action::Refuse(refusal),
            Ok(Some(discipline)) => {
                self.discipline = discipline;
                self.menu.selected = self.menu.selected.min(self.ways().len() - 1);
                return Action::Stay;
            }
            Ok(None) => {}
        }
        let ways = self.ways();
        let Pressed::Chose(index) = self.menu.key(key, ways.len()) else { return Action::Pass };
        let opponent = match ways[index] {
            Way::Quick => Opponent::Anyone,
            Way::Solo => Opponent::Nobody,
            Way::Bot(level) => Opponent::Bot(level),
            Way::Dare => return Question::dare(self.discipline).ask(),
            Way::Invite => Opponent::Invited,
            Way::Learn => return Action::learn(self.discipline.game, context.offered),
            Way::OneKeyboard => return Action::Open(Route::Companion(self.discipline)),
        };
        Action::Go(Entrance::play(self.discipline, opponent))
    }

    fn queries(&self, _context: &Context) -> Vec<Query> {
        vec![Query::top(Board::of(self.discipline), TOP_FIVE)]
    }

    fn receive(&mut self, report: Report) {
        if let Report::Leaderboard(board) = report {
            self.top_five = board.entries;
        }
    }
}

//! Choosing a variant and an opponent, beside the scores to beat.

use async_trait::async_trait;

use super::page::{Frame, Nav, Outcome, Page};
use super::prompt::Prompt;
use super::routes;
use super::widgets::{self, BACK, CHOOSE, Menu, Pressed};
use crate::game::{AnyGame, Discipline, Level};
use crate::refusal::Refusal;
use crate::session::command::{Entrance, Opponent};
use crate::session::visitor::{Event, Visitor};
use crate::store::{Board, Score, TOP_FIVE};
use crate::term::palette::{ACCENT, GOOD, MUTED, PLAIN};
use crate::term::{Canvas, Hint, Key, Rect, width};

/// Clicks on variants are numbered from here, after those on opponents.
const FIRST_VARIANT_PICK: usize = 100;

#[derive(Clone, Copy)]
enum Way {
    Quick,
    Solo,
    Bot(Level),
    Invite,
    OneKeyboard,
}

pub struct Setup {
    discipline: Discipline,
    menu: Menu,
    /// The digits of a variant that is being typed.
    typed: String,
    top_five: Vec<Score>,
    scores_version: u64,
}

impl Setup {
    /// It opens on a variant that somebody is waiting to play, if there is one.
    pub fn new(game: &'static dyn AnyGame, visitor: &Visitor) -> Self {
        let awaited = visitor
            .bulletin()
            .waiting
            .iter()
            .map(|&(wanted, _)| wanted)
            .find(|wanted| wanted.about().id == game.about().id);
        let discipline = awaited.unwrap_or(Discipline::default_of(game));
        Self { discipline, menu: Menu::default(), typed: String::new(), top_five: Vec::new(), scores_version: 0 }
    }

    fn ways(&self) -> Vec<Way> {
        let variant = self.discipline.variant;
        let bots = variant.bots.iter().map(|&level| Way::Bot(level));
        let ways = [Way::Quick].into_iter().chain(variant.solo.then_some(Way::Solo)).chain(bots).chain([Way::Invite]);
        ways.chain(variant.one_keyboard.then_some(Way::OneKeyboard)).collect()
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

    fn draw_ways(&self, canvas: &mut Canvas, area: Rect, visitor: &Visitor) {
        let bulletin = visitor.bulletin();
        let waiting = bulletin.waiting.iter().find(|(wanted, _)| *wanted == self.discipline);
        for (index, way) in self.ways().into_iter().enumerate() {
            let (label, note) = match way {
                Way::Quick => ("Quick match".into(), "the next person to come"),
                Way::Solo => ("Solo".into(), "for the leaderboard"),
                Way::Bot(_) if self.discipline.variant.bots.len() == 1 => ("Bot".into(), "ready at once"),
                Way::Bot(level) => (format!("Bot, {}", level.name()), ""),
                Way::Invite => ("Invite".into(), "a line to send a friend"),
                Way::OneKeyboard => ("One keyboard".into(), "someone beside you"),
            };
            let line = self.menu.item(canvas, area, index as u16, index, &label);
            match (way, waiting) {
                (Way::Quick, Some((_, player))) => {
                    canvas.line(line, 0).at(16).put(&format!("{} is waiting", player.name), GOOD)
                }
                _ => canvas.line(line, 0).at(16).put(note, MUTED),
            };
        }
    }

    /// The variant that a key leads to, if it is one for choosing a variant.
    fn variant_for(&mut self, key: &Key, visitor: &Visitor) -> Result<Option<Discipline>, Refusal> {
        let all: Vec<_> = Discipline::all_of(self.discipline.game).collect();
        let current = all.iter().position(|&each| each == self.discipline).unwrap_or(0);
        let typed = std::mem::take(&mut self.typed);
        Ok(match key {
            Key::Left => all.get(current.saturating_sub(1)).copied(),
            Key::Right => all.get(current + 1).copied(),
            Key::Pick(pick) => pick.checked_sub(FIRST_VARIANT_PICK).and_then(|index| all.get(index).copied()),
            Key::Char(digit @ '0'..='9') => {
                let typed = format!("{typed}{digit}");
                let begun = all.iter().find(|each| each.variant.id.starts_with(&typed) && each.variant.id != typed);
                let Some(&begun) = begun else {
                    return visitor.arcade.catalog.find(self.discipline.about().id, Some(&typed)).map(Some);
                };
                self.typed = typed;
                Some(begun)
            }
            _ => None,
        })
    }
}

#[async_trait]
impl Page for Setup {
    fn draw(&self, visitor: &Visitor, canvas: &mut Canvas, frame: Frame) {
        let (about, variant) = (self.discipline.about(), self.discipline.variant);
        widgets::header(canvas, frame, about.title, visitor);
        let (upper, lower) = widgets::rows(frame.body, 14);
        let (play, scores) = widgets::columns(upper, frame.body.width * 3 / 5 + 1);
        let has_choice = about.variants.len() > 1;
        let inside = widgets::rows(canvas.panel(play, if has_choice { about.variant_prompt } else { "Play" }), 1).1;
        if has_choice {
            self.draw_variants(canvas, inside);
        }
        let after_blurb = canvas.paragraph(inside, has_choice.into(), variant.blurb, MUTED);
        self.draw_ways(canvas, widgets::rows(inside, after_blurb + 1).1, visitor);
        let inside = widgets::rows(canvas.panel(scores, &format!("Top 5 · {}", variant.title)), 1).1;
        if variant.leaderboard {
            widgets::scores(canvas, inside, &self.top_five, variant.unit, visitor);
        } else {
            canvas.paragraph(inside, 0, "Too small to be ranked.", MUTED);
        }
        if let Some(par) = variant.par {
            canvas.line(inside, 6).put(&format!("Par is {par:.1} turns."), MUTED);
        }
        let (inside, mut row) = (canvas.panel(lower, "How to play"), 0);
        for paragraph in about.rules.lines() {
            if row + textwrap::wrap(paragraph, usize::from(inside.width)).len() as u16 > inside.height {
                break;
            }
            row = canvas.paragraph(inside, row, paragraph, PLAIN) + u16::from(inside.height > 10);
        }
    }

    fn hints(&self, _visitor: &Visitor) -> Vec<Hint> {
        let variants = (self.discipline.about().variants.len() > 1).then_some(Hint::new("←→", "variant"));
        variants.into_iter().chain([CHOOSE, Hint::new("enter", "play"), Hint::new("?", "rules"), BACK]).collect()
    }

    fn help(&self, _visitor: &Visitor) -> Option<String> {
        Some(super::table::rules_and_keys(self.discipline))
    }

    async fn key(&mut self, key: &Key, visitor: &mut Visitor) -> Outcome {
        if let Some(discipline) = self.variant_for(key, visitor)? {
            self.discipline = discipline;
            self.menu.selected = self.menu.selected.min(self.ways().len() - 1);
            return self.refresh(visitor).await.map(|()| Nav::Stay);
        }
        let ways = self.ways();
        let Pressed::Chose(index) = self.menu.key(key, ways.len()) else { return Ok(Nav::Pass) };
        let opponent = match ways[index] {
            Way::Quick => Opponent::Anyone,
            Way::Solo => Opponent::Nobody,
            Way::Bot(level) => Opponent::Bot(level),
            Way::Invite => Opponent::Invited,
            Way::OneKeyboard => return Ok(Nav::open(Prompt::companion(self.discipline))),
        };
        routes::go(visitor, Entrance::play(self.discipline, opponent)).await
    }

    async fn hear(&mut self, _event: &Event, visitor: &mut Visitor) -> Outcome {
        if self.scores_version != visitor.bulletin().scores_version {
            self.refresh(visitor).await?;
        }
        Ok(Nav::Stay)
    }

    async fn refresh(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        self.scores_version = visitor.bulletin().scores_version;
        self.top_five = visitor.arcade.store.top(Board::of(self.discipline), TOP_FIVE).await?;
        Ok(())
    }
}

//! The ways to play a game: a variant and an opponent, beneath its poster and beside the scores to beat.

use super::rules::RulesPage;
use crate::base::refusal::Result;
use crate::fronts::screen::asking::Asking;
use crate::fronts::screen::context::Context;
use crate::fronts::screen::hooks::{GamePanel, way_to_learn};
use crate::fronts::screen::page::{Action, Page, Route};
use crate::fronts::screen::parts::areas::{Areas, item_spacing};
use crate::fronts::screen::parts::marquee;
use crate::fronts::screen::parts::prompt::{NAME_RULE, Prompt};
use crate::fronts::screen::parts::widgets::{self, BACK, CHOOSE, Menu, Pressed};
use crate::games::screen::Occasion;
use crate::model::MAX_NAME_BYTES;
use crate::rules::{Level, Variant};
use crate::session::{Entrance, Opponent};
use crate::term::palette::{BLACK, GOOD, MUTED, PLAIN, STRONG, TREASURE};
use crate::term::{Canvas, Field, Hint, Key, Margin, Rect, Style, below, columns, rows, width};

/// Clicks on variants are numbered from here, after those on opponents.
const FIRST_VARIANT_PICK: usize = 100;

struct Item {
    label: String,
    note: String,
    style: Style,
    action: Action,
}

pub struct Setup {
    variant: Variant,
    menu: Menu,
    /// The digits typed so far, where variants are named by numbers.
    typed: String,
    panel: Box<dyn GamePanel>,
}

impl Setup {
    pub fn new(variant: Variant, context: &Context) -> Self {
        Self { variant, menu: Menu::default(), typed: String::new(), panel: context.game_panel() }
    }

    fn items(variant: Variant, context: &Context) -> Vec<Item> {
        let item =
            |label: &str, note: &str, action| Item { label: label.into(), note: note.into(), style: MUTED, action };
        let play = |opponent| Action::Go(Entrance::play(variant, opponent));
        let mut quick = item("Quick match", "the next person to come", play(Opponent::Anyone));
        if let Some((_, player)) = context.others_waiting().find(|(wanted, _)| *wanted == variant) {
            quick = Item { note: format!("{} is waiting", player.name), style: GOOD, ..quick };
        }
        let mut items = vec![quick];
        let purpose = if variant.has_leaderboard() { "for the leaderboard" } else { "for practice" };
        items.extend(variant.solo.then(|| item("Solo", purpose, play(Opponent::Nobody))));
        items.extend(variant.bots.iter().map(|&level| match variant.bots.len() {
            1 => item("Bot", "ready at once", play(Opponent::Bot(level))),
            _ => item(&format!("Bot, {}", level.name()), temper_of(level), play(Opponent::Bot(level))),
        }));
        let others = context.hooks.iter().filter_map(|hook| hook.way_to_play(variant));
        items.extend(others.map(|way| item(way.label, way.note, way.action)));
        items.push(item("Invite", "send a friend a code", play(Opponent::Invited)));
        if variant.one_keyboard {
            items.push(item("One keyboard", "someone beside you", Action::open(move |_| ask_for_companion(variant))));
        }
        items.extend(way_to_learn(variant.game, context).map(|learn| item("Learn", "a guided minute", learn)));
        items
    }

    fn has_choice(&self) -> bool {
        self.variant.about().variants.len() > 1
    }

    fn heading_rows(&self, areas: Areas) -> u16 {
        (1 + u16::from(self.has_choice())) * (1 + u16::from(areas.is_narrow))
    }

    /// The variants, if there is a choice, and a word on the chosen one.
    fn draw_heading(&self, canvas: &mut Canvas, area: Rect, is_narrow: bool) {
        let mut free = area;
        if self.has_choice() {
            let prompt = self.variant.about().variant_prompt;
            canvas.line(free, 0).put(prompt, STRONG);
            free = below(free, is_narrow.into());
            self.draw_variants(canvas, columns(free, if is_narrow { 0 } else { width(prompt) + 2 })[1]);
            free = below(free, 1);
        }
        canvas.paragraph(free, 0, self.variant.blurb, MUTED);
    }

    fn draw_variants(&self, canvas: &mut Canvas, area: Rect) {
        let about = self.variant.about();
        let mut x = 0;
        for (index, variant) in about.variants.iter().enumerate() {
            let chosen = variant.id == self.variant.id;
            let label = if chosen { format!("[{}]", variant.title) } else { format!(" {} ", variant.title) };
            let style = if chosen { canvas.look.chip(BLACK, TREASURE) } else { PLAIN };
            canvas.line(area, 0).at(x).put(&label, style);
            canvas.clickable(Rect::new(area.x + x, area.y, width(&label), 1), Key::Pick(FIRST_VARIANT_PICK + index));
            x += width(&label) + 1;
        }
    }

    fn draw_items(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        for (index, Item { label, note, style, .. }) in Self::items(self.variant, context).into_iter().enumerate() {
            let row = index as u16 * item_spacing(context.window);
            self.menu.item(canvas, area, row, index, &label).at(16).fit(&note, style);
        }
    }

    /// The variant that a key leads to, if it is one for choosing a variant.
    fn variant_for(&mut self, key: &Key, context: &Context) -> Result<Option<Variant>> {
        let all: Vec<_> = Variant::all_of(self.variant.game).collect();
        let current = all.iter().position(|&each| each == self.variant).unwrap_or(0);
        let typed = std::mem::take(&mut self.typed);
        Ok(match key {
            Key::Left => all.get(current.saturating_sub(1)).copied(),
            Key::Right => all.get(current + 1).copied(),
            Key::Pick(pick) => pick.checked_sub(FIRST_VARIANT_PICK).and_then(|index| all.get(index).copied()),
            Key::Char(digit @ '0'..='9') if all.iter().all(|each| each.id.parse::<u32>().is_ok()) => {
                let typed = format!("{typed}{digit}");
                let begun = all.iter().find(|each| each.id.starts_with(&typed) && each.id != typed);
                let Some(&begun) = begun else {
                    return context.catalog.find(self.variant.about().id, Some(&typed)).map(Some);
                };
                self.typed = typed;
                Some(begun)
            }
            _ => None,
        })
    }
}

fn temper_of(level: Level) -> &'static str {
    match level {
        Level::Easy => "a gentle start",
        Level::Normal => "a fair fight",
        Level::Hard => "beat it if you can",
    }
}

fn ask_for_companion(variant: Variant) -> Prompt {
    Prompt::new("The second player's name", NAME_RULE, Field::new(MAX_NAME_BYTES), move |name| {
        Ok(Action::Go(Entrance::play(variant, Opponent::Companion(name.parse()?))))
    })
}

impl Page for Setup {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let about = self.variant.about();
        let variant = self.variant;
        widgets::header(canvas, areas, about.title, context);
        let gap = u16::from(!areas.is_narrow);
        let heading_rows = self.heading_rows(areas);
        // The poster keeps its size from one variant to the next.
        let most_items = Variant::all_of(variant.game).map(|each| Self::items(each, context).len()).max().unwrap_or(0);
        let item_rows = most_items as u16 * item_spacing(context.window);
        let spare = areas.body.height.saturating_sub(heading_rows + item_rows + 2 * gap);
        let has_poster = spare >= marquee::LEAST_ROWS && canvas.look.has_pixels();
        let [poster, rest] = rows(areas.body, if has_poster { spare.min(marquee::most_rows(areas.body)) } else { 0 });
        if has_poster {
            // In a narrow window the title would cover it.
            let titles = if areas.is_narrow { &[][..] } else { &[about.title] };
            marquee::draw(canvas, poster, about, titles, Occasion::ORDINARY);
        }
        let [heading, rest] = rows(below(rest, gap.min(poster.height)), heading_rows + gap);
        self.draw_heading(canvas, heading, areas.is_narrow);
        let [play, scores] = areas.pair(rest, areas.body.width * 3 / 5 + 1, item_rows + 1);
        self.draw_items(canvas, play, context);
        let scores = scores.inner(Margin::new(2, 0));
        self.panel.draw(canvas, scores, variant, context);
        if let Some(par) = variant.par {
            canvas.line(scores, 7).put(&format!("Par is {par:.1} turns."), MUTED);
        }
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        let variants = self.has_choice().then_some(Hint::new("←→", "variant"));
        variants.into_iter().chain([CHOOSE, Hint::new("enter", "play"), Hint::new("?", "rules"), BACK]).collect()
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        Some(RulesPage::route(self.variant))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        if let Some(replay) = self.panel.clicked(key) {
            return replay;
        }
        match self.variant_for(key, context) {
            Err(refusal) => return Action::Refuse(refusal),
            Ok(Some(variant)) => {
                self.variant = variant;
                self.menu.selected = self.menu.selected.min(Self::items(self.variant, context).len() - 1);
                return Action::Stay;
            }
            Ok(None) => {}
        }
        let mut items = Self::items(self.variant, context);
        let Pressed::Chose(index) = self.menu.key(key, items.len()) else { return Action::Pass };
        items.swap_remove(index).action
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, _context: &Context) {
        self.panel.ask(asking, self.variant);
    }
}

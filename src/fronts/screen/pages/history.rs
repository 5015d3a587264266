//! Your figures, and your matches, any of which replays.

use crate::fronts::screen::asking::{Asked, Asking};
use crate::fronts::screen::context::Context;
use crate::fronts::screen::page::{Action, Page, Route};
use crate::fronts::screen::parts::areas::{self, Areas};
use crate::fronts::screen::parts::dialog;
use crate::fronts::screen::parts::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::fronts::shared::sentences;
use crate::model::Played;
use crate::session::{Entrance, History, Profile, Section, questions};
use crate::term::palette::{BAD, GOOD, MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key, Rect, columns, rows};

/// Matches are read this many at a time.
const BATCH: u32 = 48;

#[derive(Default)]
pub struct HistoryPage {
    profile: Asked<Profile>,
    history: Asked<History, u32>,
    /// How many newer matches come before this batch.
    skipped: u32,
    /// Counts the presses that turn to the next section.
    section: usize,
    menu: Menu,
}

impl HistoryPage {
    fn sections(&self) -> impl Iterator<Item = &Section> {
        self.profile.answer.iter().flat_map(|profile| &profile.sections)
    }

    fn history(&self) -> &[Played] {
        self.history.answer.as_ref().map_or(&[], |history| &history.matches)
    }

    /// In two columns, above the history. A narrow window shows one section at a time.
    fn draw_summary(&self, canvas: &mut Canvas, areas: Areas, profile: &Profile) -> Rect {
        let mut sections: Vec<_> = self.sections().filter(|section| !section.rows.is_empty()).collect();
        if areas.is_narrow && !sections.is_empty() {
            sections = vec![sections.swap_remove(self.section % sections.len())];
        }
        let height_of = |column: &[&Section]| column.iter().map(|section| section.rows.len() as u16 + 1).sum::<u16>();
        let to_a_column = sections.len().div_ceil(2).max(1);
        let height = sections.chunks(to_a_column).map(height_of).max().unwrap_or(0);
        let [summary, rest] = rows(areas.body, (height + 2).min(areas.body.height - 4));
        let inside = canvas.panel(summary, &format!("{}: {}", profile.name, sentences::record_of(&profile.results)));
        let column_width = if areas.is_narrow { inside.width } else { inside.width / 2 - 3 };
        for (column, sections) in columns(inside, inside.width / 2).into_iter().zip(sections.chunks(to_a_column)) {
            let mut free = Rect { width: column_width, ..column }.rows();
            for Section { heading, rows: lines, .. } in sections {
                canvas.line(free.next().unwrap_or_default(), 0).put(heading, STRONG);
                for ((label, value), line) in lines.iter().zip(&mut free) {
                    canvas.line(line, 0).at(2).put(label, MUTED);
                    canvas.right(line, 0, value, PLAIN);
                }
            }
        }
        rest
    }

    fn may_have_older(&self) -> bool {
        self.history().len() == BATCH as usize
    }
}

impl Page for HistoryPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let Some((player, profile)) = context.me.player().zip(self.profile.answer.as_ref()) else { return };
        widgets::header(canvas, areas, "History", context);
        let rest = self.draw_summary(canvas, areas, profile);
        let inside = canvas.panel(rest, "Matches");
        canvas.line(inside, 0).put(if self.history().is_empty() { "No finished matches yet." } else { "" }, MUTED);
        for (row, index) in (0..).zip(self.menu.visible(self.history().len(), inside.height)) {
            let played = &self.history()[index];
            let (word, detail) = sentences::played(played, player.id);
            let style = match word {
                "won" => GOOD,
                "lost" => BAD,
                _ => MUTED,
            };
            let variant = played.fixture.variant;
            let (title, column) =
                if areas.is_narrow { (variant.about().title.into(), 13) } else { (variant.title(), 20) };
            let mut line = self.menu.item(canvas, inside, row, index, &title);
            line.at(column)
                .put(word, style)
                .put(" ", PLAIN)
                .fit(&detail, PLAIN)
                .end(&played.at.day().to_string(), MUTED);
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let older = (self.may_have_older() || self.skipped > 0).then_some(Hint::new("←→", "page"));
        let more = areas::is_narrow(context.window).then_some(Hint::new("m", "more"));
        [CHOOSE, Hint::new("enter", "replay")].into_iter().chain(more).chain(older).chain([HELP, BACK]).collect()
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        let sections: String = self.sections().filter_map(|section| Some(format!("\n{}", section.help?))).collect();
        dialog::help(&format!("Choose a match to replay it, forward and back.{sections}"))
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        self.skipped = match (self.menu.key(key, self.history().len()), key) {
            (Pressed::Chose(index), _) => {
                return Action::Go(Entrance::Replay(self.history()[index].fixture.id.clone()));
            }
            (_, Key::Char('m')) => {
                self.section += 1;
                return Action::Stay;
            }
            (_, Key::Right) if self.may_have_older() => self.skipped + BATCH,
            (_, Key::Left) => self.skipped.saturating_sub(BATCH),
            _ => return Action::Pass,
        };
        self.menu = Menu::default();
        Action::Stay
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, _context: &Context) {
        let skipped = self.skipped;
        asking.own(&mut self.profile, (), |session| questions::profile(session, None));
        asking.own(&mut self.history, skipped, |session| questions::history(session, None, skipped, BATCH));
    }
}

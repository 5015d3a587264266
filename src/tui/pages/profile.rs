//! Your ratings, bests and history, from which any match replays.

use crate::model::{Played, Profile};
use crate::session::{Entrance, Query, Report, words};
use crate::term::palette::{BAD, GOOD, MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key, Rect};
use crate::tui::action::{Action, Route};
use crate::tui::areas::{Areas, below, columns};
use crate::tui::context::Context;
use crate::tui::page::Page;
use crate::tui::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};

/// Matches are read this many at a time.
const BATCH: u32 = 48;

#[derive(Default)]
pub struct ProfilePage {
    profile: Profile,
    history: Vec<Played>,
    /// How many newer matches come before this batch.
    skipped: u32,
    menu: Menu,
}

impl ProfilePage {
    fn draw_summary(&self, canvas: &mut Canvas, area: Rect) {
        canvas.line(area, 1).put(&words::record_of(&self.profile), PLAIN);
        let ratings =
            self.profile.ratings.iter().map(|(about, rating)| (about.title.to_owned(), rating.to_string())).collect();
        let bests = self
            .profile
            .bests
            .iter()
            .map(|(each, best)| (each.title(), format!("{} #{}", best.score, best.rank)))
            .collect();
        let sections: [(&str, Vec<(String, String)>); 2] = [("Ratings", ratings), ("Best scores and ranks", bests)];
        let mut row = 3;
        for (heading, lines) in sections {
            canvas.line(area, row).put(heading, STRONG);
            canvas.line(area, row + 1).put(if lines.is_empty() { "None yet." } else { "" }, MUTED);
            for (row, (label, value)) in (row + 1..).zip(&lines) {
                canvas.line(area, row).put(label, MUTED);
                canvas.right(area, row, value, PLAIN);
            }
            row += lines.len().max(1) as u16 + 2;
        }
    }

    fn may_have_older(&self) -> bool {
        self.history.len() == BATCH as usize
    }
}

impl Page for ProfilePage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let Some(player) = context.me.player() else { return };
        widgets::header(canvas, areas, "Profile", context);
        let [left, right] = columns(areas.body, 30);
        let inside = canvas.panel(left, &player.name);
        self.draw_summary(canvas, inside);
        let inside = below(canvas.panel(right, "History"), 1);
        canvas.line(inside, 0).put(if self.history.is_empty() { "No finished matches yet." } else { "" }, MUTED);
        for (row, index) in (0..).zip(self.menu.visible(self.history.len(), inside.height - 1)) {
            let played = &self.history[index];
            let (word, detail) = words::played(played, player.id);
            let style = match word {
                "won" => GOOD,
                "lost" => BAD,
                _ => MUTED,
            };
            let line = self.menu.item(canvas, inside, row, index, &played.fixture.discipline.title());
            canvas.line(line, 0).at(20).put(word, style).put(" ", PLAIN).put(&detail, PLAIN);
            canvas.right(line, 0, &if line.width > 56 { played.at.day().to_string() } else { String::new() }, MUTED);
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let older = (self.may_have_older() || self.skipped > 0).then_some(Hint::new("←→", "newer, older"));
        let keys = context.me.has_key().then_some(Hint::new("k", "keys"));
        [CHOOSE, Hint::new("enter", "replay")].into_iter().chain(older).chain(keys).chain([HELP, BACK]).collect()
    }

    fn help(&self, _context: &Context) -> Option<String> {
        Some("Choose a match to replay it, forward and back.\nA rating with a ? is provisional: it needs more matches to settle.".into())
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        self.skipped = match (self.menu.key(key, self.history.len()), key) {
            (Pressed::Chose(index), _) => return Action::Go(Entrance::Replay(self.history[index].fixture.id.clone())),
            (_, Key::Char('k')) => return Action::Open(Route::Keys),
            (_, Key::Right) if self.may_have_older() => self.skipped + BATCH,
            (_, Key::Left) => self.skipped.saturating_sub(BATCH),
            _ => return Action::Pass,
        };
        self.menu = Menu::default();
        Action::Stay
    }

    fn queries(&self, _context: &Context) -> Vec<Query> {
        vec![Query::Profile(None), Query::History { name: None, skip: self.skipped, limit: BATCH }]
    }

    fn receive(&mut self, report: Report) {
        match report {
            Report::Profile { profile, .. } => self.profile = profile,
            Report::History { matches, .. } => self.history = matches,
            _ => {}
        }
    }
}

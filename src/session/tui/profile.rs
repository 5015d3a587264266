//! Your ratings, bests and history, from which any match replays.

use async_trait::async_trait;

use super::keys::Keys;
use super::page::{Frame, Nav, Outcome, Page};
use super::routes;
use super::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::refusal::Refusal;
use crate::session::command::Entrance;
use crate::session::visitor::Visitor;
use crate::session::words;
use crate::store::{Played, Profile};
use crate::term::palette::{BAD, GOOD, MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key, Rect};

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

#[async_trait]
impl Page for ProfilePage {
    fn draw(&self, visitor: &Visitor, canvas: &mut Canvas, frame: Frame) {
        let Some(player) = visitor.player() else { return };
        widgets::header(canvas, frame, "Profile", visitor);
        let (left, right) = widgets::columns(frame.body, 30);
        let inside = canvas.panel(left, &player.name);
        self.draw_summary(canvas, inside);
        let inside = widgets::rows(canvas.panel(right, "History"), 1).1;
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

    fn hints(&self, visitor: &Visitor) -> Vec<Hint> {
        let older = (self.may_have_older() || self.skipped > 0).then_some(Hint::new("←→", "newer, older"));
        let keys = visitor.has_key().then_some(Hint::new("k", "keys"));
        [CHOOSE, Hint::new("enter", "replay")].into_iter().chain(older).chain(keys).chain([HELP, BACK]).collect()
    }

    fn help(&self, _visitor: &Visitor) -> Option<String> {
        Some("Choose a match to replay it, forward and back.\nA rating with a ? is provisional: it needs more matches to settle.".into())
    }

    async fn key(&mut self, key: &Key, visitor: &mut Visitor) -> Outcome {
        self.skipped = match (self.menu.key(key, self.history.len()), key) {
            (Pressed::Chose(index), _) => {
                return routes::go(visitor, Entrance::Replay(self.history[index].fixture.id.clone())).await;
            }
            (_, Key::Char('k')) => return Ok(Nav::open(Keys::default())),
            (_, Key::Right) if self.may_have_older() => self.skipped + BATCH,
            (_, Key::Left) => self.skipped.saturating_sub(BATCH),
            _ => return Ok(Nav::Pass),
        };
        self.menu = Menu::default();
        self.refresh(visitor).await.map(|()| Nav::Stay)
    }

    async fn refresh(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        if let Some(player) = visitor.player() {
            self.profile = visitor.arcade.store.profile(player.id).await?;
            self.history = visitor.arcade.store.history(player.id, self.skipped, BATCH).await?;
        }
        Ok(())
    }
}

//! A game's screen, kept up with a live match or a replay.

use std::sync::Arc;
use std::time::Instant;

use super::page::Frame;
use crate::game::{AnyScreen, Response, Seat};
use crate::matches::Snapshot;
use crate::session::visitor::Visitor;
use crate::session::words;
use crate::term::palette::{ACCENT, MUTED};
use crate::term::{Canvas, Hint, Key};

pub struct Picture {
    pub snapshot: Arc<Snapshot>,
    screen: Box<dyn AnyScreen>,
    pub seat: Option<Seat>,
    /// When the last move arrived, until its motion is skipped.
    motion_since: Option<Instant>,
}

impl Picture {
    pub fn new(snapshot: Arc<Snapshot>, seat: Option<Seat>) -> Self {
        let screen = snapshot.fixture.discipline.game.screen(snapshot.view(seat), &snapshot.scene(seat, None));
        Self { snapshot, screen, seat, motion_since: None }
    }

    pub fn show(&mut self, snapshot: Arc<Snapshot>, visitor: &Visitor) {
        let before = std::mem::replace(&mut self.snapshot, snapshot).state.clone();
        if !Arc::ptr_eq(&before, &self.snapshot.state) {
            let wants_motion = visitor.preferences.motion && visitor.arcade.config.motion;
            self.motion_since = (wants_motion && self.snapshot.state.seq > before.seq).then(Instant::now);
            self.screen.observe(self.snapshot.view(self.seat), &self.snapshot.scene(self.seat, None));
        }
    }

    pub fn key(&mut self, key: &Key) -> Response<String> {
        self.motion_since = None;
        self.screen.key(&self.snapshot.scene(self.seat, None), key)
    }

    pub fn hints(&self) -> Vec<Hint> {
        self.screen.hints(&self.snapshot.scene(self.seat, None))
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: Frame, notes: impl IntoIterator<Item = String>) {
        let fixture = &self.snapshot.fixture;
        canvas.line(frame.header, 0).put(&words::match_title(fixture), ACCENT);
        let parts: Vec<_> = [words::line_up(fixture)].into_iter().chain(notes).collect();
        canvas.right(frame.header, 0, &format!(" {}", parts.join(" · ")), MUTED);
        self.screen.draw(&self.snapshot.scene(self.seat, self.motion_since), canvas, frame.body);
    }
}

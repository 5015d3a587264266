//! A game's screen, kept up with a live match or a replay.

use std::sync::Arc;
use std::time::Instant;

use super::areas::Areas;
use super::widgets;
use crate::fronts::screen::context::Context;
use crate::fronts::shared::sentences;
use crate::games::open_screen;
use crate::games::screen::{AnyScreen, Response};
use crate::matches::Snapshot;
use crate::rules::{Ghost, Marks, Scene, Seat};
use crate::term::palette::{ACCENT, MUTED};
use crate::term::{Canvas, Hint, Key, Rect, width};

pub struct Picture {
    pub snapshot: Arc<Snapshot>,
    screen: Box<dyn AnyScreen>,
    pub seat: Option<Seat>,
    /// When the last move arrived, until its motion is skipped.
    motion_since: Option<Instant>,
    marks: Option<Marks>,
}

impl Picture {
    pub fn new(snapshot: Arc<Snapshot>, seat: Option<Seat>, context: &Context) -> Self {
        let screen = open_screen(snapshot.fixture.variant, snapshot.view(seat), &snapshot.scene(seat, context.now));
        Self { snapshot, screen, seat, motion_since: None, marks: None }
    }

    /// A position with moves marked on it, as the marked seat saw it.
    pub fn marked(snapshot: Arc<Snapshot>, marks: Marks, context: &Context) -> Self {
        let view = snapshot.view(Some(marks.seat));
        let screen = open_screen(snapshot.fixture.variant, view, &snapshot.scene(None, context.now));
        Self { snapshot, screen, seat: None, motion_since: None, marks: Some(marks) }
    }

    pub fn show(&mut self, snapshot: Arc<Snapshot>, context: &Context) {
        let before = std::mem::replace(&mut self.snapshot, snapshot).state.clone();
        if !Arc::ptr_eq(&before, &self.snapshot.state) {
            let is_next = self.snapshot.state.seq == before.seq + 1;
            self.motion_since = if is_next { context.start_of_motion() } else { None };
            self.screen.observe(self.snapshot.view(self.seat), is_next, &self.snapshot.scene(self.seat, context.now));
        }
    }

    /// For a picture that is `marked`.
    pub fn show_marked(&mut self, snapshot: Arc<Snapshot>, marks: Marks, context: &Context) {
        self.marks = Some(marks);
        self.show(snapshot, context);
    }

    pub fn key(&mut self, key: &Key, context: &Context) -> Response<String> {
        self.motion_since = None;
        self.screen.key(&self.snapshot.scene(self.seat, context.now), key)
    }

    pub fn hints(&self, context: &Context) -> Vec<Hint> {
        widgets::board_hints(self.screen.hints(&self.snapshot.scene(self.seat, context.now)), context)
    }

    /// When the last move arrived, if its motion is wanted.
    pub fn motion_since(&self) -> Option<Instant> {
        self.motion_since
    }

    /// The later a note comes, the narrower a window it is still shown in.
    pub fn draw_header(&self, canvas: &mut Canvas, areas: Areas, notes: impl IntoIterator<Item = String>) {
        let fixture = &self.snapshot.fixture;
        let mut line = canvas.line(areas.header, 0);
        line.put(&fixture.title(), ACCENT);
        let mut line_up = sentences::line_up(fixture);
        line_up.extend(self.snapshot.ghost.as_ref().map(|ghost| format!(" vs {}'s ghost", ghost.name)));
        let parts: Vec<_> = [line_up].into_iter().chain(notes).collect();
        let fitting = (0..parts.len()).map(|first| parts[first..].join(" · ")).find(|text| width(text) < line.room());
        line.end(&fitting.unwrap_or_default(), MUTED);
    }

    pub fn draw(&self, context: &Context, canvas: &mut Canvas, area: Rect) {
        self.draw_among(&[], context, canvas, area);
    }

    pub fn draw_among(&self, rivals: &[Ghost], context: &Context, canvas: &mut Canvas, area: Rect) {
        let motion = self.motion_since.map(|since| context.now - since);
        let scene = Scene { motion, rivals, marks: self.marks.as_ref(), ..self.snapshot.scene(self.seat, context.now) };
        self.screen.draw(&scene, canvas, area);
    }
}

//! What a page is: some state, a way to turn a key into an `Action`, and a way to draw. It does no I/O.

use std::time::Instant;

use super::action::{Action, Route};
use super::areas::{Areas, Shape};
use super::context::Context;
use crate::session::{Event, Query, Report};
use crate::term::{Canvas, Hint, Key, Style};

pub trait Page: Send + Sync {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas);
    /// The keys that work now.
    fn hints(&self, context: &Context) -> Vec<Hint>;
    fn key(&mut self, key: &Key, context: &Context) -> Action;

    /// What `?` opens. None where `?` is just a character to type.
    fn help(&self, _context: &Context) -> Option<Route> {
        None
    }

    /// Called before each frame while it is on top, for what changes with time alone.
    fn advance(&mut self, _context: &Context) {}

    /// When it moves on by itself.
    fn alarm(&self, _context: &Context) -> Option<Instant> {
        None
    }

    /// What it does then. Afterwards the alarm has to be later, or gone.
    fn ring(&mut self, _context: &Context) -> Action {
        Action::Stay
    }

    /// What it has to say above the hints. The canvas is for asking when to be drawn again.
    fn message(&self, _context: &Context, _canvas: &mut Canvas) -> Option<(String, Style)> {
        None
    }

    /// What it needs to know. They are asked when the page comes to the top, and again when they or the scores change.
    fn queries(&self, _context: &Context) -> Vec<Query> {
        Vec::new()
    }

    /// Takes the answer to one of its queries.
    fn receive(&mut self, _report: Report) {}

    /// What follows an `Action::Do` of its own that has succeeded.
    fn done(&mut self, _report: Report, _context: &Context) -> Action {
        Action::Stay
    }

    /// Every open page hears every event.
    fn hear(&mut self, _event: &Event, _context: &Context) {}

    /// The news that it shows and that has not been marked as read.
    /// It is asked when a key shows that somebody is there.
    fn take_news_seen(&mut self, _context: &Context) -> Vec<i64> {
        Vec::new()
    }

    /// Letters go into a text field, as they are.
    fn is_typing(&self) -> bool {
        false
    }

    fn shape(&self) -> Shape {
        Shape::Page
    }

    /// Arrows make moves here, so no letter may stand in for one.
    fn takes_moves(&self) -> bool {
        self.shape() == Shape::Match
    }

    /// Click reports are off meanwhile, as they get in the way of selecting text.
    fn has_text_to_copy(&self, _context: &Context) -> bool {
        false
    }
}

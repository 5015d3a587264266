//! What the features add to the core's pages. A feature leaves out the hooks that it does not need.

use super::asking::Asking;
use super::context::Context;
use super::page::{Action, Route};
use crate::model::Fixture;
use crate::rules::{AnyGame, Seat, Variant};
use crate::session::Room;
use crate::term::{Canvas, Hint, Key, Rect};

#[expect(unused_variables, reason = "the names say what each hook is given")]
pub trait ScreenHooks: Sync {
    /// For the page on which a game is set up, and the one on which an opponent is awaited.
    fn way_to_play(&self, variant: Variant) -> Option<Choice> {
        None
    }

    fn way_to_learn(&self, game: &'static dyn AnyGame, context: &Context) -> Option<Action> {
        None
    }

    /// For a line of chat, and a match's menu.
    fn way_to_report(&self, name: &str) -> Option<Action> {
        None
    }

    /// For the list of those who are online.
    fn player_key(&self) -> Option<PlayerKey> {
        None
    }

    fn game_panel(&self) -> Option<Box<dyn GamePanel>> {
        None
    }

    fn result_panel(&self, fixture: &Fixture) -> Option<Box<dyn ResultPanel>> {
        None
    }

    /// The page of the session's room, if it is this feature's.
    fn room_page(&self, room: &dyn Room) -> Option<Route> {
        None
    }
}

impl ScreenHooks for () {}

pub fn way_to_learn(game: &'static dyn AnyGame, context: &Context) -> Option<Action> {
    context.hooks.iter().find_map(|hook| hook.way_to_learn(game, context))
}

pub fn way_to_report(name: &str, context: &Context) -> Option<Action> {
    context.hooks.iter().find_map(|hook| hook.way_to_report(name))
}

pub struct Choice {
    pub label: &'static str,
    pub note: &'static str,
    /// For someone who is waiting: a key, and its line.
    pub instead: (char, &'static str),
    pub action: Action,
}

/// Something to do with the player who is chosen.
pub struct PlayerKey {
    pub hint: Hint,
    pub help: &'static str,
    pub act: fn(name: String, &Context) -> Action,
}

/// What stands beside a variant that is about to be played.
pub trait GamePanel: Send + Sync {
    fn ask<'a>(&'a mut self, _asking: &mut Asking<'a>, _variant: Variant) {}

    fn draw(&self, _canvas: &mut Canvas, _area: Rect, _variant: Variant, _context: &Context) {}

    /// What a click on it leads to.
    fn clicked(&self, _key: &Key) -> Option<Action> {
        None
    }
}

impl GamePanel for () {}

/// What there is to say about a match that has been played. Its rows are kept for it until its answer has come.
pub trait ResultPanel: Send + Sync {
    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>);

    /// A short sentence about one seat's play.
    fn summary(&self, seat: Seat) -> Option<&str>;

    /// The key that opens its own page.
    fn hint(&self) -> Hint;

    fn key(&self, key: &Key) -> Option<Action>;
}

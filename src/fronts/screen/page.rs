//! What a page is: some state, a way to turn a key into an `Action`, and a way to draw. It does no I/O.

use std::sync::Arc;
use std::time::Instant;

use futures_util::{FutureExt, TryFutureExt};

use super::asking::Asking;
use super::context::Context;
use crate::base::refusal::{Refusal, Result};
use crate::fronts::screen::parts::areas::{Areas, Shape};
use crate::model::{MatchId, Name, PlayerId};
use crate::rules::Variant;
use crate::session::{Entrance, Event, Pending, Session};
use crate::term::{Canvas, Hint, Key, Preferences, Style};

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

    /// What it needs to know. This is called after every key and event, and `asking` skips what is known already.
    fn ask<'a>(&'a mut self, _asking: &mut Asking<'a>, _context: &Context) {}

    /// Called when new answers have come.
    fn answered(&mut self) {}

    /// Every open page hears every event.
    fn hear(&mut self, _event: &Event, _context: &Context) {}

    /// Called before any key, which shows that somebody has seen the page.
    fn seen(&mut self, _context: &Context) -> Action {
        Action::Stay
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

    /// What a browser offers to copy, or to send to a friend.
    fn share(&self, _context: &Context) -> Option<String> {
        None
    }
}

/// What a page wants to happen. The driver carries it out.
#[derive(Clone)]
pub enum Action {
    /// The page has no use for the key.
    Pass,
    Stay,
    Open(Route),
    Back,
    Home,
    Quit,
    Chat,
    Refuse(Refusal),
    Play(String),
    /// From a dialog, which then closes.
    Resign,
    Say(String),
    Decline(PlayerId),
    Prefer(Preferences),
    /// See `Action::change`.
    Change(Arc<dyn Fn(Arc<Session>) -> Pending<'static, Action> + Send + Sync>),
    /// Into a match, asking first if that would give up an unfinished one.
    Go(Entrance),
    /// Into a match, without asking.
    Enter(Entrance),
    /// Into the queue for a variant, and meanwhile into a solo or bot match.
    Meanwhile(Variant, Entrance),
    /// From a room's table to its standings.
    ToRoom,
    /// Out of a pause in a room.
    PlayOn,
    /// Watch one of a room's matches, and stay on the page.
    LookIn(MatchId),
    /// On to where the session was going when it connected, once it is known who it is.
    Arrive(Destination),
    ArriveAsGuest(Destination),
}

impl Action {
    /// An act, and what follows from its answer if it succeeds.
    pub fn change<T, F: Future<Output = Result<T>> + Send + 'static>(
        act: impl FnOnce(Arc<Session>) -> F + Clone + Send + Sync + 'static,
        then: impl FnOnce(T) -> Self + Clone + Send + Sync + 'static,
    ) -> Self {
        Self::Change(Arc::new(move |session| act.clone()(session).map_ok(then.clone()).boxed()))
    }

    pub fn open<P: Page + 'static>(make: impl FnOnce(&Context) -> P + Clone + Send + Sync + 'static) -> Self {
        Self::Open(Route::to(make))
    }
}

impl From<Result<Action>> for Action {
    fn from(result: Result<Action>) -> Self {
        result.unwrap_or_else(Self::Refuse)
    }
}

/// A page that has yet to be opened.
#[derive(Clone)]
pub struct Route(Arc<MakePage>);

type MakePage = dyn Fn(&Context) -> Box<dyn Page> + Send + Sync;

impl Route {
    pub fn to<P: Page + 'static>(make: impl FnOnce(&Context) -> P + Clone + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |context| Box::new(make.clone()(context))))
    }

    pub(super) fn open(&self, context: &Context) -> Box<dyn Page> {
        self.0(context)
    }
}

/// Where a new session is going.
#[derive(Clone)]
pub enum Destination {
    /// With the name that it asked for.
    Lobby(Option<Name>),
    Match(Entrance),
    /// One that needs no name.
    Page(Route),
}

impl Destination {
    /// It leads to a new match, now or later.
    pub fn needs_a_seat(&self) -> bool {
        match self {
            Self::Lobby(_) => true,
            Self::Match(entrance) => entrance.takes_a_new_seat(),
            Self::Page(_) => false,
        }
    }

    pub fn take_name(&mut self) -> Option<Name> {
        match self {
            Self::Lobby(name) => name.take(),
            Self::Match(entrance) => entrance.take_name(),
            Self::Page(_) => None,
        }
    }
}

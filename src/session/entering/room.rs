//! A room: where a session stays between the matches that a feature arranges for it.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use tokio::sync::broadcast;

use crate::base::refusal::{Refusal, Result};
use crate::matches::Snapshot;
use crate::model::ChatLine;
use crate::rules::{Ghost, Seat};

/// Where a session stays from match to match, while a feature pairs it and keeps standings. Dropping it leaves.
pub trait Room: Any + Send + Sync {
    fn is_spectator(&self) -> bool;

    /// Waiting here is no idling.
    fn never_idles(&self) -> bool;

    /// The session is at no table. Its next match comes no sooner than `rest`.
    fn be_free(&self, _rest: Duration) {}

    /// Ends a pause.
    fn play_on(&mut self) {}

    /// Called with each key, and each line between matches.
    fn note_key(&self) {}

    /// Moves had been refused for the store's fault, and can be made again.
    fn note_recovery(&self) {}

    /// Called with each snapshot of a match that the session plays.
    fn note(&mut self, snapshot: &Snapshot, seat: Seat);

    /// Finishes when the standings have all that is stored by now.
    fn catch_up(&mut self) -> BoxFuture<'_, ()>;

    /// Safe to cancel. Someone who `is_playing` is not told of changes to the standings.
    fn next(&mut self, is_playing: bool) -> BoxFuture<'_, RoomEvent>;

    /// How long the end of a match stays on the screen.
    fn ending_shown(&self) -> Duration;

    /// If it has its own, that is where chat goes, from its tables too.
    fn chat(&self) -> Option<&Chat> {
        None
    }

    /// For a run that others play at the same time, when it has had so many turns.
    fn rivals(&self, _turns: u32) -> Option<Rivals> {
        None
    }

    /// Carries out a line that is typed during a match, if its first word is one of the room's own.
    fn obey(&self, _word: &str, _rest: &str) -> Option<BoxFuture<'static, Result<()>>> {
        None
    }

    /// The player's place in the standings, in a few words.
    fn own_place(&self) -> Option<String>;

    /// The command that comes back here after a dropped link.
    fn command_to_return(&self) -> String;

    /// For someone who leaves now.
    fn farewell(&self) -> Option<String>;
}

pub type Chat = broadcast::Sender<Arc<ChatLine>>;

pub enum RoomEvent {
    Standings,
    Chat(Arc<ChatLine>),
    /// The session is in it no longer.
    Closed(Refusal),
}

/// The others who play the same deal now.
pub struct Rivals {
    /// Of the nearest few, and never beyond the viewer's own turn.
    pub ghosts: Vec<Ghost>,
    /// How many runs there are, the viewer's among them, and how many are over.
    pub runs: usize,
    pub finished: usize,
    pub ends_at: Instant,
}

impl dyn Room {
    pub fn rivals_at(&self, snapshot: &Snapshot) -> Option<Rivals> {
        self.rivals(snapshot.state.headway.as_ref()?.turns)
    }

    /// By this a feature knows its own rooms.
    pub fn downcast<T: Room>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

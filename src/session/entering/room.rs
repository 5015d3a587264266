//! A room: where a session stays between the matches that a feature arranges for it.

use std::any::Any;
use std::time::Duration;

use futures_util::future::BoxFuture;

use crate::matches::Snapshot;
use crate::rules::Seat;

/// Where a session stays from match to match, while a feature pairs it and keeps standings. Dropping it leaves.
pub trait Room: Any + Send + Sync {
    fn is_spectator(&self) -> bool;

    /// Waiting here is no idling.
    fn never_idles(&self) -> bool;

    /// The session is at no table. Its next match comes no sooner than `rest`.
    fn be_free(&self, rest: Duration);

    /// Ends a pause.
    fn play_on(&mut self);

    /// Called with each snapshot of a match that the session plays.
    fn note(&mut self, snapshot: &Snapshot, seat: Seat);

    /// Finishes when the standings have all that is stored by now.
    fn catch_up(&mut self) -> BoxFuture<'_, ()>;

    /// Finishes when the standings have changed. Safe to cancel.
    fn changed(&mut self) -> BoxFuture<'_, ()>;

    /// The player's place in the standings, in a few words.
    fn own_place(&self) -> Option<String>;

    /// The command that comes back here after a dropped link.
    fn command_to_return(&self) -> String;

    /// For someone who leaves now.
    fn farewell(&self) -> Option<&'static str>;
}

impl dyn Room {
    /// By this a feature knows its own rooms.
    pub fn downcast<T: Room>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

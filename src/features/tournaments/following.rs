//! A session's part in a tournament: being free for the next match, and seeing it stand.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{self, BoxFuture};
use tokio::sync::watch;

use super::model::TournamentId;
use super::running::arena::{Arena, Ready};
use super::running::tallies;
use super::sql;
use super::standings::Standings;
use crate::base::refusal::{Code, Refusal, Result};
use crate::matches::Snapshot;
use crate::rules::{Reason, Seat};
use crate::session::{Room, RoomEvent, Session};

const ENDING_SHOWN: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Entrant,
    /// An entrant whose clock ran out, and who is not paired until they ask.
    Paused,
    Spectator,
}

/// Dropping it takes the session out of the pairing. Its points stay.
pub struct Following {
    pub role: Role,
    pub standings: Arc<Standings>,
    session: Arc<Session>,
    arena: Arc<Arena>,
    changes: watch::Receiver<Option<Arc<Standings>>>,
}

impl Drop for Following {
    fn drop(&mut self) {
        if let Some(player) = self.session.identity().id() {
            self.arena.remove(player, self.session.id);
        }
    }
}

impl Following {
    /// None if the session is in no tournament.
    pub fn of(room: Option<&dyn Room>) -> Option<&Self> {
        room?.downcast()
    }

    pub async fn new(session: Arc<Session>, id: &TournamentId, role: Role) -> Result<Self> {
        let arcade = &session.arcade;
        let arena = Arena::of(arcade, id);
        // Asked once the arena is held: a director who is still there will leave the final standings in it.
        if sql::get(&arcade.store, id.clone()).await?.is_open() {
            arena.catch_up().await;
        }
        let mut changes = arena.standings.subscribe();
        let directed = changes.borrow_and_update().clone();
        let standings = match directed {
            Some(standings) => standings,
            None => Arc::new(tallies::standings(arcade, id.clone()).await?),
        };
        Ok(Self { role, standings, session, arena, changes })
    }

    /// Set for an entrant who is in the standings no longer.
    fn removal(&self) -> Option<Refusal> {
        let has_no_place = self.role != Role::Spectator && self.standings.of(self.session.identity().id()).is_none();
        has_no_place.then(|| {
            Refusal::new(Code::Kicked, format!("You have been removed from {}.", self.standings.tournament.title))
        })
    }

    fn take_latest(&mut self) {
        if let Some(latest) = self.changes.borrow_and_update().clone() {
            self.standings = latest;
        }
    }
}

impl Room for Following {
    fn is_spectator(&self) -> bool {
        self.role == Role::Spectator
    }

    fn never_idles(&self) -> bool {
        self.is_spectator() || self.role == Role::Entrant && self.standings.tournament.is_open()
    }

    fn play_on(&mut self) {
        if self.role == Role::Paused {
            self.role = Role::Entrant;
            self.be_free(Duration::ZERO);
        }
    }

    fn be_free(&self, rest: Duration) {
        let identity = self.session.identity();
        if let Some(player) = identity.id().filter(|_| self.role == Role::Entrant) {
            let since = self.session.arcade.clock.now() + rest;
            self.arena.add(player, Ready { session: self.session.id, identity, since });
        }
    }

    /// Somebody whose clock has run out is not there, and would only keep the next rival waiting.
    fn note(&mut self, snapshot: &Snapshot, seat: Seat) {
        if snapshot.state.forfeit(seat) == Some(Reason::Timeout) {
            self.role = Role::Paused;
        }
    }

    fn catch_up(&mut self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            if self.standings.tournament.is_open() {
                self.arena.catch_up().await;
                self.take_latest();
            }
        })
    }

    fn ending_shown(&self) -> Duration {
        ENDING_SHOWN
    }

    fn next(&mut self, is_playing: bool) -> BoxFuture<'_, RoomEvent> {
        if is_playing {
            return Box::pin(future::pending());
        }
        Box::pin(async {
            if let Some(removal) = self.removal() {
                return RoomEvent::Closed(removal);
            }
            // The arena, which this holds, has the sender.
            drop(self.changes.changed().await);
            self.take_latest();
            self.removal().map_or(RoomEvent::Standings, RoomEvent::Closed)
        })
    }

    fn own_place(&self) -> Option<String> {
        Some(format!("#{} in the tournament", self.standings.of(self.session.identity().id())?.rank))
    }

    fn command_to_return(&self) -> String {
        let tournament = &self.standings.tournament;
        let verb = if self.role == Role::Entrant && tournament.is_open() { "enter" } else { "watch" };
        format!("{verb} {}", tournament.id)
    }

    fn farewell(&self) -> Option<String> {
        let is_on = self.role == Role::Entrant && self.standings.tournament.is_open();
        is_on.then(|| "You have left the tournament, and keep your points.".into())
    }
}

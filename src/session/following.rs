//! A session's part in a tournament: entering it, being free for the next match, and seeing it stand.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{broadcast, watch};

use super::arena::{Arena, Ready};
use super::presence::{Presence, naming_for};
use crate::base::refusal::{Code, Refusal};
use crate::features::tournaments::{Standings, Tally, TournamentId};
use crate::matches::{Snapshot, Table};
use crate::model::{HeldMatch, Name, Player};
use crate::rules::{Reason, Seat};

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
    presence: Arc<Presence>,
    arena: Arc<Arena>,
    changes: watch::Receiver<Option<Arc<Standings>>>,
    renamed: broadcast::Receiver<Player>,
}

impl Drop for Following {
    fn drop(&mut self) {
        if let Some(player) = self.presence.identity().id() {
            self.arena.remove(player, self.presence.session);
        }
    }
}

impl Following {
    pub async fn new(presence: Arc<Presence>, id: &TournamentId, role: Role) -> Result<Self, Refusal> {
        let arcade = &presence.arcade;
        let renamed = arcade.renamed.subscribe();
        let arena = arcade.arenas.hold(id.clone());
        // Asked once the arena is held: a director who is still there will leave the final standings in it.
        if arcade.store.tournament(id.clone()).await?.is_open() {
            arena.catch_up().await;
        }
        let mut changes = arena.standings.subscribe();
        let directed = changes.borrow_and_update().clone();
        let standings = match directed {
            Some(standings) => standings,
            None => Arc::new(arcade.store.standings(id.clone(), Tally::default()).await?.0),
        };
        Ok(Self { role, standings, presence, arena, changes, renamed })
    }

    /// With the table of a match of this tournament that the player had left unfinished.
    pub async fn enter(
        presence: Arc<Presence>,
        id: TournamentId,
        name: Option<Name>,
    ) -> Result<(Self, Option<Table>), Refusal> {
        let arcade = &presence.arcade;
        let turn = presence.take_turn(None).await?;
        arcade.store.tournament(id.clone()).await?.check_open()?;
        let mut unfinished = None;
        if let Some(player) = turn.identity.id()
            && let Some(held) = arcade.store.held_match(player).await?.filter(|held| !held.yields)
        {
            if arcade.store.tournament_of(held.id.clone()).await?.as_ref() != Some(&id) {
                return Err(HeldMatch::in_the_way());
            }
            unfinished = Some(held.id);
        }
        let applicant = presence.apply(&turn, naming_for(&turn.identity, name), true)?;
        let account = arcade.store.enter_tournament(id.clone(), applicant).await?;
        let player = presence.adopt(presence.session, &turn.identity, account).id;
        arcade.lobby.stop_waiting(presence.session);
        drop(turn);
        let following = Self::new(presence.clone(), &id, Role::Entrant).await?;
        match unfinished {
            Some(id) => Ok((following, Some(arcade.matches.attach(&id, Some(player)).await?))),
            None => Ok((following, None)),
        }
    }

    /// None if no tournament has that id.
    pub async fn watch(presence: &Arc<Presence>, id: TournamentId) -> Result<Option<Self>, Refusal> {
        match presence.arcade.store.tournament(id).await {
            Err(refusal) if refusal.code == Code::UnknownTournament => Ok(None),
            found => Self::new(presence.clone(), &found?.id, Role::Spectator).await.map(Some),
        }
    }

    /// An entrant is paired again once they have had this long a rest.
    pub fn be_free(&self, rest: Duration) {
        let identity = self.presence.identity();
        if let Some(player) = identity.id().filter(|_| self.role == Role::Entrant) {
            let since = self.presence.arcade.clock.now() + rest;
            self.arena.add(player, Ready { session: self.presence.session, identity, since });
        }
    }

    /// Somebody whose clock has run out is not there, and would only keep the next rival waiting.
    pub fn note(&mut self, snapshot: &Snapshot, seat: Seat) {
        if snapshot.state.forfeit(seat) == Some(Reason::Timeout) {
            self.role = Role::Paused;
        }
    }

    pub async fn catch_up(&mut self) {
        if self.standings.tournament.is_open() {
            self.arena.catch_up().await;
            self.take_latest();
        }
    }

    /// Finishes when the standings have changed. Safe to cancel.
    pub async fn next(&mut self) {
        tokio::select! {
            _ = self.changes.changed() => self.take_latest(),
            // Final standings have no director to read them again, and may stay on a wall for long.
            Ok(player) = self.renamed.recv() => {
                let entries = &mut Arc::make_mut(&mut self.standings).entries;
                if let Some(entry) = entries.iter_mut().find(|entry| entry.player == player.id) {
                    entry.name = player.name;
                }
            }
        }
    }

    fn take_latest(&mut self) {
        if let Some(latest) = self.changes.borrow_and_update().clone() {
            self.standings = latest;
        }
    }
}

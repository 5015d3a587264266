//! Where the sessions that follow a tournament meet its director.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use tokio::sync::{Notify, oneshot, watch};

use super::pairing::SHORT_WAIT;
use crate::base::sync::{WeakMap, lock};
use crate::features::tournaments::model::TournamentId;
use crate::features::tournaments::standings::Standings;
use crate::lobby::SessionId;
use crate::model::{Identity, PlayerId};
use crate::session::Arcade;

/// An entrant who is free to be paired.
#[derive(Clone)]
pub struct Ready {
    pub session: SessionId,
    pub identity: Arc<Identity>,
    /// They are not paired before this.
    pub since: Instant,
}

#[derive(Default)]
pub struct Arena {
    /// None until the director has first read them.
    pub standings: watch::Sender<Option<Arc<Standings>>>,
    ready: Mutex<HashMap<PlayerId, Vec<Ready>>>,
    /// Those who wait for the director's next reading.
    pub askers: Mutex<Vec<oneshot::Sender<()>>>,
    pub wake: Notify,
}

impl Arena {
    /// It lasts while its director or a session holds it.
    pub fn of(arcade: &Arcade, id: &TournamentId) -> Arc<Self> {
        arcade.state(WeakMap::<TournamentId, Self>::default).hold(id.clone())
    }

    pub fn add(&self, player: PlayerId, ready: Ready) {
        self.remove(player, ready.session);
        lock(&self.ready).entry(player).or_default().push(ready);
        self.wake.notify_one();
    }

    pub fn remove(&self, player: PlayerId, session: SessionId) {
        let mut ready = lock(&self.ready);
        let Some(sessions) = ready.get_mut(&player) else { return };
        sessions.retain(|each| each.session != session);
        if sessions.is_empty() {
            ready.remove(&player);
        }
    }

    /// The newest of a player's sessions, as an older one's link may be dead.
    pub fn ready_as(&self, player: PlayerId) -> Option<Ready> {
        lock(&self.ready).get(&player)?.last().cloned()
    }

    /// When a rest next ends, or two who have just met have waited long enough to meet again.
    pub fn next_change(&self, after: Instant) -> Option<Instant> {
        let ready = lock(&self.ready);
        let changes = ready.values().flatten().flat_map(|each| [each.since, each.since + SHORT_WAIT]);
        changes.filter(|&at| at > after).min()
    }

    pub fn put_off(&self, player: PlayerId, until: Instant) {
        lock(&self.ready).get_mut(&player).into_iter().flatten().for_each(|ready| ready.since = until);
    }

    /// Finishes when the standings have all that is stored by now, or are final.
    pub async fn catch_up(&self) {
        let (asker, answer) = oneshot::channel();
        lock(&self.askers).push(asker);
        self.wake.notify_one();
        let is_final = |found: &Option<Arc<Standings>>| found.as_ref().is_some_and(|each| !each.tournament.is_open());
        let mut standings = self.standings.subscribe();
        tokio::select! {
            _ = answer => {}
            _ = standings.wait_for(is_final) => {}
        }
    }
}

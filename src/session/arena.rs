//! Where the sessions that follow a tournament meet its director.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use tokio::sync::{Notify, oneshot, watch};

use crate::base::sync::lock;
use crate::lobby::SessionId;
use crate::model::{Identity, PlayerId, Standings};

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
    pub ready: Mutex<HashMap<PlayerId, Ready>>,
    /// Those who wait for the director's next reading.
    pub askers: Mutex<Vec<oneshot::Sender<()>>>,
    pub wake: Notify,
}

impl Arena {
    /// A player's newest session takes the place of any other, whose link may be dead.
    pub fn add(&self, player: PlayerId, ready: Ready) {
        lock(&self.ready).insert(player, ready);
        self.wake.notify_one();
    }

    pub fn remove(&self, player: PlayerId, session: SessionId) {
        let mut ready = lock(&self.ready);
        if ready.get(&player).is_some_and(|found| found.session == session) {
            ready.remove(&player);
        }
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

//! What is known of players only while they are connected.

use std::collections::HashSet;
use std::fmt;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use super::name::{Name, name_keys};
use super::player::{Player, PlayerId};
use crate::base::sync::{WeakMap, lock};

/// Rises with each lasting write that concerns one player.
#[derive(Default)]
pub struct Version(AtomicU64);

impl Version {
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

impl fmt::Debug for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Version")
    }
}

/// Their accounts hold it, so it goes when they do.
pub struct Online {
    pub connected: WeakMap<PlayerId, Version>,
    /// Those whom a write has concerned, and who have yet to be told.
    concerned: Mutex<HashSet<PlayerId>>,
    /// Guests who have not played, under each of their name's two keys.
    passing: [WeakMap<String, Player>; 2],
    /// The names that such guests have been granted, and will show once that write is over.
    pub granted: WeakMap<PlayerId, Name>,
    /// Ids are given out here, because a passing guest needs one and has no row.
    last_id: AtomicI64,
}

impl Online {
    pub fn new(last_id: PlayerId) -> Self {
        Self {
            connected: WeakMap::default(),
            concerned: Mutex::default(),
            passing: Default::default(),
            granted: WeakMap::default(),
            last_id: AtomicI64::new(last_id.0),
        }
    }

    /// For a write that changes what this player's own pages show.
    pub fn concern(&self, player: PlayerId) {
        // Even if they are not connected, as they may be by the time that it is committed.
        lock(&self.concerned).insert(player);
    }

    /// Only after a commit, or they could read what was there before and take it for the latest.
    pub fn tell_concerned(&self) {
        let concerned = std::mem::take(&mut *lock(&self.concerned));
        for version in concerned.iter().filter_map(|player| self.connected.get(player)) {
            version.0.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Whoever becomes a player from now on has a higher one.
    pub fn last_id(&self) -> PlayerId {
        PlayerId(self.last_id.load(Ordering::Relaxed))
    }

    pub fn new_id(&self) -> PlayerId {
        PlayerId(self.last_id.fetch_add(1, Ordering::Relaxed) + 1)
    }

    /// The name is the guest's for as long as what this returns lives.
    pub fn add_passing(&self, guest: Player, name: &Name) -> Arc<Player> {
        let guest = Arc::new(guest);
        for (names, key) in self.passing.iter().zip(name_keys(name.as_str())) {
            names.insert(key, &guest);
        }
        guest
    }

    /// The guests who have a name with either of these keys.
    pub fn passing_like(&self, keys: &[String; 2]) -> impl Iterator<Item = Arc<Player>> {
        self.passing.iter().zip(keys).filter_map(|(names, key)| names.get(key))
    }

    pub fn find_passing(&self, name: &str) -> Option<Arc<Player>> {
        let [case_key, _] = name_keys(name);
        self.passing[0].get(&case_key)
    }
}

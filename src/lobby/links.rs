//! The codes by which a second key becomes the same player.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::base::sync::prune_when_full;
use crate::model::{LinkCode, PlayerId};

pub const LINK_LIFE: Duration = Duration::from_secs(10 * 60);

#[derive(Debug)]
struct Link {
    code: LinkCode,
    expiry: Instant,
}

/// At most one for each player.
#[derive(Debug, Default)]
pub struct Links(HashMap<PlayerId, Link>);

impl Links {
    pub fn issue(&mut self, player: PlayerId, now: Instant) -> LinkCode {
        let code = LinkCode::random();
        prune_when_full(&mut self.0, |link| link.expiry > now);
        self.0.insert(player, Link { code: code.clone(), expiry: now + LINK_LIFE });
        code
    }

    pub fn owner(&self, code: &LinkCode, now: Instant) -> Option<PlayerId> {
        self.0.iter().find(|(_, link)| link.code == *code && link.expiry > now).map(|(&player, _)| player)
    }

    pub fn spend(&mut self, player: PlayerId) {
        self.0.remove(&player);
    }
}

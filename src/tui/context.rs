//! All that a page may know of its session and the arcade, as it is for one key or one frame.

use std::sync::Arc;
use std::time::Instant;

use crate::base::calendar::Time;
use crate::config::{Config, PublicAddress};
use crate::game::{Catalog, Discipline, Seat};
use crate::lobby::{Bulletin, Challenge, Offer};
use crate::matches::{Replay, Snapshot};
use crate::model::{ChatLine, Identity, Player, Standings};
use crate::session::{Hearer, Role, Visitor};
use crate::term::{Preferences, Size};

pub struct Context<'a> {
    pub me: Arc<Identity>,
    pub preferences: Preferences,
    pub bulletin: Arc<Bulletin>,
    /// Oldest first.
    pub challenges: Vec<Challenge>,
    /// What the session is waiting for.
    pub offer: Option<&'a Offer>,
    pub awaits_rematch: bool,
    pub snapshot: Option<&'a Arc<Snapshot>>,
    pub seat: Option<Seat>,
    pub is_playing: bool,
    pub hearer: Hearer,
    pub replay: Option<&'a Replay>,
    /// In the tournament that the session follows.
    pub role: Option<Role>,
    pub standings: Option<&'a Arc<Standings>>,
    pub config: Arc<Config>,
    /// Every game, for what has been played.
    pub catalog: Catalog,
    /// The games that can be begun.
    pub offered: Catalog,
    pub address: &'a PublicAddress,
    pub window: Size,
    pub now: Instant,
    pub time: Time,
}

impl<'a> Context<'a> {
    pub fn of(visitor: &'a Visitor, window: Size) -> Self {
        let arcade = visitor.arcade();
        let house = arcade.house();
        Self {
            me: visitor.identity(),
            preferences: visitor.preferences(),
            bulletin: visitor.bulletin(),
            challenges: visitor.challenges(),
            offer: visitor.offer(),
            awaits_rematch: visitor.awaits_rematch(),
            snapshot: visitor.snapshot(),
            seat: visitor.seat(),
            is_playing: visitor.is_playing(),
            hearer: visitor.hearer(),
            replay: visitor.replay(),
            role: visitor.role(),
            standings: visitor.standings(),
            config: house.config.clone(),
            offered: house.offered,
            catalog: arcade.catalog,
            address: &arcade.address,
            window,
            now: arcade.clock.now(),
            time: arcade.clock.time(),
        }
    }

    pub fn wants_motion(&self) -> bool {
        self.preferences.motion && self.config.motion
    }

    /// Oldest first, but for those whom this player ignores.
    pub fn lobby_chat(&self) -> impl DoubleEndedIterator<Item = &ChatLine> {
        self.bulletin.chat.iter().map(|(_, line)| &**line).filter(|line| !self.me.ignores(line.from.id))
    }

    /// Who waits for a quick match, longest first, but for this player and those whom they ignore.
    pub fn others_waiting(&self) -> impl Iterator<Item = &(Discipline, Player)> {
        let is_other = |player: &Player| Some(player.id) != self.me.id() && !self.me.ignores(player.id);
        self.bulletin.waiting.iter().filter(move |(_, player)| is_other(player))
    }
}

//! All that a page may know of its session and the arcade, as it is for one key or one frame.

use std::sync::Arc;
use std::time::Instant;

use super::hooks::{GamePanel, ResultPanel, ScreenHooks};
use crate::base::calendar::Time;
use crate::base::cores::Pace;
use crate::config::{Config, PublicAddress};
use crate::lobby::{Bulletin, Challenge, Wait, Waiter};
use crate::matches::{Replay, Snapshot};
use crate::model::{ChatLine, Fixture, Identity, Player};
use crate::rules::{Catalog, Seat, Variant};
use crate::session::{Hearer, Room, Visitor};
use crate::term::{Preferences, Size};

pub struct Context<'a> {
    pub me: Arc<Identity>,
    pub preferences: Preferences,
    pub bulletin: Arc<Bulletin>,
    /// Oldest first.
    pub challenges: Vec<Challenge>,
    /// What the session is waiting for.
    pub wait: Option<&'a Wait>,
    pub awaits_rematch: bool,
    pub snapshot: Option<&'a Arc<Snapshot>>,
    pub seat: Option<Seat>,
    pub is_playing: bool,
    pub hearer: Hearer,
    pub replay: Option<&'a Replay>,
    pub room: Option<&'a dyn Room>,
    pub hooks: &'static [&'static dyn ScreenHooks],
    pub config: Arc<Config>,
    /// Every game, for what has been played.
    pub catalog: Catalog,
    /// The games that can be begun.
    pub offered: Catalog,
    pub address: &'a PublicAddress,
    pub window: Size,
    pace: &'a Pace,
    pub now: Instant,
    pub time: Time,
}

impl<'a> Context<'a> {
    pub fn of(visitor: &'a Visitor, window: Size, hooks: &'static [&'static dyn ScreenHooks]) -> Self {
        let arcade = visitor.arcade();
        let house = arcade.house();
        Self {
            me: visitor.identity(),
            preferences: visitor.preferences(),
            bulletin: visitor.bulletin(),
            challenges: visitor.challenges(),
            wait: visitor.wait(),
            awaits_rematch: visitor.awaits_rematch(),
            snapshot: visitor.snapshot(),
            seat: visitor.seat(),
            is_playing: visitor.is_playing(),
            hearer: visitor.hearer(),
            replay: visitor.replay(),
            room: visitor.room(),
            hooks,
            config: house.config.clone(),
            offered: house.offered,
            catalog: arcade.catalog,
            address: &arcade.address,
            window,
            pace: &arcade.pace,
            now: arcade.clock.now(),
            time: arcade.clock.time(),
        }
    }

    pub fn game_panel(&self) -> Box<dyn GamePanel> {
        self.hooks.iter().find_map(|hook| hook.game_panel()).unwrap_or(Box::new(()))
    }

    pub fn result_panel(&self, fixture: &Fixture) -> Option<Box<dyn ResultPanel>> {
        self.hooks.iter().find_map(|hook| hook.result_panel(fixture))
    }

    pub fn is_in_browser(&self) -> bool {
        self.me.connection.is_web
    }

    pub fn wants_motion(&self) -> bool {
        self.preferences.motion && self.config.motion
    }

    /// When a motion that is asked for now begins. None if it is not wanted, or the server has no time for it.
    pub fn start_of_motion(&self) -> Option<Instant> {
        (self.wants_motion() && self.pace.begin_motion(self.now)).then_some(self.now)
    }

    /// Oldest first, but for those whom this player ignores.
    pub fn lobby_chat(&self) -> impl DoubleEndedIterator<Item = &ChatLine> {
        self.bulletin.chat.iter().map(|(_, line)| &**line).filter(|line| !self.me.ignores(line.from.id))
    }

    /// Who waits for a quick match that this player could join, longest first.
    pub fn others_waiting(&self) -> impl Iterator<Item = (Variant, &Player)> {
        let can_be_joined = |Waiter { player, ignored, .. }: &&Waiter| {
            let is_shut_out = self.me.id().is_some_and(|me| me == player.id || ignored.contains(&me));
            !is_shut_out && !self.me.ignores(player.id) && player.program == self.me.is_program()
        };
        self.bulletin.waiting.iter().filter(can_be_joined).map(|waiter| (waiter.variant, &waiter.player))
    }
}

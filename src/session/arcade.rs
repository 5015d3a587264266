//! What all sessions share.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::Arc;

use futures_util::{FutureExt, TryFutureExt};
use tokio::sync::{Mutex, OwnedMutexGuard, Semaphore, watch};
use tokio_util::task::TaskTracker;
use tracing::Instrument;

use super::hooks::{Pending, SessionHooks};
use super::limits::Limits;
use crate::base::clock::Clock;
use crate::base::cores::{self, Pace, meter};
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::base::sync::{AnyValue, WeakMap, from_any, lock, to_any};
use crate::config::{Config, PublicAddress};
use crate::db::Store;
use crate::house::House;
use crate::lobby::{Lobby, QueueKey};
use crate::matches::Matches;
use crate::model::PlayerId;
use crate::rules::Catalog;

/// Something that only one command at a time may change. They are taken in this order, so no two can deadlock.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Guarded {
    Key(String),
    Player(PlayerId),
    QueueKey(QueueKey),
    /// Closing the deals that are due.
    Closing,
}

pub type Exclusive = OwnedMutexGuard<()>;

pub struct Arcade {
    house: watch::Sender<Arc<House>>,
    /// Every game, on offer or not.
    pub catalog: Catalog,
    pub address: PublicAddress,
    pub clock: Clock,
    pub store: Arc<Store>,
    pub matches: Matches,
    pub lobby: Lobby,
    /// Frames that nobody is waiting for take turns here, and leave a core for moves: animation, the lobby's bulletins
    /// and spectators.
    pub slow_lane: Semaphore,
    pub pace: Arc<Pace>,
    /// Sessions, and the commands that outlive them. A shutdown waits for these.
    pub tasks: TaskTracker,
    pub limits: Limits,
    pub hooks: Vec<&'static dyn SessionHooks>,
    states: std::sync::Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
    /// Deals are being closed, and it takes too long for a list to wait for.
    pub(super) is_closing_long: watch::Sender<bool>,
    locks: WeakMap<Guarded, Mutex<()>>,
}

impl Arcade {
    pub fn new(house: House, store: Arc<Store>, address: PublicAddress, hooks: Vec<&'static dyn SessionHooks>) -> Self {
        let clock = store.clock().clone();
        let limits = Limits::new(&house.config, clock.clone());
        let house = watch::Sender::new(Arc::new(house));
        let pace = Arc::new(Pace::new(clock.now()));
        let matches = Matches::new(store.clone(), house.subscribe(), clock.clone(), pace.clone());
        Self {
            lobby: Lobby::new(store.clone(), matches.live().clone(), clock.clone()),
            limits,
            house,
            hooks,
            states: Default::default(),
            slow_lane: Semaphore::new(cores::spare()),
            pace,
            tasks: TaskTracker::new(),
            is_closing_long: watch::Sender::default(),
            locks: WeakMap::default(),
            catalog: store.catalog(),
            address,
            clock,
            store,
            matches,
        }
    }

    pub fn house(&self) -> Arc<House> {
        self.house.borrow().clone()
    }

    pub fn config(&self) -> Arc<Config> {
        self.house.borrow().config.clone()
    }

    /// Puts new settings in force. Nobody is dropped.
    pub fn rehouse(&self, house: House) {
        self.limits.follow(&house.config);
        self.house.send_replace(Arc::new(house));
        self.lobby.publish();
    }

    /// A feature's own state, which is made when it is first asked for.
    pub fn state<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let state = lock(&self.states).entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(make())).clone();
        state.downcast().expect("each state is kept under its own type")
    }

    pub(super) async fn lock(&self, subject: Guarded) -> Exclusive {
        self.locks.hold(subject).lock_owned().await
    }

    /// Keeps a player's own commands back while an operator changes that player.
    pub async fn lock_player(&self, player: PlayerId) -> Exclusive {
        self.lock(Guarded::Player(player)).await
    }

    /// Runs a command in a task of its own. A session is cut off when its channel closes, and this is not.
    pub(super) async fn carry_out<T: Send + 'static>(
        &self,
        command: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        self.carry_out_any(command.map_ok(to_any).boxed()).await.map(from_any)
    }

    async fn carry_out_any(&self, command: Pending<'static, AnyValue>) -> Result<AnyValue> {
        let crashed = |_| refuse(Code::InternalError, "Something went wrong in this command.");
        self.tasks.spawn(meter::charged(command).in_current_span()).await.unwrap_or_else(crashed)
    }
}

pub fn full() -> Refusal {
    Refusal::new(Code::Full, "The arcade is full. Try again in a few minutes.")
}

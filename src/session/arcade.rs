//! What all sessions share.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio::sync::{Mutex, OwnedMutexGuard, Semaphore, broadcast, watch};
use tokio_util::task::TaskTracker;
use tracing::Instrument;

use super::arena::Arena;
use super::command::Moderation;
use super::house::House;
use super::limits::Limits;
use super::pace::Pace;
use crate::base::clock::Clock;
use crate::base::meter;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::base::sync::WeakMap;
use crate::config::{Config, PublicAddress};
use crate::db::Store;
use crate::features::tournaments::TournamentId;
use crate::lobby::{Lobby, Meeting};
use crate::matches::Matches;
use crate::model::{MatchId, Player, PlayerId};
use crate::rules::{Catalog, Review};

const RENAMES_KEPT: usize = 64;

/// Something that only one command at a time may change. They are taken in this order, so no two can deadlock.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Key(String),
    Player(PlayerId),
    Meeting(Meeting),
    /// Closing the deals that are due.
    Closing,
}

/// Carries out a moderator's command, and returns what to print. It is given their key and their words.
pub type Desk = fn(Arc<Arcade>, String, Moderation) -> BoxFuture<'static, Result<String, Refusal>>;

pub type Exclusive = OwnedMutexGuard<()>;

pub struct Arcade {
    house: watch::Sender<Arc<House>>,
    /// The house's, for the matches.
    config: watch::Sender<Arc<Config>>,
    /// Every game, on offer or not.
    pub catalog: Catalog,
    pub address: PublicAddress,
    pub clock: Clock,
    pub store: Arc<Store>,
    pub matches: Matches,
    pub lobby: Lobby,
    /// Frames that nobody is waiting for take turns here, and leave a core for moves: animation, the lobby's news
    /// and spectators.
    pub slow_lane: Semaphore,
    pub pace: Pace,
    /// Held while a review is worked out, so that reviews together never take more than one core.
    pub(super) review_lane: Arc<Mutex<()>>,
    /// Those that somebody has on show, since everyone at a match asks for its review when it ends.
    pub(super) reviews: Arc<WeakMap<MatchId, Review>>,
    /// Sessions, and the commands that outlive them. A shutdown waits for these.
    pub tasks: TaskTracker,
    pub(super) limits: Limits,
    pub(super) arenas: WeakMap<TournamentId, Arena>,
    pub(super) renamed: broadcast::Sender<Player>,
    pub(super) desk: Desk,
    locks: WeakMap<Subject, Mutex<()>>,
}

impl Arcade {
    pub fn new(
        house: House,
        store: Arc<Store>,
        catalog: Catalog,
        address: PublicAddress,
        clock: Clock,
        desk: Desk,
    ) -> Self {
        let config = watch::Sender::new(house.config.clone());
        let matches = Matches::new(store.clone(), config.subscribe(), clock.clone());
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            lobby: Lobby::new(store.clone(), matches.live().clone(), clock.clone()),
            limits: Limits::new(&house.config, clock.clone()),
            house: watch::Sender::new(Arc::new(house)),
            arenas: WeakMap::default(),
            renamed: broadcast::Sender::new(RENAMES_KEPT),
            desk,
            slow_lane: Semaphore::new((cores - 1).max(1)),
            pace: Pace::new(clock.now()),
            review_lane: Arc::default(),
            reviews: Arc::default(),
            tasks: TaskTracker::new(),
            locks: WeakMap::default(),
            config,
            catalog,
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
        self.config.borrow().clone()
    }

    /// Puts new settings in force. Nobody is dropped.
    pub fn rehouse(&self, house: House) {
        self.limits.follow(&house.config);
        self.config.send_replace(house.config.clone());
        self.house.send_replace(Arc::new(house));
        self.lobby.publish();
    }

    /// Shows a name that an operator or an erasure has changed, at every table and in all standings.
    pub fn show_renamed(&self, player: Player) {
        self.matches.rename(&player);
        // Nobody may be following a tournament.
        drop(self.renamed.send(player));
    }

    pub(super) async fn lock(&self, subject: Subject) -> Exclusive {
        self.locks.hold(subject).lock_owned().await
    }

    /// Keeps a player's own commands back while an operator changes that player.
    pub async fn lock_player(&self, player: PlayerId) -> Exclusive {
        self.lock(Subject::Player(player)).await
    }

    /// Runs a command in a task of its own. A session is cut off when its channel closes, and this is not.
    pub(super) async fn carry_out<T: Send + 'static>(
        &self,
        command: impl Future<Output = Result<T, Refusal>> + Send + 'static,
    ) -> Result<T, Refusal> {
        let crashed = |_| refuse(Code::InternalError, "Something went wrong in this command.");
        self.tasks.spawn(meter::charged(command).in_current_span()).await.unwrap_or_else(crashed)
    }
}

pub fn full() -> Refusal {
    Refusal::new(Code::Full, "The arcade is full. Try again in a few minutes.")
}

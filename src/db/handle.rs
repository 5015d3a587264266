//! The store as its callers hold it, and the two ways in: a write on the one writer, or a read beside it.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;
use rusqlite::Connection;
use tokio::sync::watch;

use super::checkpoint::Checkpoints;
use super::database;
use super::hooks::SqlHooks;
use super::names::Names;
use super::sql::Sql;
use super::writer::{Latest, Weight, Writer, closed};
use crate::base::calendar::Time;
use crate::base::clock::Clock;
use crate::base::cores::meter::Payer;
use crate::base::cores::{self, Turns};
use crate::base::metrics::METRICS;
use crate::base::refusal::Result;
use crate::base::sqlite::failure;
use crate::base::sync::{AnyValue, from_any, lock, to_any};
use crate::model::{Online, Player, PlayerId, Sanction};
use crate::rules::Catalog;

/// What every transaction may need besides SQLite.
pub(super) struct Surroundings {
    pub catalog: Catalog,
    pub clock: Clock,
    pub online: Online,
    pub names: Names,
    pub hooks: Vec<&'static dyn SqlHooks>,
}

/// One transaction.
pub struct Db<'a> {
    connection: &'a Connection,
    pub catalog: Catalog,
    pub online: &'a Online,
    pub names: &'a Names,
    pub now: Time,
    hooks: &'a [&'static dyn SqlHooks],
}

impl Surroundings {
    pub fn around<'a>(&'a self, connection: &'a Connection) -> Db<'a> {
        let Self { catalog, clock, online, names, hooks } = self;
        Db { connection, catalog: *catalog, online, names, now: clock.time(), hooks }
    }
}

impl Db<'_> {
    /// From a row that begins with the id, the name and `guest`.
    pub fn player(&self, row: &rusqlite::Row) -> rusqlite::Result<Player> {
        let id = row.get(0)?;
        Ok(Player { id, name: self.names.of(id, row.get(1)?), guest: row.get(2)?, program: row.get("program")? })
    }

    /// Every write that changes how a player is shown calls this.
    pub fn note_renamed(&self, player: PlayerId) -> Result<()> {
        self.names.note_renamed(player);
        self.each_hook(|hook| hook.player_renamed(self, player))
    }

    pub fn each_hook(&self, mut call: impl FnMut(&dyn SqlHooks) -> Result<()>) -> Result<()> {
        self.hooks.iter().try_for_each(|&hook| call(hook))
    }

    /// The first answer that any feature has.
    pub fn ask_hooks<T>(&self, ask: impl Fn(&dyn SqlHooks) -> Result<Option<T>>) -> Result<Option<T>> {
        self.hooks.iter().find_map(|&hook| ask(hook).transpose()).transpose()
    }

    pub fn any_hook(&self, ask: impl Fn(&dyn SqlHooks) -> Result<bool>) -> Result<bool> {
        Ok(self.ask_hooks(|hook| Ok(ask(hook)?.then_some(())))?.is_some())
    }

    pub fn players_tables(&self) -> impl Iterator<Item = &'static str> {
        self.hooks.iter().flat_map(|hook| hook.players_tables()).copied()
    }

    /// Those of every feature.
    pub fn steps(&self, plan: impl Fn(&dyn SqlHooks) -> Result<Vec<ChoreStep>>) -> Result<Vec<ChoreStep>> {
        let each: Result<Vec<_>> = self.hooks.iter().map(|&hook| plan(hook)).collect();
        Ok(each?.into_iter().flatten().collect())
    }
}

impl Deref for Db<'_> {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        self.connection
    }
}

type Transaction = Box<dyn FnOnce(&Db) -> Result<AnyValue> + Send>;

pub struct Store {
    surroundings: Arc<Surroundings>,
    file: PathBuf,
    writer: Writer,
    pub checkpoints: Checkpoints,
    /// Reads have connections of their own, so that they never queue ahead of a move.
    idle_readers: Arc<Mutex<Vec<Connection>>>,
    turns: Arc<Turns>,
    is_closed: AtomicBool,
}

impl Store {
    pub(super) fn new(
        file: PathBuf,
        surroundings: Arc<Surroundings>,
        writer: Writer,
        checkpoints: Checkpoints,
    ) -> Self {
        Self {
            surroundings,
            file,
            writer,
            checkpoints,
            idle_readers: Arc::default(),
            // One reader is always left for connections that are not busy.
            turns: Turns::new(cores::spare() + 1),
            is_closed: AtomicBool::default(),
        }
    }

    pub fn catalog(&self) -> Catalog {
        self.surroundings.catalog
    }

    pub fn clock(&self) -> &Clock {
        &self.surroundings.clock
    }

    pub fn online(&self) -> &Online {
        &self.surroundings.online
    }

    pub fn names(&self) -> &Names {
        &self.surroundings.names
    }

    /// Some may have run out since they were read.
    pub fn sanctions(&self) -> Arc<[Sanction]> {
        self.writer.latest.borrow().sanctions.clone()
    }

    /// Rises with each lasting write.
    pub fn version(&self) -> u64 {
        self.writer.latest.borrow().version
    }

    /// Tells of each lasting write from now on, such as a result or a new name.
    pub fn changes(&self) -> watch::Receiver<Latest> {
        let mut changes = self.writer.latest.clone();
        changes.mark_unchanged();
        changes
    }

    pub async fn check_health(&self) -> Result<()> {
        let sql = "INSERT INTO heartbeat VALUES (1, 1) ON CONFLICT DO UPDATE SET beats = beats + 1";
        self.write(Weight::Light, move |db| db.change(sql, [])).await
    }

    /// Finishes the writes that are queued. Later ones fail.
    pub async fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
        lock(&self.idle_readers).clear();
        self.checkpoints.stop().await;
        self.writer.stop().await;
    }

    pub async fn write<T: Send + 'static>(
        &self,
        weight: Weight,
        work: impl FnOnce(&Db) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.write_any(weight, Box::new(|db| work(db).map(to_any))).await.map(from_any)
    }

    pub async fn read<T: Send + 'static>(&self, work: impl FnOnce(&Db) -> Result<T> + Send + 'static) -> Result<T> {
        self.read_any(Box::new(|db| work(db).map(to_any))).await.map(from_any)
    }

    async fn write_any(&self, weight: Weight, work: Transaction) -> Result<AnyValue> {
        let surroundings = self.surroundings.clone();
        let payer = Payer::current();
        self.writer.submit(weight, move |connection| payer.pays_for(|| work(&surroundings.around(connection)))).await
    }

    /// Boxed, or it would be compiled again for each caller.
    fn read_any(&self, work: Transaction) -> BoxFuture<'_, Result<AnyValue>> {
        Box::pin(async move {
            let payer = Payer::current();
            let turns = payer.take_turn_and_core(&self.turns).await;
            if self.is_closed.load(Ordering::Relaxed) {
                return Err(closed());
            }
            METRICS.reads.inc();
            let idle = self.idle_readers.clone();
            let file = self.file.clone();
            let surroundings = self.surroundings.clone();
            let job = move || {
                let _turns = turns;
                let reused = lock(&idle).pop();
                let mut connection = reused.map_or_else(|| database::open_for_reading(&file), Ok)?;
                let result = work(&surroundings.around(&*connection.transaction()?));
                lock(&idle).push(connection);
                result
            };
            tokio::task::spawn_blocking(move || payer.pays_for(job)).await.map_err(|error| failure(&error))?
        })
    }
}

/// One small write of a long job. It is planned beside the writer, so the database may have moved on when it runs.
pub type ChoreStep = Box<dyn FnOnce(&Db) -> Result<()> + Send>;

pub fn step(work: impl FnOnce(&Db) -> Result<()> + Send + 'static) -> ChoreStep {
    Box::new(work)
}

//! The store as its callers hold it, and the two ways in: a write on the one writer, or a read beside it.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use rusqlite::Connection;
use tokio::sync::{Semaphore, watch};

use super::checkpoint::Checkpoints;
use super::database;
use super::error::{Result, closed, failure};
use super::names::Visitors;
use super::writer::{Latest, Weight, Writer};
use crate::base::calendar::Time;
use crate::base::clock::Clock;
use crate::base::meter::Payer;
use crate::base::refusal::Refusal;
use crate::base::sync::lock;
use crate::rules::Catalog;

/// Reads have connections of their own, so that they never queue ahead of a move.
const READERS: usize = 2;

/// What every transaction may need besides SQLite.
pub(super) struct Surroundings {
    pub catalog: Catalog,
    pub clock: Clock,
    pub visitors: Visitors,
}

/// One transaction.
pub(super) struct Db<'a> {
    connection: &'a Connection,
    pub catalog: Catalog,
    pub visitors: &'a Visitors,
    pub now: Time,
}

impl Surroundings {
    pub fn around<'a>(&'a self, connection: &'a Connection) -> Db<'a> {
        Db { connection, catalog: self.catalog, visitors: &self.visitors, now: self.clock.time() }
    }
}

impl Deref for Db<'_> {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        self.connection
    }
}

pub struct Store {
    pub(super) surroundings: Arc<Surroundings>,
    file: PathBuf,
    writer: Writer,
    pub(super) checkpoints: Checkpoints,
    idle_readers: Arc<Mutex<Vec<Connection>>>,
    reader_slots: Arc<Semaphore>,
    /// Changes whenever a score, a name or a sanction may have.
    pub latest: watch::Receiver<Latest>,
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
            latest: writer.latest.clone(),
            writer,
            checkpoints,
            idle_readers: Arc::default(),
            reader_slots: Arc::new(Semaphore::new(READERS)),
        }
    }

    /// Finishes the writes that are queued. Later ones fail.
    pub async fn close(&self) {
        self.reader_slots.close();
        lock(&self.idle_readers).clear();
        self.checkpoints.stop().await;
        self.writer.stop().await;
    }

    pub(super) async fn write<T: Send + 'static>(
        &self,
        weight: Weight,
        work: impl FnOnce(&Db) -> Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let surroundings = self.surroundings.clone();
        let payer = Payer::current();
        self.writer.submit(weight, move |connection| payer.pays_for(|| work(&surroundings.around(connection)))).await
    }

    pub(super) async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Db) -> Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let slot = self.reader_slots.clone().acquire_owned().await.map_err(|_| closed())?;
        let idle = self.idle_readers.clone();
        let file = self.file.clone();
        let surroundings = self.surroundings.clone();
        let job = move || {
            let _slot = slot;
            let reused = lock(&idle).pop();
            let mut connection = reused.map_or_else(|| database::open_for_reading(&file), Ok)?;
            let result = work(&surroundings.around(&*connection.transaction()?));
            lock(&idle).push(connection);
            result
        };
        let payer = Payer::current();
        Ok(tokio::task::spawn_blocking(move || payer.pays_for(job)).await.map_err(|error| failure(&error))??)
    }
}

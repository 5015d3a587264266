//! Everything that is kept: SQLite, and the TopScore.txt mirror. Each method is one whole transaction.

mod database;
mod disk;
mod fixture;
mod history;
mod journal;
mod mirror;
mod moderation;
mod players;
mod ratings;
mod scores;
mod sql;
#[cfg(test)]
mod tests;
mod upkeep;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use database::{DATABASE_FILE, check_copy, copy_database};
pub use fixture::{Ending, Fixture, Format, Occupant, StoredMatch};
pub use history::{Played, Profile};
pub use journal::Commit;
pub use mirror::MIRROR_FILE;
pub use moderation::{Act, ERASED_NAME, Penalty, Sanction, Target};
pub use players::{Account, Credential, LinkedKey, Naming};
pub use ratings::Rated;
use rusqlite::Connection;
pub use scores::{Best, Board, Counts, Scope, Score, TOP_FIVE};
use sql::Sql;
use tokio::sync::{Semaphore, watch};
use writer::{Weight, Writer};

use crate::game::Catalog;
use crate::rate::lock;
use crate::refusal::Refusal;

/// Reads have connections of their own, so that they never queue ahead of a move.
const READERS: usize = 2;
pub const STORE_FAILED: &str = "store_failed";

/// What many sessions need at once, kept fresh by the writer.
#[derive(Default)]
pub struct Latest {
    pub top_five: Arc<[Score]>,
    pub sanctions: Vec<Sanction>,
}

pub struct Store {
    catalog: Catalog,
    file: PathBuf,
    writer: Writer,
    idle_readers: Arc<Mutex<Vec<Connection>>>,
    reader_slots: Arc<Semaphore>,
    visits: players::Visits,
    /// Changes whenever a score, a name or a sanction may have.
    pub latest: watch::Receiver<Latest>,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

type Result<T, E = Error> = std::result::Result<T, E>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(refusal) => refusal,
            Error::Sql(error) => failure(&error),
        }
    }
}

fn failure(cause: &dyn std::fmt::Display) -> Refusal {
    tracing::error!(%cause, "the database failed");
    Refusal::new(STORE_FAILED, format!("The arcade's database failed ({cause}). Nothing changed; try again."))
}

impl Store {
    /// The caller holds the directory's lock.
    pub fn open(directory: &Path, catalog: Catalog) -> anyhow::Result<Self> {
        let file = directory.join(DATABASE_FILE);
        let (connection, is_new) = database::open_for_writing(&file)?;
        let disk = disk::Disk::start(&connection, &file)?;
        let mirror = mirror::Mirror::open(directory, is_new)?;
        let (writer, latest) =
            Writer::start(connection, disk, mirror, catalog).map_err(|error| database::damaged(&file, error))?;
        let (idle_readers, reader_slots) = (Arc::default(), Arc::new(Semaphore::new(READERS)));
        Ok(Self { catalog, file, writer, idle_readers, reader_slots, visits: Arc::default(), latest })
    }

    /// Finishes the writes that are queued. Later ones fail.
    pub async fn close(&self) {
        self.reader_slots.close();
        lock(&self.idle_readers).clear();
        self.writer.stop().await;
    }

    async fn write<T: Send + 'static>(
        &self,
        weight: Weight,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.writer.submit(weight, work).await
    }

    async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let slot = self.reader_slots.clone().acquire_owned().await.map_err(|_| writer::closed())?;
        let (idle, file) = (self.idle_readers.clone(), self.file.clone());
        let job = move || {
            let _slot = slot;
            let reused = lock(&idle).pop();
            let mut connection = reused.map_or_else(|| database::open_for_reading(&file), Ok)?;
            let result = work(&*connection.transaction()?);
            lock(&idle).push(connection);
            result
        };
        Ok(tokio::task::spawn_blocking(job).await.map_err(|error| failure(&error))??)
    }
}

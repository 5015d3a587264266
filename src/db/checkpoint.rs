//! Folding the WAL into the database, on a thread of its own. SQLite would do it inside a commit, with moves waiting.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::database::{self, side_file};

/// Only the writer can start the WAL afresh under load, so it still checkpoints, but seldom and with little to do.
const WRITERS_CHECKPOINT_PAGES: u32 = 16_000;
/// A chore has the WAL rewound once it is this long. That keeps the writer out for two small syncs, so it is seldom.
const REWIND_FROM_PAGES: i64 = WRITERS_CHECKPOINT_PAGES as i64 / 2;
/// A little more than the writer's pages. A WAL that an outside reader has made larger is cut back to this.
const WAL_LIMIT_BYTES: u32 = 72 << 20;
/// With no call for a checkpoint in this long, the server is quiet, and the WAL is emptied.
const QUIET: Duration = Duration::from_secs(5);
/// Rewinding or emptying keeps the writer out while it waits for readers, so it hardly waits.
const READER_PATIENCE: Duration = Duration::from_millis(10);

enum Call {
    Fold,
    Rewind(oneshot::Sender<bool>),
    Empty(oneshot::Sender<bool>),
    Stop(oneshot::Sender<bool>),
}

/// Callers wait for their answers, and the writer calls seldom, so the queue stays short.
#[derive(Clone)]
pub struct Checkpoints {
    calls: Sender<Call>,
    /// Closing it would drop SQLite's locks on the same file, so it stays open for as long as the store does.
    _database: Arc<File>,
}

impl Checkpoints {
    pub fn start(writer: &Connection, file: &Path) -> anyhow::Result<Self> {
        writer.pragma_update(None, "synchronous", "NORMAL")?;
        writer.pragma_update(None, "wal_autocheckpoint", WRITERS_CHECKPOINT_PAGES)?;
        writer.pragma_update(None, "journal_size_limit", WAL_LIMIT_BYTES)?;
        let connection = database::open(file)?;
        connection.busy_timeout(READER_PATIENCE)?;
        let database = Arc::new(File::open(file)?);
        let thread = Thread { connection, database: database.clone(), wal: side_file(file, "-wal"), must_empty: false };
        let (calls, waiting) = mpsc::channel();
        std::thread::Builder::new().name("checkpoint".into()).spawn(move || thread.run(&waiting))?;
        Ok(Self { calls, _database: database })
    }

    pub fn fold_soon(&self) {
        drop(self.calls.send(Call::Fold));
    }

    /// Folds, and has a long WAL start again from its beginning. With moves coming in it would otherwise only grow.
    pub async fn rewind(&self) {
        self.call(Call::Rewind).await;
    }

    /// False if a reader is in the way. It is then done as soon as it can be.
    pub async fn empty(&self) -> bool {
        self.call(Call::Empty).await
    }

    /// The same, for a thread that may block.
    pub fn empty_and_wait(&self) -> bool {
        let (done, answer) = oneshot::channel();
        drop(self.calls.send(Call::Empty(done)));
        answer.blocking_recv().unwrap_or(false)
    }

    pub async fn stop(&self) {
        self.call(Call::Stop).await;
    }

    async fn call(&self, call: impl FnOnce(oneshot::Sender<bool>) -> Call) -> bool {
        let (done, answer) = oneshot::channel();
        drop(self.calls.send(call(done)));
        answer.await.unwrap_or(false)
    }
}

struct Thread {
    connection: Connection,
    database: Arc<File>,
    wal: PathBuf,
    must_empty: bool,
}

impl Thread {
    fn run(mut self, calls: &Receiver<Call>) {
        loop {
            match calls.recv_timeout(QUIET) {
                Ok(Call::Fold) => _ = self.fold_and_sync(),
                Ok(Call::Rewind(done)) => _ = done.send(self.rewind()),
                Ok(Call::Empty(done)) => {
                    self.must_empty = true;
                    self.fold();
                    let _ = done.send(!self.must_empty);
                }
                Err(RecvTimeoutError::Timeout) if self.wal.metadata().is_ok_and(|wal| wal.len() == 0) => {}
                Err(RecvTimeoutError::Timeout) => {
                    if self.fold().is_some() {
                        self.checkpoint("TRUNCATE");
                    }
                }
                Ok(Call::Stop(done)) => {
                    drop(self);
                    return drop(done);
                }
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    /// The slow part, done while the writer can still write. Then it empties the WAL, if that is owed.
    fn fold(&mut self) -> Option<i64> {
        let pages = self.checkpoint("PASSIVE")?;
        if self.must_empty {
            self.sync();
            self.must_empty = self.checkpoint("TRUNCATE").is_none();
        }
        Some(pages)
    }

    fn fold_and_sync(&mut self) -> Option<i64> {
        let pages = self.fold();
        self.sync();
        pages
    }

    fn rewind(&mut self) -> bool {
        self.fold_and_sync() >= Some(REWIND_FROM_PAGES) && self.checkpoint("RESTART").is_some()
    }

    /// SQLite leaves this to the checkpoint that catches up with the writer, which is one that keeps it waiting.
    fn sync(&self) {
        if let Err(error) = self.database.sync_data() {
            tracing::error!(%error, "cannot sync the database");
        }
    }

    /// The WAL's length in pages, if it folded them all.
    fn checkpoint(&self, mode: &str) -> Option<i64> {
        let counts = self.connection.pragma_update_and_check(None, "wal_checkpoint", mode, |row| row.try_into());
        match counts as rusqlite::Result<(bool, i64, i64)> {
            Ok((is_blocked, pages, folded)) => (!is_blocked && pages == folded).then_some(pages),
            Err(error) => {
                tracing::debug!(%error, "a checkpoint was left to the writer");
                None
            }
        }
    }
}

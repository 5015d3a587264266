//! Folding the WAL into the database, on a thread of its own. SQLite would do it inside a commit, with moves waiting.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::database::{self, side_file};

/// Only the writer can start the WAL afresh under load, so it still checkpoints, but seldom and with little to do.
const WRITERS_CHECKPOINT_PAGES: u32 = 16_000;
/// A little more than those pages. A WAL that an outside reader has made larger is cut back to this.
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
pub struct Checkpoints(Sender<Call>);

impl Checkpoints {
    pub fn start(writer: &Connection, file: &Path) -> anyhow::Result<Self> {
        writer.pragma_update(None, "synchronous", "NORMAL")?;
        writer.pragma_update(None, "wal_autocheckpoint", WRITERS_CHECKPOINT_PAGES)?;
        writer.pragma_update(None, "journal_size_limit", WAL_LIMIT_BYTES)?;
        let connection = database::open(file)?;
        connection.busy_timeout(READER_PATIENCE)?;
        let thread = Thread { connection, wal: side_file(file, "-wal"), must_empty: false };
        let (calls, waiting) = mpsc::channel();
        std::thread::Builder::new().name("checkpoint".into()).spawn(move || thread.run(&waiting))?;
        Ok(Self(calls))
    }

    pub fn fold_soon(&self) {
        drop(self.0.send(Call::Fold));
    }

    /// Folds, and has the WAL start again from its beginning. With moves coming in it would otherwise only grow.
    pub async fn rewind(&self) {
        self.call(Call::Rewind).await;
    }

    /// False if a reader is in the way. It is then done as soon as it can be.
    pub async fn empty(&self) -> bool {
        self.call(Call::Empty).await
    }

    pub async fn stop(&self) {
        self.call(Call::Stop).await;
    }

    async fn call(&self, call: impl FnOnce(oneshot::Sender<bool>) -> Call) -> bool {
        let (done, answer) = oneshot::channel();
        drop(self.0.send(call(done)));
        answer.await.unwrap_or(false)
    }
}

struct Thread {
    connection: Connection,
    wal: PathBuf,
    must_empty: bool,
}

impl Thread {
    fn run(mut self, calls: &Receiver<Call>) {
        loop {
            let (done, then) = match calls.recv_timeout(QUIET) {
                Ok(Call::Fold) => (None, None),
                Ok(Call::Rewind(done)) => (Some(done), Some("RESTART")),
                Ok(Call::Empty(done)) => {
                    self.must_empty = true;
                    (Some(done), None)
                }
                Err(RecvTimeoutError::Timeout) if self.wal.metadata().is_ok_and(|wal| wal.len() == 0) => continue,
                Err(RecvTimeoutError::Timeout) => (None, Some("TRUNCATE")),
                Ok(Call::Stop(done)) => {
                    drop(self);
                    return drop(done);
                }
                Err(RecvTimeoutError::Disconnected) => return,
            };
            // The slow part first, while the writer can still write.
            let is_folded = self.checkpoint("PASSIVE");
            let then = if self.must_empty { Some("TRUNCATE") } else { then };
            let is_done = is_folded && then.is_some_and(|mode| self.checkpoint(mode));
            self.must_empty &= !is_done;
            if let Some(done) = done {
                let _ = done.send(is_done);
            }
        }
    }

    /// True if it folded all that there was.
    fn checkpoint(&self, mode: &str) -> bool {
        let counts = self.connection.pragma_update_and_check(None, "wal_checkpoint", mode, |row| row.try_into());
        match counts as rusqlite::Result<(bool, i64, i64)> {
            Ok((is_blocked, frames, folded)) => !is_blocked && frames == folded,
            Err(error) => {
                tracing::debug!(%error, "a checkpoint was left to the writer");
                false
            }
        }
    }
}

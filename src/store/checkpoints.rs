//! Copying the WAL into the database on a thread of its own.
//!
//! SQLite would do it inside a commit, and every move in the queue would wait. The writer's own checkpoint remains,
//! since only it can start the WAL afresh under load, but it comes seldom and finds little left to do.

use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use rusqlite::Connection;

const COMMITS_BETWEEN: u32 = 500;
const WRITERS_OWN_AFTER_PAGES: u32 = 16_000;

pub struct Checkpoints {
    commits: u32,
    thread: Option<(SyncSender<()>, JoinHandle<()>)>,
}

impl Checkpoints {
    pub fn start(writer: &Connection, file: &Path) -> anyhow::Result<Self> {
        writer.pragma_update(None, "wal_autocheckpoint", WRITERS_OWN_AFTER_PAGES)?;
        let (connection, (nudge, nudges)) = (super::database::open(file)?, sync_channel(1));
        let work = move || {
            for () in nudges {
                if let Err(error) = connection.pragma_update(None, "wal_checkpoint", "PASSIVE") {
                    tracing::debug!(%error, "a checkpoint was left to the writer");
                }
            }
        };
        Ok(Self {
            commits: 0,
            thread: Some((nudge, std::thread::Builder::new().name("checkpoint".into()).spawn(work)?)),
        })
    }

    pub fn count_commit(&mut self) {
        self.commits = (self.commits + 1) % COMMITS_BETWEEN;
        if let (0, Some((nudge, _))) = (self.commits, &self.thread) {
            // One that is waiting already will do.
            let _ = nudge.try_send(());
        }
    }
}

/// The last connection to close tidies the WAL away, so this one must be closed by then.
impl Drop for Checkpoints {
    fn drop(&mut self) {
        if let Some((nudge, thread)) = self.thread.take() {
            drop(nudge);
            drop(thread.join());
        }
    }
}

//! Waiting for the disk, on threads of its own. SQLite would wait inside a commit, and so would every move behind it.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{Builder, JoinHandle};

use rusqlite::Connection;

const COMMITS_BETWEEN_CHECKPOINTS: u32 = 500;
/// Only the writer can start the WAL afresh under load, so it still checkpoints, but seldom and with little to do.
const WRITERS_CHECKPOINT_PAGES: u32 = 16_000;
/// With more batches than this waiting for a sync, the writer waits too.
const MAX_UNSYNCED: usize = 256;

type Then = Box<dyn FnOnce() + Send>;

pub struct Disk {
    commits: u32,
    checkpoints: SyncSender<()>,
    syncs: SyncSender<Then>,
    threads: [JoinHandle<()>; 2],
}

impl Disk {
    pub fn start(writer: &Connection, file: &Path) -> anyhow::Result<Self> {
        writer.pragma_update(None, "synchronous", "NORMAL")?;
        writer.pragma_update(None, "wal_autocheckpoint", WRITERS_CHECKPOINT_PAGES)?;
        // SQLite locks the database and its index but never the WAL, so holding that open disturbs no lock.
        let (wal, connection) = (File::open(file.with_extension("db-wal"))?, super::database::open(file)?);
        let ((checkpoints, nudges), (syncs, waiting)) = (sync_channel(1), sync_channel(MAX_UNSYNCED));
        let threads = [
            Builder::new().name("checkpoint".into()).spawn(move || checkpoint(&connection, &nudges))?,
            Builder::new().name("sync".into()).spawn(move || sync(&wal, &waiting))?,
        ];
        Ok(Self { commits: 0, checkpoints, syncs, threads })
    }

    pub fn count_commit(&mut self) {
        self.commits = (self.commits + 1) % COMMITS_BETWEEN_CHECKPOINTS;
        if self.commits == 0 {
            // One that is waiting already will do.
            let _ = self.checkpoints.try_send(());
        }
    }

    /// Runs `then` once everything committed so far would survive a power cut.
    pub fn after_sync(&self, then: impl FnOnce() + Send + 'static) {
        drop(self.syncs.send(Box::new(then)));
    }

    pub fn finish(self) {
        drop((self.checkpoints, self.syncs));
        self.threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}

fn checkpoint(connection: &Connection, nudges: &Receiver<()>) {
    for () in nudges {
        if let Err(error) = connection.pragma_update(None, "wal_checkpoint", "PASSIVE") {
            tracing::debug!(%error, "a checkpoint was left to the writer");
        }
    }
}

fn sync(wal: &File, waiting: &Receiver<Then>) {
    for first in waiting {
        let together: Vec<_> = [first].into_iter().chain(waiting.try_iter()).collect();
        // The commit stands and others have read it, so it can no longer be refused.
        if let Err(error) = wal.sync_data() {
            tracing::error!(%error, "cannot sync the database; a power cut could lose the latest results");
        }
        together.into_iter().for_each(|then| then());
    }
}

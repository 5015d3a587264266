//! Waiting for the disk, on threads of its own. SQLite would wait inside a commit, and so would every move behind it.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use rusqlite::Connection;

use super::database;
use super::mirror::Mirror;
use crate::model::Score;

const COMMITS_BETWEEN_CHECKPOINTS: u32 = 500;
/// Only the writer can start the WAL afresh under load, so it still checkpoints, but seldom and with little to do.
const WRITERS_CHECKPOINT_PAGES: u32 = 16_000;
/// With more batches than this waiting for a sync, the writer waits too.
const MAX_UNSYNCED: usize = 256;
const MIRROR_RETRY: Duration = Duration::from_secs(1);

/// A batch that is committed, and waits to be made safe.
struct Unsynced {
    top_five: Arc<[Score]>,
    then: Box<dyn FnOnce() + Send>,
}

pub struct Disk {
    commits: u32,
    checkpoints: SyncSender<()>,
    syncs: SyncSender<Unsynced>,
    threads: [JoinHandle<()>; 2],
}

impl Disk {
    pub fn start(writer: &Connection, file: &Path, mirror: Mirror) -> anyhow::Result<Self> {
        writer.pragma_update(None, "synchronous", "NORMAL")?;
        writer.pragma_update(None, "wal_autocheckpoint", WRITERS_CHECKPOINT_PAGES)?;
        // SQLite locks the database and its index but never the WAL, so holding that open disturbs no lock.
        let wal = File::open(file.with_extension("db-wal"))?;
        let connection = database::open(file)?;
        let (checkpoints, nudges) = sync_channel(1);
        let (syncs, waiting) = sync_channel(MAX_UNSYNCED);
        let threads = [
            Builder::new().name("checkpoint".into()).spawn(move || checkpoint(&connection, &nudges))?,
            Builder::new().name("sync".into()).spawn(move || sync(&wal, mirror, &waiting))?,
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

    /// Runs `then` once everything committed so far would survive a power cut, and TopScore.txt has these scores.
    pub fn after_sync(&self, top_five: Arc<[Score]>, then: impl FnOnce() + Send + 'static) {
        drop(self.syncs.send(Unsynced { top_five, then: Box::new(then) }));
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

fn sync(wal: &File, mut mirror: Mirror, waiting: &Receiver<Unsynced>) {
    loop {
        let patience = if mirror.is_behind() { MIRROR_RETRY } else { Duration::MAX };
        let first = match waiting.recv_timeout(patience) {
            Ok(first) => first,
            Err(RecvTimeoutError::Timeout) => {
                mirror.write();
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let together: Vec<_> = [first].into_iter().chain(waiting.try_iter()).collect();
        // The commit stands and others have read it, so it can no longer be refused.
        if let Err(error) = wal.sync_data() {
            tracing::error!(%error, "cannot sync the database; a power cut could lose the latest results");
        }
        if let Some(last) = together.last() {
            mirror.follow(&last.top_five);
        }
        for batch in together {
            (batch.then)();
        }
    }
}

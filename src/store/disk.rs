//! Waiting for the disk, on a thread of its own. SQLite would wait inside a commit, and so would every move behind it.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use super::checkpoint::Checkpoints;
use super::database::side_file;
use super::mirror::Mirror;
use crate::model::Score;

const COMMITS_BETWEEN_CHECKPOINTS: u32 = 500;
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
    checkpoints: Checkpoints,
    syncs: SyncSender<Unsynced>,
    thread: JoinHandle<()>,
}

impl Disk {
    pub fn start(file: &Path, mirror: Mirror, checkpoints: Checkpoints) -> std::io::Result<Self> {
        // SQLite locks the database and its index but never the WAL, so holding that open disturbs no lock.
        let wal = File::open(side_file(file, "-wal"))?;
        let (syncs, waiting) = sync_channel(MAX_UNSYNCED);
        let thread = Builder::new().name("sync".into()).spawn(move || sync(&wal, mirror, &waiting))?;
        Ok(Self { commits: 0, checkpoints, syncs, thread })
    }

    pub fn count_commit(&mut self) {
        self.commits = (self.commits + 1) % COMMITS_BETWEEN_CHECKPOINTS;
        if self.commits == 0 {
            self.checkpoints.fold_soon();
        }
    }

    /// Runs `then` once everything committed so far would survive a power cut, and TopScore.txt has these scores.
    pub fn after_sync(&self, top_five: Arc<[Score]>, then: impl FnOnce() + Send + 'static) {
        drop(self.syncs.send(Unsynced { top_five, then: Box::new(then) }));
    }

    pub fn finish(self) {
        drop(self.syncs);
        drop(self.thread.join());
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

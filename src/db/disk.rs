//! Waiting for the disk, on a thread of its own. SQLite would wait inside a commit, and so would every move behind it.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use super::checkpoint::Checkpoints;
use super::database::side_file;
use super::mirror::Mirror;

const COMMITS_BETWEEN_CHECKPOINTS: u32 = 500;
/// With more batches than this waiting for a sync, the writer waits too.
const MAX_UNSYNCED: usize = 256;
/// For a sync, or for the mirror.
const RETRY: Duration = Duration::from_secs(1);

/// A batch that is committed, and waits to be made safe.
struct Unsynced {
    mirror: Arc<str>,
    then: Box<dyn FnOnce() + Send>,
}

pub struct Disk {
    commits: u32,
    checkpoints: Checkpoints,
    syncs: SyncSender<Unsynced>,
    thread: JoinHandle<()>,
    is_failing: Arc<AtomicBool>,
}

impl Disk {
    pub fn start(file: &Path, mirror: Mirror, checkpoints: Checkpoints) -> std::io::Result<Self> {
        // SQLite locks the database and its index but never the WAL, so holding that open disturbs no lock.
        let wal = File::open(side_file(file, "-wal"))?;
        let (syncs, waiting) = sync_channel(MAX_UNSYNCED);
        let is_failing = Arc::<AtomicBool>::default();
        let syncing = Thread { wal, mirror, checkpoints: checkpoints.clone(), is_failing: is_failing.clone() };
        let thread = Builder::new().name("sync".into()).spawn(move || syncing.run(&waiting))?;
        Ok(Self { commits: 0, checkpoints, syncs, thread, is_failing })
    }

    /// A sync has failed, and none has made up for it yet.
    pub fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }

    pub fn count_commit(&mut self) {
        self.commits = (self.commits + 1) % COMMITS_BETWEEN_CHECKPOINTS;
        if self.commits == 0 {
            self.checkpoints.fold_soon();
        }
    }

    /// Runs `then` once everything committed so far would survive a power cut, and the mirror has this text.
    pub fn after_sync(&self, mirror: Arc<str>, then: impl FnOnce() + Send + 'static) {
        drop(self.syncs.send(Unsynced { mirror, then: Box::new(then) }));
    }

    pub fn finish(self) {
        drop(self.syncs);
        drop(self.thread.join());
    }
}

struct Thread {
    wal: File,
    mirror: Mirror,
    checkpoints: Checkpoints,
    is_failing: Arc<AtomicBool>,
}

impl Thread {
    fn run(mut self, waiting: &Receiver<Unsynced>) {
        let mut unsynced = Vec::new();
        loop {
            let has_work_left = !unsynced.is_empty() || self.mirror.is_behind();
            match waiting.recv_timeout(if has_work_left { RETRY } else { Duration::MAX }) {
                Ok(first) => unsynced.extend([first].into_iter().chain(waiting.try_iter())),
                Err(RecvTimeoutError::Timeout) if unsynced.is_empty() => self.mirror.write(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            // A commit stands and cannot be refused any more, so if it is not safe its caller has to wait.
            if let Some(last) = unsynced.last()
                && self.sync()
            {
                self.mirror.follow(&last.mirror);
                unsynced.drain(..).for_each(|batch| (batch.then)());
            }
        }
    }

    /// False if what has been committed could still be lost.
    fn sync(&self) -> bool {
        let was_failing = self.is_failing.load(Ordering::Relaxed);
        // A second sync can pass without writing what the first one dropped, so all is written again, elsewhere.
        if was_failing && !self.checkpoints.empty_and_wait() {
            return false;
        }
        let synced = self.wal.sync_data();
        self.is_failing.store(synced.is_err(), Ordering::Relaxed);
        match &synced {
            Err(error) if !was_failing => tracing::error!(%error, "cannot sync the database, so results are held back"),
            Ok(()) if was_failing => tracing::info!("the database can be synced again"),
            _ => {}
        }
        synced.is_ok()
    }
}

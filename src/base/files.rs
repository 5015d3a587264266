//! Files that may be links, that must outlast a power cut, or that are large enough to hold up the disk.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;
const TRICKLE_EVERY: Duration = Duration::from_millis(5);
/// A disk that is written to any faster may be throttled, and the sync of a result with it.
const BYTES_A_TRICKLE: usize = 512 << 10;
const FREED_AT_ONCE_BYTES: u64 = 8 << 20;

/// Where a file really is, or will be if it is a link to nothing yet. A rename onto the link would replace the link.
pub fn resolved(file: &Path) -> PathBuf {
    let mut file = file.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = file.read_link() else { break };
        file = folder_of(&file).join(target);
    }
    file
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// A new or renamed file is safe only once the folder that names it is synced too.
pub fn sync_folder(folder: &Path) -> std::io::Result<()> {
    File::open(folder)?.sync_all()
}

/// Syncs a file all the while that `work` fills it. One great sync at the end would keep a match's result waiting.
pub fn trickling<T>(file: &File, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            while done.recv_timeout(TRICKLE_EVERY) == Err(RecvTimeoutError::Timeout) && file.sync_data().is_ok() {}
        });
        work()
    })
}

/// Empties a file a little at a time, for the same reason. It is about to be deleted, so a failure loses nothing.
pub fn dwindle(file: &File) {
    let mut length = file.metadata().map_or(0, |found| found.len());
    while length > FREED_AT_ONCE_BYTES {
        length -= FREED_AT_ONCE_BYTES;
        drop(file.set_len(length).and_then(|()| file.sync_data()));
    }
}

/// Writes no faster than about 100 MB/s.
pub struct Unhurried<'a> {
    file: &'a File,
    since_pause: usize,
}

impl<'a> Unhurried<'a> {
    pub fn new(file: &'a File) -> Self {
        Self { file, since_pause: 0 }
    }
}

impl Write for Unhurried<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.since_pause >= BYTES_A_TRICKLE {
            self.since_pause = 0;
            std::thread::sleep(TRICKLE_EVERY);
        }
        self.file.write(bytes).inspect(|written| self.since_pause += written)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.file.flush()
    }
}

//! The data directory: one process owns it at a time, and root acts as its owner while inside it.

use std::fs::{DirBuilder, File, TryLockError};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use nix::unistd::{Gid, Uid, getegid, geteuid, setegid, seteuid};

pub struct DataDir {
    pub path: PathBuf,
    pub owner: Uid,
    group: Gid,
    handle: File,
}

pub struct Lock {
    _held: File,
}

/// Root's own identity, put back when this is dropped.
pub struct ActingAsOwner(Option<Gid>);

impl DataDir {
    pub fn create(path: &Path) -> Result<Self> {
        let created = DirBuilder::new().recursive(true).mode(0o700).create(path);
        created.with_context(|| format!("cannot create the data directory {}", path.display()))?;
        Self::open(path)
    }

    pub fn open(path: &Path) -> Result<Self> {
        let unreadable = || format!("cannot open the data directory {}", path.display());
        ensure!(
            path.try_exists().with_context(unreadable)?,
            "there is no data directory at {}. Name one with --data-dir",
            path.display()
        );
        let handle = File::open(path).with_context(unreadable)?;
        let found = handle.metadata().with_context(unreadable)?;
        ensure!(found.is_dir(), "the data directory {} is not a directory", path.display());
        Ok(Self { path: path.into(), owner: found.uid().into(), group: found.gid().into(), handle })
    }

    pub fn require_operator(&self) -> Result<()> {
        let allowed = geteuid() == self.owner || geteuid().is_root();
        ensure!(allowed, "only root and the owner of the data directory {} may do this. Try sudo", self.path.display());
        Ok(())
    }

    /// None if another process has it. The directory itself carries the lock, so taking it changes nothing on disk.
    pub fn try_lock(&self) -> Result<Option<Lock>> {
        let held = File::open(&self.path)
            .with_context(|| format!("cannot open the data directory {}", self.path.display()))?;
        match held.try_lock() {
            Ok(()) => Ok(Some(Lock { _held: held })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => bail!("cannot lock {}: {error}", self.path.display()),
        }
    }

    /// Otherwise root would leave files that the service cannot write, and follow links that the service could plant.
    pub fn act_as_owner(&self) -> Result<ActingAsOwner> {
        if !geteuid().is_root() || self.owner.is_root() {
            return Ok(ActingAsOwner(None));
        }
        let acting = ActingAsOwner(Some(getegid()));
        setegid(self.group).and_then(|()| seteuid(self.owner)).context("cannot act as the data directory's owner")?;
        Ok(acting)
    }

    /// A socket's path has room for about 100 bytes. Linux can reach a deeper one through the open directory.
    pub fn socket(&self) -> PathBuf {
        const SOCKET_FILE: &str = "admin.sock";
        let direct = self.path.join(SOCKET_FILE);
        let fd = std::os::fd::AsRawFd::as_raw_fd(&self.handle);
        if direct.as_os_str().len() < 100 { direct } else { format!("/proc/self/fd/{fd}/{SOCKET_FILE}").into() }
    }
}

impl Drop for ActingAsOwner {
    fn drop(&mut self) {
        if let Some(group) = self.0 {
            // Failing leaves the process with fewer rights, which is safe.
            let _ = seteuid(Uid::from_raw(0)).and_then(|()| setegid(group));
        }
    }
}

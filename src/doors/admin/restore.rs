//! Putting a backup in the data directory, and keeping what it replaces.

use std::fs::{self, File};
use std::io::{ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::archive::unpack;
use super::client::{Client, confirm};
use super::restored_settings::{SET_ASIDE, Unpacked};
use crate::app::Request;
use crate::base::clock::Clock;
use crate::base::data_dir::DataDir;
use crate::base::files::{folder_of, resolved, sync_folder};
use crate::base::zone::Zone;
use crate::config::{FILE_KEYS, FILE_NAME, Flags, LAST_RUN_FILE};
use crate::db::{DATABASE_FILE, MIRROR_FILE, side_file};
use crate::doors::ssh::HOST_KEY_FILE;
use crate::rules::Catalog;

pub async fn restore(path: &Path, flags: &Flags, catalog: Catalog, file: &Path, agreed: bool) -> Result<String> {
    let input = open(file)?;
    let name = if file == Path::new("-") { "standard input".into() } else { file.display().to_string() };
    let unusable = || format!("{name} is not a usable backup, and nothing was touched");
    // Checked elsewhere first, so that a bad backup does not even leave a new directory behind.
    if !path.exists() {
        unpack(&input, tempfile::tempdir()?.path()).with_context(unusable)?;
    }
    let directory = DataDir::create(path)?;
    directory.require_operator()?;
    let mut report = format!("Restored {name} into {}.", path.display());
    let settings;
    {
        let Some(_lock) = directory.try_lock()? else {
            bail!("a server is running on {}. Stop it first", path.display())
        };
        let _acting = directory.act_as_owner()?;
        let staging = tempfile::tempdir_in(path).context("cannot write in the data directory")?;
        let format = unpack(&input, staging.path()).with_context(unusable)?;
        settings = Unpacked { staging: staging.path(), data_dir: path, format }.prepare_settings(flags, &directory)?;
        let replaced = in_the_way(path, staging.path());
        if !replaced.is_empty() {
            let place = path.display();
            confirm(
                &format!("{settings}This replaces the arcade in {place}. What is there now is kept beside it."),
                agreed,
            )?;
            report += &format!(" What it replaced is in {}.", keep(&replaced, path)?.display());
        }
        install(staging.path(), path)?;
    }
    let logged = Request::Backed { restored: true, file: name };
    Client { directory: &directory, catalog, offered: catalog, zone: Zone::UTC }.request(logged).await?;
    Ok(settings + &report)
}

/// A pipe is saved first, as the backup has to be read more than once.
fn open(file: &Path) -> Result<File> {
    if file != Path::new("-") {
        return File::open(file).with_context(|| format!("cannot read {}", file.display()));
    }
    ensure!(!std::io::stdin().is_terminal(), "a backup cannot be typed. Send it through a pipe");
    let mut saved = tempfile::tempfile()?;
    std::io::copy(&mut std::io::stdin(), &mut saved).context("cannot save the input")?;
    Ok(saved)
}

/// Each file that has to make way, with the name to keep it under.
///
/// The database is replaced where it really is, as a host may have linked it to another disk. A link to a key or to
/// settings is itself replaced, since what it points to may be shared or read-only.
fn in_the_way(path: &Path, staging: &Path) -> Vec<(PathBuf, String)> {
    let database = resolved(&path.join(DATABASE_FILE));
    let mut files: Vec<_> =
        ["", "-wal", "-shm"].map(|ending| (side_file(&database, ending), format!("{DATABASE_FILE}{ending}"))).into();
    let named = FILE_KEYS.into_iter().filter(|name| staging.join(name).exists());
    let names = [HOST_KEY_FILE, FILE_NAME, LAST_RUN_FILE].into_iter().chain(named);
    files.extend(names.map(|name| (path.join(name), name.into())));
    files.push((resolved(&path.join(MIRROR_FILE)), MIRROR_FILE.into()));
    files.retain(|(file, _)| file.symlink_metadata().is_ok());
    files
}

fn keep(replaced: &[(PathBuf, String)], path: &Path) -> Result<PathBuf> {
    let stamp = Clock::default().time().to_string().replace(':', "");
    let kept = tempfile::Builder::new().prefix(&format!("replaced-{stamp}-")).tempdir_in(path)?.keep();
    for (file, name) in replaced {
        move_file(file, &kept.join(name))?;
    }
    sync_folder(&kept)?;
    Ok(kept)
}

fn install(staging: &Path, path: &Path) -> Result<()> {
    // The settings go first, so that a restore that is cut off leaves no arcade without its door.
    let names = [FILE_NAME, SET_ASIDE, HOST_KEY_FILE].into_iter().chain(FILE_KEYS);
    for name in names.filter(|name| staging.join(name).exists()) {
        File::open(staging.join(name))?.sync_all()?;
        move_file(&staging.join(name), &path.join(name))?;
    }
    let database = resolved(&path.join(DATABASE_FILE));
    move_file(&staging.join(DATABASE_FILE), &database)?;
    sync_folder(folder_of(&database))?;
    Ok(sync_folder(path)?)
}

fn move_file(from: &Path, to: &Path) -> Result<()> {
    let across_disks = || {
        fs::copy(from, to)?;
        File::open(to)?.sync_all()?;
        fs::remove_file(from)
    };
    let moved = match fs::rename(from, to) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices => across_disks(),
        renamed => renamed,
    };
    moved.with_context(|| format!("cannot move {} to {}", from.display(), to.display()))
}

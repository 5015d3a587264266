//! Putting a backup in the data directory, and saying what its settings will do there.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::backup::unpack;
use super::client::{Client, confirm};
use super::request::Request;
use crate::base::clock::Clock;
use crate::base::data_dir::DataDir;
use crate::base::files::{folder_of, resolved, sync_folder};
use crate::config::{self, Config, FILE_NAME, Flags, KeyList};
use crate::game::Catalog;
use crate::ssh::HOST_KEY_FILE;
use crate::store::{DATABASE_FILE, MIRROR_FILE, side_file};

/// Where settings go that this release cannot read, and that would keep the server from starting.
const SET_ASIDE: &str = "arcade.toml.unusable";

pub async fn restore(path: &Path, flags: &Flags, catalog: Catalog, file: &Path, agreed: bool) -> Result<String> {
    let input = File::open(file).with_context(|| format!("cannot read {}", file.display()))?;
    let unusable = || format!("{} is not a usable backup, and nothing was touched", file.display());
    // Checked elsewhere first, so that a bad backup does not even leave a new directory behind.
    if !path.exists() {
        unpack(&input, tempfile::tempdir()?.path()).with_context(unusable)?;
    }
    let directory = DataDir::create(path)?;
    directory.require_operator()?;
    let mut report = format!("Restored {} into {}.", file.display(), path.display());
    let settings;
    {
        let Some(_lock) = directory.try_lock()? else {
            bail!("a server is running on {}. Stop it first", path.display())
        };
        let _acting = directory.act_as_owner()?;
        let staging = tempfile::tempdir_in(path).context("cannot write in the data directory")?;
        unpack(&input, staging.path()).with_context(unusable)?;
        settings = check_settings(staging.path(), flags)?;
        let replaced = in_the_way(path);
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
    let logged = Request::Backed { restored: true, file: file.display().to_string() };
    Client { directory: &directory, catalog, offered: catalog }.request(logged).await?;
    Ok(settings + &report)
}

/// Lines that say which of the backup's settings come into force, and which of them would keep players out.
fn check_settings(staging: &Path, flags: &Flags) -> Result<String> {
    let file = staging.join(FILE_NAME);
    if !file.exists() {
        return Ok(String::new());
    }
    let (config, lines) = match config::preview(flags, &config::read_text(&file)?) {
        Ok(previewed) => previewed,
        Err(error) => {
            fs::rename(&file, staging.join(SET_ASIDE))?;
            return Ok(format!(
                "Warning: the backup's settings cannot be used, and are left in {SET_ASIDE}: {error:#}\n"
            ));
        }
    };
    let mut text = String::new();
    if !lines.is_empty() {
        text += "These settings come into force from the backup's arcade.toml:\n";
        text.extend(lines.iter().map(|line| format!("    {line}")));
    }
    text.extend(lock_outs(&config).iter().map(|warning| format!("Warning: {warning}\n")));
    Ok(text)
}

fn lock_outs(config: &Config) -> Vec<String> {
    let mut warnings = Vec::new();
    for file in [&config.blocked_words, &config.moderator_keys].into_iter().flatten().filter(|file| !file.exists()) {
        warnings
            .push(format!("the server will not start until {} exists. A backup does not include it.", file.display()));
    }
    if let Some(file) = &config.authorized_keys
        && KeyList::new(file.clone()).fingerprints().is_empty()
    {
        let file = file.display();
        warnings.push(format!("nobody can get in until {file} holds a key. A backup does not include that file."));
    }
    for address in config.listen.iter().chain(&config.metrics_listen).filter(|address| !address.ip().is_unspecified()) {
        if std::net::TcpListener::bind((address.ip(), 0)).is_err() {
            warnings
                .push(format!("the server will not start, because {} is no address of this machine.", address.ip()));
        }
    }
    if !config.trusted_proxies.is_empty() {
        warnings.push("anyone who connects from trusted_proxies without a PROXY header is turned away.".into());
    }
    warnings
}

/// Each file that has to make way, with the name to keep it under.
///
/// The database is replaced where it really is, as a host may have linked it to another disk. A link to a key or to
/// settings is itself replaced, since what it points to may be shared or read-only.
fn in_the_way(path: &Path) -> Vec<(PathBuf, String)> {
    let database = resolved(&path.join(DATABASE_FILE));
    let mut files: Vec<_> =
        ["", "-wal", "-shm"].map(|ending| (side_file(&database, ending), format!("{DATABASE_FILE}{ending}"))).into();
    files.extend([HOST_KEY_FILE, FILE_NAME].map(|name| (path.join(name), name.into())));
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
    let database = resolved(&path.join(DATABASE_FILE));
    move_file(&staging.join(DATABASE_FILE), &database)?;
    for name in [HOST_KEY_FILE, FILE_NAME, SET_ASIDE].into_iter().filter(|name| staging.join(name).exists()) {
        move_file(&staging.join(name), &path.join(name))?;
    }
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

//! A backup is a tar file of the database, the host key and the settings, and last a list of their checksums.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{IsTerminal, Read, Seek, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::client::Client;
use super::request::Request;
use crate::base::data_dir::DataDir;
use crate::base::files::{Unhurried, dwindle, folder_of, resolved, sync_folder, trickling};
use crate::config::{self, Config, FILE_NAME};
use crate::game::Hash;
use crate::ssh::{HOST_KEY_FILE, HostKey};
use crate::store::{DATABASE_FILE, check_copy, copy_database};

const MANIFEST_FILE: &str = "arcade-backup.json";
const FORMAT: u32 = 1;
const CONTENTS: [&str; 3] = [DATABASE_FILE, HOST_KEY_FILE, FILE_NAME];
const MAX_MANIFEST_BYTES: u64 = 4096;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    sha256: BTreeMap<String, Hash>,
}

fn checksum(file: &Path) -> Result<Hash> {
    let mut reader = File::open(file)?;
    let mut hasher = Sha256::new();
    let mut block = vec![0; 1 << 16];
    loop {
        match reader.read(&mut block)? {
            0 => return Ok(Hash(hasher.finalize().into())),
            length => hasher.update(&block[..length]),
        }
    }
}

/// Returns what to print, unless the backup itself went to standard output.
pub async fn backup(client: &Client<'_>, config: &Config, file: &Path) -> Result<Option<String>> {
    let directory = client.directory;
    ensure!(directory.path.join(DATABASE_FILE).exists(), "{} holds no database to back up", directory.path.display());
    if file == Path::new("-") {
        return to_standard_output(client, config).await.map(|()| None);
    }
    let file = resolved(&std::path::absolute(file)?);
    let beside = folder_of(&file);
    // A tar file starts with its first member's name.
    let mut start = [0; DATABASE_FILE.len()];
    let is_something_else = File::open(&file)
        .and_then(|mut found| found.read(&mut start))
        .is_ok_and(|length| length > 0 && start != DATABASE_FILE.as_bytes());
    ensure!(!is_something_else, "{} exists and is not a backup, so it is left alone", file.display());
    let unwritable = || format!("cannot write {}", file.display());
    let draft = tempfile::NamedTempFile::new_in(beside).with_context(unwritable)?;
    write_archive(directory, config, draft.as_file()).with_context(unwritable)?;
    draft.persist(&file).with_context(unwritable)?;
    sync_folder(beside).with_context(unwritable)?;
    client.request(Request::Backed { restored: false, file: file.display().to_string() }).await?;
    Ok(Some(format!("Backed up to {}. It holds the host key, so keep it private.", file.display())))
}

/// It is made whole first, so that a failure sends nothing that looks like a backup.
async fn to_standard_output(client: &Client<'_>, config: &Config) -> Result<()> {
    ensure!(!std::io::stdout().is_terminal(), "a backup is not text. Send it to a file or a pipe");
    let mut draft = {
        let _acting = client.directory.act_as_owner()?;
        tempfile::tempfile_in(&client.directory.path).context("cannot write in the data directory")?
    };
    write_archive(client.directory, config, &draft)?;
    draft.rewind()?;
    let mut output = std::io::stdout();
    std::io::copy(&mut draft, &mut output).and_then(|_| output.flush()).context("cannot write the output")?;
    dwindle(&draft);
    client.request(Request::Backed { restored: false, file: "standard output".into() }).await.map(drop)
}

fn write_archive(directory: &DataDir, config: &Config, output: &File) -> Result<()> {
    let settings = config::combined_text(config)?;
    let _acting = directory.act_as_owner()?;
    let staging = tempfile::tempdir_in(&directory.path).context("cannot write in the data directory")?;
    copy_database(&directory.path.join(DATABASE_FILE), &staging.path().join(DATABASE_FILE))?;
    fs::copy(directory.path.join(HOST_KEY_FILE), staging.path().join(HOST_KEY_FILE))
        .context("cannot read the host key")?;
    settings.map(|text| fs::write(staging.path().join(FILE_NAME), text)).transpose()?;
    trickling(output, || pack(staging.path(), output))?;
    dwindle(&File::options().write(true).open(staging.path().join(DATABASE_FILE))?);
    Ok(())
}

fn pack(staging: &Path, output: &File) -> Result<()> {
    let mut manifest = Manifest { format: FORMAT, sha256: BTreeMap::new() };
    let mut archive = tar::Builder::new(Unhurried::new(output));
    for name in CONTENTS.into_iter().filter(|name| staging.join(name).exists()) {
        manifest.sha256.insert(name.into(), checksum(&staging.join(name))?);
        archive.append_path_with_name(staging.join(name), name)?;
    }
    fs::write(staging.join(MANIFEST_FILE), serde_json::to_vec(&manifest)?)?;
    archive.append_path_with_name(staging.join(MANIFEST_FILE), MANIFEST_FILE)?;
    archive.finish()?;
    Ok(output.sync_all()?)
}

/// Only our own file names are ever written, whatever the archive holds.
pub(super) fn unpack(mut input: &File, staging: &Path) -> Result<()> {
    const END_OF_ARCHIVE_BYTES: u64 = 1024;
    input.rewind()?;
    let mut manifest = None;
    let mut found = BTreeMap::new();
    let mut end = 0;
    for entry in tar::Archive::new(input).entries()? {
        let mut entry = entry.ok().context("it is cut short, or is not a tar file")?;
        end = entry.raw_file_position() + entry.size().next_multiple_of(512) + END_OF_ARCHIVE_BYTES;
        let name = entry.path()?.to_string_lossy().into_owned();
        if name == MANIFEST_FILE {
            manifest = serde_json::from_reader::<_, Manifest>(entry.take(MAX_MANIFEST_BYTES)).ok();
            continue;
        }
        ensure!(
            CONTENTS.contains(&name.as_str()),
            "it holds {}, which is no part of an arcade",
            crate::base::text::quoted(&name)
        );
        let mut output = OpenOptions::new().create_new(true).write(true).mode(0o600).open(staging.join(&name))?;
        std::io::copy(&mut entry, &mut output).and_then(|_| output.sync_all())?;
        found.insert(name.clone(), checksum(&staging.join(name))?);
    }
    let manifest = manifest.filter(|_| input.metadata().is_ok_and(|whole| whole.len() >= end));
    let manifest = manifest.context("it is cut short, or was not made by `arcade backup`")?;
    ensure!(manifest.format <= FORMAT, "it is from a newer release");
    ensure!(manifest.sha256 == found, "its contents do not match their checksums");
    HostKey::read(&staging.join(HOST_KEY_FILE))?;
    check_copy(&staging.join(DATABASE_FILE))
}

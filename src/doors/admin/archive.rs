//! A backup is a tar file of the database, the host key, the settings and the files that they name, and last a list
//! of their checksums.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{Read, Seek};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::base::files::Unhurried;
use crate::base::text::quoted;
use crate::config::{FILE_KEYS, FILE_NAME};
use crate::db::{DATABASE_FILE, check_copy};
use crate::doors::ssh::{HOST_KEY_FILE, HostKey};
use crate::rules::Hash;

const MANIFEST_FILE: &str = "arcade-backup.json";
const FORMAT: Format = Format(2);
const MAX_MANIFEST_BYTES: u64 = 4096;

#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(super) struct Format(u32);

impl Format {
    /// The first holds only what settings files said, and none of the files that they named.
    pub fn has_all_settings(self) -> bool {
        self.0 > 1
    }
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: Format,
    sha256: BTreeMap<String, Hash>,
}

/// A file that a setting names is kept under that setting's key.
fn contents() -> impl Iterator<Item = &'static str> {
    [DATABASE_FILE, HOST_KEY_FILE, FILE_NAME].into_iter().chain(FILE_KEYS)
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

pub(super) fn pack(staging: &Path, output: &File) -> Result<()> {
    let mut manifest = Manifest { format: FORMAT, sha256: BTreeMap::new() };
    let mut archive = tar::Builder::new(Unhurried::new(output));
    for name in contents().filter(|name| staging.join(name).exists()) {
        manifest.sha256.insert(name.into(), checksum(&staging.join(name))?);
        archive.append_path_with_name(staging.join(name), name)?;
    }
    fs::write(staging.join(MANIFEST_FILE), serde_json::to_vec(&manifest)?)?;
    archive.append_path_with_name(staging.join(MANIFEST_FILE), MANIFEST_FILE)?;
    archive.finish()?;
    Ok(output.sync_all()?)
}

/// Only our own file names are ever written, whatever the archive holds.
pub(super) fn unpack(mut input: &File, staging: &Path) -> Result<Format> {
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
        ensure!(contents().any(|known| known == name), "it holds {}, which is no part of an arcade", quoted(&name));
        let mut output = OpenOptions::new().create_new(true).write(true).mode(0o600).open(staging.join(&name))?;
        std::io::copy(&mut entry, &mut output).and_then(|_| output.sync_all())?;
        found.insert(name.clone(), checksum(&staging.join(name))?);
    }
    let manifest = manifest.filter(|_| input.metadata().is_ok_and(|whole| whole.len() >= end));
    let manifest = manifest.context("it is cut short, or was not made by `arcade backup`")?;
    ensure!(manifest.format <= FORMAT, "it is from a newer release");
    ensure!(manifest.sha256 == found, "its contents do not match their checksums");
    HostKey::read(&staging.join(HOST_KEY_FILE))?;
    check_copy(&staging.join(DATABASE_FILE))?;
    Ok(manifest.format)
}

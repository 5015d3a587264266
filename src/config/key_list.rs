//! A file of public keys: those that may enter a private arcade, or its moderators'.
//! The file is read again whenever it has changed.

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use russh::keys::{HashAlg, PublicKey};

use super::sources::read_text;
use crate::base::sync::lock;

/// Tells one version of the file from the next. None while it cannot be found.
type Stamp = Option<(u64, u64, i64, i64)>;
type Fingerprints = Arc<HashSet<String>>;

pub struct KeyList {
    file: PathBuf,
    loaded: Mutex<Option<(Stamp, Fingerprints)>>,
}

impl KeyList {
    pub fn new(file: PathBuf) -> Self {
        Self { file, loaded: Mutex::default() }
    }

    pub fn fingerprints(&self) -> Fingerprints {
        let stamp =
            self.file.metadata().ok().map(|found| (found.ino(), found.len(), found.ctime(), found.ctime_nsec()));
        let mut loaded = lock(&self.loaded);
        loaded.take_if(|(seen, _)| *seen != stamp);
        loaded.get_or_insert_with(|| (stamp, Arc::new(self.read()))).1.clone()
    }

    fn read(&self) -> HashSet<String> {
        let file = self.file.display();
        let text = read_text(&self.file).inspect_err(|error| tracing::error!("{error:#}")).unwrap_or_default();
        let mut keys = HashSet::new();
        let mut is_in_block = false;
        for (number, line) in (1..).zip(text.lines()) {
            // Files that are joined with cat each bring their byte order mark.
            let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            let warn = |what: &str| tracing::warn!("{file}, line {number}: {what}");
            if line.starts_with("---- BEGIN SSH2") {
                warn("this key is in PuTTY's form, so it admits nobody. Convert it with: ssh-keygen -i -f FILE");
                is_in_block = true;
                continue;
            }
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let found = fingerprint(line);
            // A key's encoding starts with the length of its type's name, and so always alike.
            if line.split_whitespace().filter(|word| word.starts_with("AAAA")).count() > 1 {
                warn("two keys have run together on one line, so the second admits nobody. Give each its own line");
            }
            match found {
                Ok(key) => drop(keys.insert(key)),
                Err(_) if is_in_block => is_in_block = !line.starts_with("---- END SSH2"),
                Err(cause) => warn(&format!("{cause}, so it admits nobody")),
            }
        }
        if keys.is_empty() {
            tracing::warn!("{file} holds no usable key, so it admits nobody");
        }
        keys
    }
}

/// The fingerprint of the one key in a file such as id_ed25519.pub.
pub fn key_in_file(file: &Path) -> anyhow::Result<String> {
    let text = read_text(file)?;
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let found = match lines[..] {
        [line] => fingerprint(line),
        _ => Err("expected one public key on one line, as in id_ed25519.pub"),
    };
    found.map_err(|cause| anyhow::anyhow!("{}: {cause}", file.display()))
}

/// Options restrict a key in ways that we cannot enforce, so a key that has any is refused.
fn fingerprint(line: &str) -> Result<String, &'static str> {
    let words: Vec<_> = line.split_whitespace().collect();
    let mut keys = words.windows(2).map(|pair| PublicKey::from_openssh(&pair.join(" ")).ok()).enumerate();
    match keys.find_map(|(position, key)| Some((position, key?))) {
        Some((0, key)) => Ok(key.fingerprint(HashAlg::Sha256).to_string()),
        Some(_) => Err("the key has options"),
        None => Err("this is not a public key in OpenSSH's format"),
    }
}

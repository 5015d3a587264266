//! The keys that may enter a private arcade. The file is read again whenever it has changed.

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use russh::keys::{HashAlg, PublicKey};

use crate::base::sync::lock;
use crate::config::read_text;

/// Tells one version of the file from the next. None while it cannot be found.
type Stamp = Option<(u64, u64, i64, i64)>;
type Fingerprints = Arc<HashSet<String>>;

pub struct Allowlist {
    file: PathBuf,
    loaded: Mutex<Option<(Stamp, Fingerprints)>>,
}

impl Allowlist {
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
        let lines =
            (1..).zip(text.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')));
        let keys = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).filter_map(|(number, line)| {
            fingerprint(line)
                .inspect_err(|cause| tracing::warn!("{file}, line {number}: {cause}, so it admits nobody"))
                .ok()
        });
        let keys: HashSet<_> = keys.collect();
        if keys.is_empty() {
            tracing::warn!("{file} holds no usable key, so nobody can get in");
        }
        keys
    }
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

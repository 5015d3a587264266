//! The key by which clients know this arcade.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, HashAlg, PrivateKey};

use crate::base::files::sync_folder;

pub const HOST_KEY_FILE: &str = "host_ed25519";

pub struct HostKey(pub(super) PrivateKey);

impl HostKey {
    /// A damaged key is never replaced, because every client would then warn its player of an attack.
    pub fn read(file: &Path) -> Result<Self> {
        let text = std::fs::read(file).with_context(|| format!("cannot read the host key {}", file.display()))?;
        let advice = "Restore it from a backup, or delete it to make a new one";
        ensure!(!text.trim_ascii().is_empty(), "the host key {} is empty. {advice}", file.display());
        let key = PrivateKey::from_openssh(text)
            .map_err(|error| anyhow!("the host key {} is damaged ({error}). {advice}", file.display()))?;
        ensure!(!key.is_encrypted(), "the host key {} has a passphrase, which a server cannot type", file.display());
        Ok(Self(key))
    }

    pub fn create(directory: &Path) -> Result<Self> {
        let file = directory.join(HOST_KEY_FILE);
        let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?;
        let write = || -> Result<()> {
            // Made with mode 0600, and given its name only when it is whole.
            let mut draft = tempfile::NamedTempFile::new_in(directory)?;
            draft.write_all(key.to_openssh(LineEnding::LF)?.as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist_noclobber(&file)?;
            Ok(sync_folder(directory)?)
        };
        write().with_context(|| format!("cannot write the host key {}", file.display()))?;
        Ok(Self(key))
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }
}

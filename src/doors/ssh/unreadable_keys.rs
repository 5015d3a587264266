//! Keys that russh cannot read. It ends the connection on meeting one, so their owners are steered round that.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use russh::Error;
use russh::keys::PublicKey;

use crate::base::clock::Clock;
use crate::base::sync::{lock, prune_when_full};

pub const WEBAUTHN: &str = "Your key signs through WebAuthn, which this arcade cannot check, so you are a guest. \
                            To keep a name and a rating, use an Ed25519 key.";
pub const UNREADABLE: &str = "Your key or its certificate could not be read when you last tried, so you are a guest. \
                              To keep a name and a rating, offer a plain Ed25519 key.";

/// How long a second try is expected for.
const REMEMBERED: Duration = Duration::from_secs(300);

/// A security key is made for one application. OpenSSH's all begin with `ssh:`, and WebAuthn's are web domains.
pub fn signs_through_webauthn(key: &PublicKey) -> bool {
    key.key_data().sk_ecdsa_p256().is_some_and(|key| !key.application().starts_with("ssh:"))
}

/// The logins that broke on a key with no warning, as one does on a certificate whose id is not UTF-8.
pub struct UnreadableKeys {
    /// By address and user name, until when.
    logins: Mutex<HashMap<(IpAddr, String), Instant>>,
    clock: Clock,
}

impl UnreadableKeys {
    pub fn new(clock: Clock) -> Self {
        Self { logins: Mutex::default(), clock }
    }

    /// Takes the error that ended a login.
    pub fn note(&self, error: &Error, address: IpAddr, user: String) {
        if matches!(error, Error::SshKey(_) | Error::SshEncoding(_)) {
            let now = self.clock.now();
            let mut logins = lock(&self.logins);
            prune_when_full(&mut logins, |until| *until > now);
            logins.insert((address, user), now + REMEMBERED);
        }
    }

    /// It holds for one login only, as somebody else there may have the same user name and a good key.
    pub fn is_second_try(&self, address: IpAddr, user: String) -> bool {
        lock(&self.logins).remove(&(address, user)).is_some_and(|until| until > self.clock.now())
    }
}

//! Random codes that people read out and type: ids, invites, links and resume codes.

use std::fmt;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// No 0/O, 1/I/L or U/V to confuse.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTWXYZ";

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RandomCode<const LENGTH: usize>(String);

pub type MatchId = RandomCode<10>;
/// What `join` takes.
pub type InviteCode = RandomCode<8>;
pub type LinkCode = RandomCode<12>;
/// 77 bits, so a plain hash is enough to store it by.
pub type ResumeCode = RandomCode<16>;

impl<const LENGTH: usize> RandomCode<LENGTH> {
    pub fn random() -> Self {
        Self::random_from(ALPHABET)
    }

    pub fn random_from(alphabet: &[u8]) -> Self {
        Self(alphabet.choose_iter(&mut rand::rng()).into_iter().flatten().take(LENGTH).map(|&b| b as char).collect())
    }

    /// Whatever was typed, in the form that codes are compared in. A wrong one is simply never found.
    pub fn typed(text: &str) -> Self {
        Self(text.chars().filter(char::is_ascii_alphanumeric).take(LENGTH + 1).collect::<String>().to_uppercase())
    }

    pub fn is_whole(&self) -> bool {
        self.0.len() == LENGTH
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn hash(&self) -> [u8; 32] {
        Sha256::digest(&self.0).into()
    }
}

impl<const LENGTH: usize> fmt::Display for RandomCode<LENGTH> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

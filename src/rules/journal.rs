//! A match is a header and a list of entries. Here they are, with the result and the two hashes.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::catalog::Variant;
use super::chance::Seed;
use super::difficulty::Difficulty;
use super::seat::Seat;
use crate::base::text::listed;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hash(#[serde(with = "hex")] pub [u8; 32]);

impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&hex::encode(self.0))
    }
}

impl std::str::FromStr for Hash {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self).map_err(|_| "a hash is 64 hexadecimal digits")
    }
}

/// Everything that is fixed before the first move.
#[derive(Clone)]
pub struct Header {
    pub variant: Variant,
    pub rules_version: u32,
    pub players: usize,
    pub seed: Seed,
    /// Compact JSON with sorted keys.
    pub setup: String,
}

impl Header {
    pub fn generate(variant: Variant, players: usize, seed: Seed) -> Self {
        Self::generate_at(Difficulty::default(), variant, players, seed)
    }

    pub fn generate_at(difficulty: Difficulty, variant: Variant, players: usize, seed: Seed) -> Self {
        let setup = Self::canonical(variant.game.generate(variant.id, &seed, difficulty));
        Self { variant, rules_version: variant.about().rules_version, players, seed, setup }
    }

    /// For a deal that several runs share.
    pub fn share(&mut self) {
        self.setup = Self::canonical(self.variant.game.share(&self.setup));
    }

    pub(super) fn canonical(mut setup: serde_json::Value) -> String {
        setup.sort_all_objects();
        setup.to_string()
    }

    pub fn commitment(&self) -> Hash {
        let (game, variant) = self.variant.ids();
        let seed = hex::encode(self.seed.0);
        Hash(Sha256::digest(format!("{game}\n{variant}\n{}\n{seed}\n{}\n", self.rules_version, self.setup)).into())
    }
}

/// A move, or a forfeit that left the match running.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub seat: Seat,
    #[serde(rename = "move")]
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Finished,
    Resigned,
    Timeout,
    Abandoned,
    Aborted,
}

impl Reason {
    /// Also a forfeit's text in the journal.
    pub fn name(self) -> &'static str {
        ["finished", "resigned", "timeout", "abandoned", "aborted"][self as usize]
    }

    pub fn of_forfeit(text: &str) -> Option<Self> {
        [Self::Resigned, Self::Timeout, Self::Abandoned].into_iter().find(|reason| reason.name() == text)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult {
    pub reason: Reason,
    pub winner: Option<Seat>,
    /// The seat that `reason` is about, when it is a forfeit.
    pub forfeited: Option<Seat>,
    pub scores: Vec<i64>,
    pub turns: Vec<u32>,
}

impl MatchResult {
    /// Closes a match that cannot even be replayed.
    pub fn void(players: usize) -> Self {
        let scores = vec![0; players];
        let turns = vec![0; players];
        Self { reason: Reason::Aborted, winner: None, forfeited: None, scores, turns }
    }

    pub fn digest(&self, commitment: Hash, entries: &[Entry]) -> Hash {
        let mut running = RunningDigest::new(commitment);
        entries.iter().for_each(|entry| running.add(entry));
        running.digest(self)
    }
}

/// The digest so far.
#[derive(Clone)]
pub(super) struct RunningDigest(Sha256);

impl RunningDigest {
    pub fn new(commitment: Hash) -> Self {
        Self(Sha256::new().chain_update(format!("{commitment}\n")))
    }

    pub fn add(&mut self, entry: &Entry) {
        self.0.update(format!("{} {}\n", entry.seat.number(), entry.text));
    }

    pub fn digest(self, result: &MatchResult) -> Hash {
        let seat = |seat: Option<Seat>| seat.map_or("-".into(), |seat| seat.number().to_string());
        let winner = seat(result.winner);
        let forfeited = seat(result.forfeited);
        let [scores, turns] = [listed(&result.scores), listed(&result.turns)].map(|list| list.replace(' ', ""));
        let line = format!("{} {winner} {forfeited} {scores} {turns}\n", result.reason.name());
        Hash(self.0.chain_update(line).finalize().into())
    }
}

//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::rules::Seed;

/// Property tests try the same cases on every run.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(2222), failure_persistence: None, ..Config::default() }
}

pub fn test_seed(number: u64) -> Seed {
    let mut bytes = [0; 32];
    bytes[..8].copy_from_slice(&number.to_le_bytes());
    Seed(bytes)
}

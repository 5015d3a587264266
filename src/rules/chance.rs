//! All chance in a match, derived from its seed. Stored matches depend on every detail here.

use rand::rngs::ChaCha12Rng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(#[serde(with = "hex")] pub [u8; 32]);

impl Seed {
    pub fn random() -> Self {
        Self(rand::random())
    }

    /// An independent stream, so that one draw never depends on how many came before it.
    pub fn stream(&self, purpose: &str, counter: u64) -> Chance {
        let key = Sha256::new().chain_update(self.0).chain_update(purpose).chain_update(counter.to_be_bytes());
        Chance(ChaCha12Rng::from_seed(key.finalize().into()))
    }
}

/// A seed tells every roll to come, so it stays out of logs.
impl std::fmt::Debug for Seed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Seed(..)")
    }
}

/// Ranges and shuffles are written here because rand changes its own between releases.
pub struct Chance(ChaCha12Rng);

impl Chance {
    /// Uniform in `0..bound`: words from the uneven top of the range are thrown away.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let fair_words = (1 << 32) / bound * bound;
        loop {
            let word = u64::from(self.0.next_u32());
            if word < fair_words {
                return (word % bound) as usize;
            }
        }
    }

    pub fn between(&mut self, low: u8, high: u8) -> u8 {
        low + self.below(usize::from(high - low) + 1) as u8
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())].clone())
    }

    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_are_pinned() {
        let seed = Seed([7; 32]);
        let dice: Vec<_> = (0..10).map(|roll| seed.stream("die", roll).between(1, 6)).collect();
        assert_eq!(dice, [2, 5, 3, 3, 4, 4, 2, 2, 5, 1]);
        assert_eq!(seed.stream("deal", 0).shuffled((0..8).collect()), [4, 2, 0, 6, 3, 7, 5, 1]);
    }
}

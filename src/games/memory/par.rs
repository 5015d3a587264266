//! The turns that a perfect memory needs.

use std::collections::HashSet;

/// For a table whose cards come to light in this order.
pub fn perfect_turns(faces: &str) -> u32 {
    let mut new_cards = faces.chars();
    let mut known = HashSet::new();
    let mut turns = 0;
    while let Some(first) = new_cards.next() {
        turns += 1;
        if known.contains(&first) {
            continue;
        }
        let Some(second) = new_cards.next() else { break };
        // It is too late to turn its twin, so that pair takes a turn of its own.
        turns += u32::from(known.contains(&second));
        known.extend([first, second]);
    }
    turns
}

/// What it still needs on average.
/// For each number of pairs on the table, and of those, each number of which just one card has been seen.
pub struct Par(Vec<Vec<f64>>);

impl Par {
    pub fn up_to(most_pairs: usize) -> Self {
        let mut table = vec![vec![0.0]];
        for pairs in 1..=most_pairs {
            let fewer: &Vec<f64> = &table[pairs - 1];
            let mut turns = vec![0.0; pairs + 1];
            for known in (0..=pairs).rev() {
                let unseen = (2 * pairs - known) as f64;
                let matches_a_known = known as f64 / unseen;
                if known > 0 {
                    turns[known] = matches_a_known * (1.0 + fewer[known - 1]);
                }
                if known < pairs {
                    // The first card is new. The second is its twin, the twin of a known card, or new as well.
                    let twin = 1.0 + fewer[known];
                    let other_twin = known as f64 * (2.0 + fewer[known]);
                    let new = turns.get(known + 2).map_or(0.0, |then| (unseen - 2.0 - known as f64) * (1.0 + then));
                    turns[known] += (1.0 - matches_a_known) * (twin + other_twin + new) / (unseen - 1.0);
                }
            }
            table.push(turns);
        }
        Self(table)
    }

    /// `whole` of the pairs have been seen whole, and `half` of them in part.
    pub fn turns_left(&self, pairs: usize, whole: usize, half: usize) -> f64 {
        whole as f64 + self.0[pairs - whole][half]
    }
}

#[cfg(test)]
mod tests {
    use super::super::about::ABOUT;
    use super::super::board::Board;
    use super::*;
    use crate::testing::test_seed;

    #[test]
    fn a_perfect_memory_needs_par_on_average() {
        assert_eq!(["AABB", "ABAB", "ABBA", "ABCABC"].map(perfect_turns), [2, 3, 3, 5]);
        let turns: u32 = (0..2000).map(|number| perfect_turns(&Board::deal(4, &test_seed(number)))).sum();
        assert!((f64::from(turns) / 2000.0 - ABOUT.variants[1].par.unwrap()).abs() < 0.05);
    }

    #[test]
    fn a_fresh_table_needs_its_published_par() {
        for (pairs, variant) in [2, 8, 18, 32, 50].into_iter().zip(ABOUT.variants) {
            assert!((Par::up_to(pairs).turns_left(pairs, 0, 0) - variant.par.unwrap()).abs() < 1e-6);
        }
    }
}

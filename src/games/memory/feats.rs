//! The feats of Memory. The smallest table is all luck, and has none.

use crate::rules::{Condition, Feat, Feats};

pub const FEATS: Feats<Deeds> = Feats(&[
    (Feat::new("on-a-roll", "On a roll", "Take over half the pairs in a row, on 4x4 or more."), |deeds| {
        deeds.size >= 4 && 4 * i16::from(deeds.longest_run) > deeds.size * deeds.size
    }),
    (
        Feat::new("total-recall", "Total recall", "Clear 4x4 or more alone, and never miss a pair you have seen."),
        |deeds| deeds.has_cleared_alone(4) && deeds.missed == 0,
    ),
    (
        Feat::new("memory-master", "Memory master", "Beat the hard bot on 4x4 or more.")
            .only_by(Condition::BeatingTheHardBot),
        |deeds| deeds.size >= 4,
    ),
    (Feat::new("sharp-eyes", "Sharp eyes", "Clear 6x6 alone in 36 turns or fewer."), |deeds| {
        deeds.has_cleared_alone(6) && deeds.turns <= 36
    }),
    (Feat::new("elephant", "Elephant", "Clear 10x10 alone in 120 turns or fewer."), |deeds| {
        deeds.has_cleared_alone(10) && deeds.turns <= 120
    }),
]);

#[derive(Clone, Copy, Default)]
pub struct Deeds {
    size: i16,
    turns: u16,
    pairs: i16,
    missed: u16,
    run: u8,
    longest_run: u8,
    is_alone: bool,
}

impl Deeds {
    pub fn on_table(size: i16, is_alone: bool) -> Self {
        Self { size, is_alone, ..Self::default() }
    }

    pub fn note_pair(&mut self) {
        self.turns += 1;
        self.pairs += 1;
        self.run += 1;
        self.longest_run = self.longest_run.max(self.run);
    }

    /// `had_seen_twin` is said of the turn's first card.
    pub fn note_miss(&mut self, had_seen_twin: bool) {
        self.turns += 1;
        self.missed += u16::from(had_seen_twin);
        self.run = 0;
    }

    fn has_cleared_alone(&self, least_size: i16) -> bool {
        self.is_alone && self.size >= least_size && 2 * self.pairs == self.size * self.size
    }
}

//! What the hero brings from floor to floor: hearts, gold and relics.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

const STARTING_HEARTS: u8 = 3;
const MOST_RELICS: usize = 2;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Relic {
    #[default]
    Heart,
    Idol,
    Harpoon,
    Quiver,
    Boots,
    Spurs,
    Gauntlet,
    Feather,
    Scythe,
}

impl Relic {
    pub const ALL: [Self; 9] = [
        Self::Heart,
        Self::Idol,
        Self::Harpoon,
        Self::Quiver,
        Self::Boots,
        Self::Spurs,
        Self::Gauntlet,
        Self::Feather,
        Self::Scythe,
    ];

    pub fn name(self) -> &'static str {
        ["Heart", "Idol", "Harpoon", "Quiver", "Boots", "Spurs", "Gauntlet", "Feather", "Scythe"][self as usize]
    }

    pub fn effect(self) -> &'static str {
        match self {
            Self::Heart => "One more heart, at once.",
            Self::Idol => "Pay a heart, and find double gold.",
            Self::Harpoon => "An arrow kills a whole line.",
            Self::Quiver => "Two arrows a floor.",
            Self::Boots => "A jump stuns all within 2 steps.",
            Self::Spurs => "A jump kills what it goes over.",
            Self::Gauntlet => "Shoves go 3 cells, and a bump kills.",
            Self::Feather => "Breath is back after 2 moves.",
            Self::Scythe => "Steps kill diagonally, using breath.",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hero {
    pub hearts: u8,
    pub arrows: u8,
    /// The moves until it is back.
    pub breath: u8,
    pub gold: u32,
    /// Oldest first.
    pub relics: ArrayVec<[Relic; MOST_RELICS]>,
}

impl Hero {
    pub fn new() -> Self {
        Self { hearts: STARTING_HEARTS, arrows: 0, breath: 0, gold: 0, relics: ArrayVec::new() }.rested()
    }

    /// As a floor begins.
    pub fn rested(self) -> Self {
        Self { arrows: if self.has(Relic::Quiver) { 2 } else { 1 }, breath: 0, ..self }
    }

    pub fn has(&self, relic: Relic) -> bool {
        self.relics.contains(&relic)
    }

    pub fn moves_to_breathe(&self) -> u8 {
        if self.has(Relic::Feather) { 2 } else { 4 }
    }

    pub fn can_take(&self, relic: Relic) -> bool {
        relic != Relic::Idol || self.hearts > 1
    }

    /// The relic that has to be put down to take this one.
    pub fn dropped_for(&self, relic: Relic) -> Option<Relic> {
        let needs_a_hand = relic != Relic::Heart && !self.has(relic);
        self.relics.first().copied().filter(|_| needs_a_hand && self.relics.len() == MOST_RELICS)
    }

    /// One that is carried already becomes the newest.
    pub fn take(&mut self, relic: Relic) {
        match relic {
            Relic::Heart => return self.hearts += 1,
            Relic::Idol => self.hearts -= 1,
            _ => {}
        }
        let dropped = self.dropped_for(relic);
        self.relics.retain(|&carried| carried != relic && Some(carried) != dropped);
        self.relics.push(relic);
    }
}

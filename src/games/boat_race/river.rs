//! The river, and where it takes a boat.

use serde::{Deserialize, Serialize};

use crate::rules::Seed;

pub type Column = i16;

pub const START: Column = 1;
pub const END: Column = 100;

/// A current pushes forward, and a trap back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Feature {
    pub column: Column,
    pub push: i16,
}

impl Feature {
    pub fn is_trap(self) -> bool {
        self.push < 0
    }

    pub fn glyph(self) -> &'static str {
        if self.is_trap() { "#" } else { "C" }
    }

    /// `#6`, or `C4`.
    pub fn label(self) -> String {
        format!("{}{}", self.glyph(), self.push.abs())
    }

    fn destination(self) -> Column {
        (self.column + self.push).clamp(START, END)
    }
}

#[derive(Debug, Default, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct River(pub Vec<Feature>);

impl River {
    pub fn generate(seed: &Seed) -> Self {
        let mut chance = seed.stream("river", 0);
        let mut river = Self::default();
        for sign in [-1, 1] {
            let wanted = river.0.len() + usize::from(chance.between(8, 12));
            while river.0.len() < wanted {
                let column = chance.between(2, 99);
                let strength = chance.between(2, 8);
                let feature = Feature { column: column.into(), push: sign * i16::from(strength) };
                if river.admits(feature) {
                    river.0.push(feature);
                }
            }
        }
        river.0.sort_by_key(|feature| feature.column);
        river
    }

    pub fn is_valid(&self) -> bool {
        let mut checked = Self::default();
        self.0.iter().all(|&feature| checked.admits(feature).then(|| checked.0.push(feature)).is_some())
    }

    /// No push may end on another feature, and three traps in a row could close the river.
    fn admits(&self, new: Feature) -> bool {
        let clashes = |old: &Feature| {
            old.column == new.column || old.destination() == new.column || new.destination() == old.column
        };
        let trap_on =
            |column| if column == new.column { Some(new) } else { self.at(column) }.is_some_and(Feature::is_trap);
        (START + 1..END).contains(&new.column)
            && (2..=8).contains(&new.push.unsigned_abs())
            && !self.0.iter().any(clashes)
            && !(new.column - 2..=new.column).any(|first| (first..first + 3).all(trap_on))
    }

    pub fn at(&self, column: Column) -> Option<Feature> {
        self.0.iter().copied().find(|feature| feature.column == column)
    }

    /// Where a boat comes to rest.
    pub fn sail(&self, from: Column, distance: i16) -> Column {
        let landing = landing(from, distance);
        self.at(landing).map_or(landing, Feature::destination)
    }
}

/// Where a boat touches the water, before any push.
pub fn landing(from: Column, distance: i16) -> Column {
    (from + distance).min(END)
}

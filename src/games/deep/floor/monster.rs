//! The monsters, and the cells that each of them threatens.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::terrain::Terrain;
use crate::rules::{Direction, Pos};

/// How far off an arrow hits, an archer's or the hero's.
pub const BOW_RANGE: RangeInclusive<u16> = 2..=4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Biter,
    Archer,
    Guard,
    Ram,
    Bomber,
    /// What a bomber throws. It acts in its turn as a monster does, but cannot be killed.
    Bomb,
}

impl Kind {
    /// In the order in which they are met.
    pub const LIVING: [Self; 5] = [Self::Biter, Self::Archer, Self::Guard, Self::Ram, Self::Bomber];

    pub fn name(self) -> &'static str {
        ["biter", "archer", "guard", "ram", "bomber", "bomb"][self as usize]
    }

    pub fn glyph(self) -> char {
        ['b', 'a', 'g', 'r', 'x', '*'][self as usize]
    }

    pub fn first_floor(self) -> u8 {
        [1, 2, 3, 5, 7, 7][self as usize]
    }

    /// All that a player has to know of it.
    pub fn in_a_line(self) -> &'static str {
        match self {
            Self::Biter => "A biter walks up and bites. Step beside it before it gets beside you.",
            Self::Archer => "An archer hits 2 to 4 cells along a line, but not the cell beside it.",
            Self::Guard => "A guard bites. Its shield faces its last step, and stops sword and arrow.",
            Self::Ram => "A ram takes aim, then charges. It tramples monsters, and falls into holes.",
            Self::Bomber => "A bomber keeps its distance, and throws a bomb beside you.",
            Self::Bomb => "After your move, the bomb blasts the 8 cells around it, monsters too.",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Monster {
    /// Its own for as long as the floor lasts.
    #[serde(skip)]
    pub id: u8,
    pub kind: Kind,
    pub at: Pos,
    /// Where a guard holds its shield, and where a ram is about to charge. The others have none.
    pub facing: Option<Direction>,
    /// One that has come in late pays nothing.
    pub pays: bool,
    /// It loses this turn. No monster is stunned between turns.
    #[serde(skip)]
    pub is_stunned: bool,
}

impl Default for Monster {
    fn default() -> Self {
        Self { id: 0, kind: Kind::Biter, at: Pos(0, 0), facing: None, pays: true, is_stunned: false }
    }
}

impl Monster {
    /// The marks on the board and the hurts both come from here, so they cannot disagree.
    pub fn threatens(&self, terrain: &Terrain, cell: Pos) -> bool {
        match self.kind {
            Kind::Biter | Kind::Guard => self.at.manhattan(cell) == 1,
            Kind::Bomber => false,
            Kind::Archer => {
                let is_in_sight = |way| terrain.line(self.at, way).any(|at| at == cell);
                BOW_RANGE.contains(&self.at.manhattan(cell)) && self.at.way_to(cell).is_some_and(is_in_sight)
            }
            Kind::Ram => self.facing.is_some_and(|way| terrain.lane(self.at, way).any(|at| at == cell)),
            Kind::Bomb => self.at.0.abs_diff(cell.0).max(self.at.1.abs_diff(cell.1)) == 1,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.kind != Kind::Bomb
    }

    /// Against a sword or an arrow from that place.
    pub fn is_shielded_from(&self, from: Pos) -> bool {
        self.kind == Kind::Guard && self.at.way_to(from) == self.facing
    }
}

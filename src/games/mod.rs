//! The registry. A new game is one folder, declared here, and one line in the catalog.

mod boat_race;
#[cfg(test)]
mod conformance;
mod dungeon;
mod memory;

use crate::game::{Catalog, Erased};

/// In menu order. The first game's default variant is the one in TopScore.txt.
pub const CATALOG: Catalog = Catalog(&[
    Erased::<boat_race::BoatRace>::GAME, //
    Erased::<memory::Memory>::GAME,
    Erased::<dungeon::Dungeon>::GAME,
]);

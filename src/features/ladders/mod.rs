//! Ladders: alone at a variant whose deals have a difficulty, a player goes a step up for each one solved, and a step
//! down for each one lost.

mod sql;

use crate::features::feature::Feature;

pub fn feature() -> Feature {
    Feature { sql: &sql::Hooks, ..Feature::default() }
}

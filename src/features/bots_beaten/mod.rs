//! The bots that each player has beaten.

mod commands;
mod sql;

use crate::features::feature::Feature;

pub fn feature() -> Feature {
    Feature { sql: &sql::Hooks, session: &commands::Hooks, ..Feature::default() }
}

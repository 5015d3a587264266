//! Leaderboards, and the Top 5.

mod model;
mod ranking;
mod resets;
mod sql;
#[cfg(test)]
mod tests;

pub use model::{Best, Board, Filter, Score, TOP_FIVE};
pub use ranking::{best, merit, top};
pub use resets::{Counts, Scope};
pub use sql::Tables;

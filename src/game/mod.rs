//! The contract between the arcade and its games, and the journal of a match.

mod about;
mod catalog;
mod chance;
mod contract;
mod erased;
mod grid;
mod journal;
mod progress;
mod record;
mod scene;
mod seat;
mod trail;

pub use about::{About, Level, Unit, Variant};
pub use catalog::{Catalog, Discipline};
#[cfg(test)]
pub use chance::test_seed;
pub use chance::{Chance, Seed};
pub use contract::{Bot, Game, Outcome, Recap, Rules, Standing, Start, bad_move, not_your_turn};
#[cfg(test)]
pub use erased::AnyRules;
pub use erased::{AnyBot, AnyGame, Erased, ViewJson, read_view};
pub use grid::{Direction, Grid, Pos};
pub use journal::{Entry, Hash, Header, MatchResult, Reason};
pub use progress::Progress;
pub use record::Record;
pub use scene::Scene;
pub use seat::Seat;
pub use trail::{Ghost, Square, Trace, Trail};

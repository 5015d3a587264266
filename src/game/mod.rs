//! The contract between the arcade and its games, and the words that they share.

mod catalog;
mod chance;
mod contract;
mod erased;
mod grid;
mod journal;
mod record;
mod scene;
mod seat;

pub use catalog::{About, Catalog, Discipline, Level, Unit, Variant};
pub use chance::{Chance, Seed};
pub use contract::{Bot, Game, Outcome, Rules, Screen, Standing, bad_move, not_your_turn};
pub use erased::{AnyBot, AnyGame, AnyScreen, Erased, ViewJson};
pub use grid::{Direction, Grid, Pos};
pub use journal::{Entry, Hash, Header, MatchResult, Progress, Reason};
pub use record::Record;
pub use scene::{Response, Scene};
pub use seat::Seat;

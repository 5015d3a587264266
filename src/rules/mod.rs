//! The contract between the arcade and its games, and the journal of a match.

mod about;
mod catalog;
mod chance;
mod contract;
mod course;
mod difficulty;
mod erased;
mod grid;
mod journal;
mod progress;
mod record;
mod review;
mod scene;
mod seat;
mod trail;

pub use about::{About, AboutVariant, Level, Unit, WayOn};
pub use catalog::{Catalog, Variant};
#[cfg(test)]
pub use chance::test_seed;
pub use chance::{Chance, Seed};
pub use contract::{
    Bot, Game, Guidance, Lesson, Lessons, Outcome, Recap, Reviewer, Rules, Standing, Start, Step, Steps, bad_move,
    not_your_turn,
};
pub use course::Course;
pub use difficulty::Difficulty;
pub use erased::{AnyBot, AnyGame, AnyView, Erased};
#[cfg(test)]
pub use erased::{AnyLesson, AnyRules, Study};
pub use grid::{Direction, Grid, Pos};
pub use journal::{Entry, Hash, Header, MatchResult, Reason};
pub use progress::{Progress, review};
pub use record::Record;
pub use review::{Appraisal, Graph, Measure, Note, Review};
pub use scene::{Marks, Scene};
pub use seat::Seat;
pub use trail::{Ghost, Headway, Square, Trace, Trail};

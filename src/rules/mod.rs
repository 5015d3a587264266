//! The contract between the arcade and its games, and the journal of a match.

mod about;
mod catalog;
mod chance;
mod contract;
mod difficulty;
mod erased;
mod feat;
mod grid;
mod journal;
mod learning;
mod progress;
mod record;
mod scene;
mod seat;
mod trail;

pub use about::{About, AboutVariant, Level, Unit, WayOn};
pub use catalog::{Catalog, Variant};
pub use chance::{Chance, Seed};
pub use contract::{
    Bot, Game, Guidance, Lesson, Lessons, Outcome, Recap, Reviewer, Rules, Standing, Start, Step, Steps, Words,
    bad_move, not_your_turn,
};
pub use difficulty::Difficulty;
pub use erased::{AnyBot, AnyGame, AnyLesson, AnyRules, AnyView, Erased, Study};
pub use feat::{Condition, Feat, Feats};
pub use grid::{Direction, Grid, Pos};
pub use journal::{Entry, Hash, Header, MatchResult, Reason};
pub use learning::course::Course;
pub use learning::review::{Appraisal, Graph, Measure, Medal, Note, Race, Review};
pub use progress::{Progress, review};
pub use record::Record;
pub use scene::{Marks, Scene};
pub use seat::Seat;
pub use trail::{Ghost, Headway, Square, Trace, Trail};

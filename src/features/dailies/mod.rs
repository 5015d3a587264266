//! Dailies: one deal a day at each game, the same for everyone, with one attempt each.

mod model;
mod sql;

pub use model::{Attempt, Dailies, Daily, DailyRun, Streak};
pub use sql::{Tables, dailies};

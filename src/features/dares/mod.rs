//! Dares: one deal for two people, who play it at different times.

mod ending;
mod finding;
mod model;
mod sql;

pub use finding::{has_room, waiting_for};
pub use model::{Aim, Dare, DareRun, DareStatus, RunResult};
pub use sql::Tables;

//! The feed: what has happened at the arcade, for the host's own tools and, but for reports, for anyone on the web.

mod atom;
mod model;
mod orders;
mod sql;

pub use model::{Event, Kind, OTHER, PLAYER, TIME};
pub use orders::{EventsQuestion, obey};
pub use sql::{tell, withdraw};

use crate::features::feature::Feature;

pub fn feature() -> Feature {
    Feature { sql: &sql::Hooks, web: &atom::Hooks, ..Feature::default() }
}

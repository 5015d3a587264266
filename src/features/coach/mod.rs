//! The coach: reviews of matches, a player's form, and lessons.

mod model;
mod sql;

pub use model::Form;

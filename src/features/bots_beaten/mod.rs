//! The bots that each player has beaten.

mod sql;

pub use sql::{Tables, levels};

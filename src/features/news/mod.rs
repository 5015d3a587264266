//! News: what has happened to a player, perhaps while they were away.

mod model;
mod sql;

pub use model::{Happening, News};
pub use sql::{Item, Tables, of_player, tell, withdraw};

//! Ratings: how strong each player is at each game.

mod model;
mod sql;

pub use model::{Rated, Rating};
pub use sql::{RatedSeat, Tables, how_many, of_player, update};

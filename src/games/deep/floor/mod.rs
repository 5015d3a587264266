//! One floor as it is fought. None of it needs the seed, so bots, the solver and the screen try moves out with the very
//! rules that judge them.

mod action;
mod board;
mod hero;
mod heros_turn;
mod monster;
mod monsters_turn;
mod search;
mod state;
mod terrain;
mod turn;

pub use action::Action;
pub use board::{ARRIVALS_FROM, Board, CASE, FLOOD_FROM, HERO};
pub use hero::{Hero, Relic};
pub use monster::{Kind, Monster};
pub use search::{LONGEST_SOLUTION, Solutions, solve, way_out};
pub use state::{Event, Floor};
pub use terrain::{Distances, MOST_COLUMNS, MOST_ROWS};

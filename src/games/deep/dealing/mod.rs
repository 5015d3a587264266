//! What is dealt before the first move: the floors of a descent, or a riddle's room.

mod floors;
mod riddles;
mod setup;
mod sketch;

pub use floors::deal_descent;
pub use riddles::deal_riddle;
pub use setup::{Deal, FLOORS, Level, Setup};

//! The game on the full screen.

pub mod art;
pub mod boats;
pub mod close_up;
pub mod course;
pub mod fleet;
pub mod legend;
pub mod overview;
pub mod panel;
pub mod poster;
pub mod scenery;
pub mod screen;

//! The game on the full screen.

pub mod art;
pub mod course;
pub mod fleet;
pub mod legend;
pub mod panel;
pub mod poster;
pub mod scenery;
pub mod screen;

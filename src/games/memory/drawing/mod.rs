//! The game on the full screen.

pub mod art;
pub mod layout;
pub mod legend;
pub mod panel;
pub mod poster;
pub mod screen;

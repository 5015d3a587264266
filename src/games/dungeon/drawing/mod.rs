//! The game on the full screen.

pub mod art;
pub mod controls;
pub mod ghost;
pub mod legend;
pub mod level;
pub mod log;
pub mod miniature;
pub mod motion;
pub mod panel;
pub mod poster;
pub mod screen;

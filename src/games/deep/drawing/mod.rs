//! The game on the full screen.

mod art;
mod commentary;
mod controls;
mod figures;
mod ground;
pub mod legend;
mod motion;
mod panel;
pub mod poster;
mod previews;
pub mod screen;
mod stairs;

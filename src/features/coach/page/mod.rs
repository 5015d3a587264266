//! Reviews and lessons on the full screen.

pub mod graph;
pub mod lessons;
pub mod panel;
mod position;
pub mod review;

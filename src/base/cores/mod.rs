//! Sharing the cores: what each connection has used, whose work goes next, and how much animation there is time for.

pub mod meter;
mod pace;
mod turns;
mod usage;

pub use pace::Pace;
pub use turns::{Turns, spare};

//! Sharing the cores: what each connection has used, whose work goes next, and how much animation there is time for.

mod apart;
pub mod meter;
mod pace;
mod stopwatch;
mod turns;
mod usage;

pub use apart::apart;
pub use pace::Pace;
pub use turns::{Turns, spare};

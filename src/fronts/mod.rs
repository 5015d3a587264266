//! The fronts turn what people type into acts, and word or draw the answers. `serve` picks one for each session.

mod command;
pub mod host;
pub mod line;
mod parse;
mod prompt;
pub mod screen;
mod serve;
pub mod shared;
pub mod web;

pub use command::{Command, Given, Interaction, Task, Words};
#[cfg(test)]
pub use parse::Invocation;
pub use serve::{Fronts, Opening, serve};

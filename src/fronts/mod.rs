//! How a session is shown. Each front turns input into commands, and draws or words what it is told.

pub mod line;
pub mod screen;

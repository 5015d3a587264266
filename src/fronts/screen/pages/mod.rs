//! The core's pages. None does I/O: each turns a key into an `Action`, and draws what it is told.

pub mod history;
pub mod keys;
pub mod lists;
pub mod replay;
pub mod rules;
pub mod settings;
pub mod setup;
pub mod table;
pub mod waiting;
pub mod welcome;

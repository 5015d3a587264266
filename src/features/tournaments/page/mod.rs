//! Tournaments on the full screen.

pub mod entrant;
pub mod list;
pub mod projector;
pub mod table;

//! The ways into a match.

pub mod enter;
pub mod entrance;
pub mod plan;
pub mod resuming;
pub mod room;
pub mod seating;

//! Tournaments while they are open.

pub mod arena;
pub mod director;
pub mod pairing;
pub mod seating;
pub mod tallies;

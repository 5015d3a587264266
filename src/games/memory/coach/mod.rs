//! Teaching the game, and judging a finished match.

pub mod lessons;
pub mod review;

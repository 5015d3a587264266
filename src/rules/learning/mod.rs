//! Getting better at a game: lessons before it, and a review afterwards.

pub mod course;
pub mod review;

//! Keeping the parties going: the directory finds one, and its director runs it round by round.

mod director;
pub mod directory;
mod round;

//! Matches in the database.

pub mod beginning;
pub mod deals;
pub mod history;
pub mod journal;
pub mod loading;
pub mod pruning;
pub mod turnout;

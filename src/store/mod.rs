//! Everything that is kept: SQLite, and the TopScore.txt mirror. Each method of `Store` is one whole transaction.

mod agenda;
mod audit;
mod beginning;
mod checkpoint;
mod chores;
mod closing;
mod daily;
mod dares;
mod daring;
mod database;
mod deals;
mod disk;
mod erasing;
mod error;
mod form;
mod handle;
mod history;
mod journal;
mod keys;
mod loading;
mod mirror;
mod moderation;
mod names;
mod news;
mod opening;
mod players;
mod pruning;
mod ratings;
mod resets;
mod scores;
mod sql;
#[cfg(test)]
mod tests;
mod tournaments;
mod upkeep;
mod writer;

pub use audit::Act;
pub use beginning::{Begun, NewMatch, Rival};
pub use database::{DATABASE_FILE, check_copy, copy_database, side_file};
pub use erasing::ERASED_NAME;
pub use handle::Store;
pub use journal::Commit;
pub use mirror::MIRROR_FILE;
pub use players::Applicant;
pub use resets::{Counts, Scope};

//! Everything that is kept: SQLite, and the TopScore.txt mirror. Each method of `Store` is one whole transaction.

mod audit;
mod beginning;
mod daily;
mod database;
mod disk;
mod error;
mod handle;
mod history;
mod journal;
mod keys;
mod loading;
mod mirror;
mod moderation;
mod names;
mod opening;
mod players;
mod ratings;
mod scores;
mod sql;
#[cfg(test)]
mod tests;
mod upkeep;
mod writer;

pub use audit::Act;
pub use beginning::{Begun, NewMatch, Rival};
pub use database::{DATABASE_FILE, check_copy, copy_database};
pub use handle::Store;
pub use journal::Commit;
pub use mirror::MIRROR_FILE;
pub use moderation::ERASED_NAME;
pub use players::Applicant;
pub use scores::{Counts, Scope};

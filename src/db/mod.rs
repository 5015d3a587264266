//! SQLite: the one writer, the readers beside it, migrations and long chores. It knows no table of a feature.

mod checkpoint;
mod chores;
mod database;
mod disk;
mod handle;
mod hooks;
mod mirror;
mod names;
mod opening;
mod sanctions;
mod sql;
mod writer;

pub use database::{DATABASE_FILE, check_copy, copy_database, side_file};
pub use handle::{ChoreStep, Db, Store, step};
pub use hooks::{Dealing, Pruning, Removal, SqlHooks, StoredFormat};
pub use mirror::MIRROR_FILE;
#[cfg(test)]
pub use opening::assert_indexed;
pub use sql::{Json, Named, Sql};
pub use writer::Weight;

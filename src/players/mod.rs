//! What is stored about players: their names and keys, whom they ignore, and what hosts have done to them.

mod accounts;
mod audit;
mod bans;
mod erasing;
mod ignoring;
mod keys;
mod linking;
mod names;
mod programs;
mod renaming;
mod results;
mod tidying;

pub use accounts::{SignUp, account, add_companion, keep_guest, store_player};
pub use audit::Act;
pub use bans::{is_banned, is_hidden};
pub use erasing::ERASED_NAME;
pub use ignoring::{ignores, set_ignored};
pub use keys::{LinkedKey, key_owner};
pub use names::is_expected;
pub use programs::{is_program, make_program};
pub use results::{Listed, Results, results_of};

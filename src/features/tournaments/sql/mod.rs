//! Tournaments and their entrants. Standings are not stored: they are worked out from the matches.

mod entrants;
mod holding;
mod hooks;
mod matches;
mod reading;

pub use entrants::{enter, entered_by, is_entrant, remove};
pub use holding::{Closing, cancel, close, create, tell_places};
pub use hooks::Hooks;
pub use matches::{count_as_it_stands, matches_of, read_standings, tournament_of};
pub use reading::{get, list, open_ones, to_direct};

//! Arena tournaments: entrants are paired again and again until the time is up.

mod model;
pub mod pairing;
mod sql;
mod standings;

pub use model::{ArenaMatch, Stage, Tournament, TournamentId};
pub use pairing::Seeker;
pub use sql::{Tables, open};
pub use standings::{Placing, Standings, Tally};

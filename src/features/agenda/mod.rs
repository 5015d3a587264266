//! All that the lobby has to say to one player.

mod model;
mod profile;
mod sql;

pub use model::{Agenda, Habit};
pub use profile::Profile;

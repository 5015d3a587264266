//! The one list of features, and the commands and the home page that are made from it.

mod commands;
mod home;
mod list;
mod moderators;
mod orders;
#[cfg(test)]
mod tests;
mod wiring;

pub use crate::features::feed::EventsQuestion;
pub use orders::{Order, Request, carry_out, reload_on_signal};
pub use wiring::{fronts, session_hooks, sql_hooks};

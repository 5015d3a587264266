//! Line mode: plain sentences for people and screen readers, or JSON for programs. It sends no escape bytes.

mod arena;
mod console;
mod deals;
mod editor;
mod events;
mod follow;
mod lessons;
mod listener;
mod printout;
mod prompt;
mod reports;
mod reviews;
mod stop;
pub mod tournaments;

pub use console::{Console, Pty};
pub use printout::{Printout, listing};
pub use prompt::{fail, run, take_over};
pub use reports::{leaderboard, profile};

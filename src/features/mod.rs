//! The features. Each is built on the core, which does not know it.

pub mod agenda;
pub mod boards;
pub mod bots_beaten;
pub mod coach;
pub mod dailies;
pub mod dares;
pub mod list;
pub mod moderation;
pub mod news;
pub mod ratings;
pub mod tournaments;

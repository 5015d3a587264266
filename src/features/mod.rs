//! The features. Each is built on the core, which does not know it.

pub mod boards;
pub mod bots_beaten;
pub mod cabinet;
pub mod coach;
pub mod dailies;
pub mod dares;
mod feature;
pub mod feed;
pub mod ladders;
pub mod moderation;
pub mod news;
pub mod parties;
pub mod ratings;
pub mod tournaments;

pub use feature::Feature;

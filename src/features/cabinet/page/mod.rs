//! The cabinet on the full screen, where it is a player's profile.

mod art;
pub mod cabinet;
mod honours;
mod shelves;

//! The home page, on which the features meet.

pub mod agenda;
pub mod best_thing;
pub mod feed;
mod friends;
pub mod layout;
pub mod page;

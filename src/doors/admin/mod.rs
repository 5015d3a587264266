//! The host's door. Commands go through a private socket when the server runs, and take the lock when it does not.

mod archive;
mod backup;
mod client;
mod csv;
mod leaderboards;
mod listings;
mod moderation;
mod moderators;
pub mod monitor;
mod operator;
mod orders;
mod players;
mod reload;
mod request;
mod restore;
mod restored_settings;
mod socket;
mod tournaments;

pub use backup::backup;
pub use client::Client;
pub use moderators::desk;
pub use operator::{Backend, Launch};
pub use orders::reload_on_signal;
pub use request::Request;
pub use restore::restore;
pub use socket::listen;

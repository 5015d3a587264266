//! The host's door. Commands go through a private socket when the server runs, and take the lock when it does not.

mod archive;
mod backup;
mod client;
pub mod monitor;
mod restore;
mod restored_settings;
mod socket;

pub use backup::backup;
pub use client::Client;
pub use restore::restore;
pub use socket::listen;

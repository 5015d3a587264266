//! The host's door. Commands go through a private socket when the server runs, and take the lock when it does not.

pub mod backup;
mod client;
mod leaderboards;
mod listings;
mod moderation;
pub mod monitor;
mod operator;
mod orders;
mod request;
mod restore;
mod socket;

pub use client::Client;
pub use operator::Backend;
pub use request::Request;
pub use restore::restore;
pub use socket::listen;

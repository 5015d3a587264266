//! Operator commands. They go through a private socket when the server runs, and take the lock when it does not.

pub mod backup;
mod client;
mod orders;
mod request;
mod socket;

pub use client::{Client, confirm};
pub use orders::Office;
pub use request::Request;
pub use socket::listen;

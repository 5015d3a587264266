//! The front door: SSH connections, their logins, and each channel's bytes.

mod channel;
mod connection;
mod handler;
mod host_key;
mod proxy;
mod server;
mod unreadable_keys;

pub use connection::spawn;
pub use host_key::{HOST_KEY_FILE, HostKey};
pub use server::Server;

//! The players' door: the accept loop and its limits, authentication, and each channel's bytes.

mod backlog;
mod channel;
mod connection;
mod gate;
mod handler;
mod host_key;
mod listener;
mod proxy;
mod server;
mod unreadable_keys;

pub use host_key::{HOST_KEY_FILE, HostKey};
pub use listener::{accept, bind_all};
pub use server::Server;

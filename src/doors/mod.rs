//! How bytes arrive, and who may come in: players by SSH or the web, and the host by a socket.

#[cfg(not(test))]
pub mod admin;
pub mod shared;
#[cfg(not(test))]
pub mod ssh;
#[cfg(not(test))]
pub mod web;

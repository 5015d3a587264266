//! How bytes arrive, and who may come in: players by SSH or the web, and the host by a socket.

pub mod admin;
pub mod shared;
pub mod ssh;
pub mod web;

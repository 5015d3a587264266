//! How bytes arrive, and who may come in: players by SSH, and the host by a socket.

pub mod admin;
pub mod ssh;

//! The second door: HTTP for links and their pictures, and WebSockets to the same two fronts as SSH has.

mod asker;
mod cache;
mod connection;
mod cookie;
mod members;
mod outlet;
mod responses;
mod routes;
mod server;
mod socket;

pub use connection::spawn;
pub use server::Server;

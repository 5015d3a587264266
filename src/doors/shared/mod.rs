//! What the players' two doors have in common: one gate, one count of connections, and one set of bans.

mod accept;
mod backlog;
mod doors;
mod gate;
mod listener;

pub use accept::patiently;
pub use backlog::Backlog;
pub use doors::Doors;
pub use gate::{Door, Pass};
pub use listener::{accept, bind_all};

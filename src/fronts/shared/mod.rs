//! What the line and the full screen have in common: the wire to the client, and some sentences.

mod inbox;
pub mod sentences;
pub mod verdict;
mod wire;

pub use inbox::{Inbox, Input};
pub use verdict::{Mood, Verdict};
pub use wire::{Gone, Outlet, Stream, Wire, Write};

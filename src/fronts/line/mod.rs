//! Line mode: plain sentences for people and screen readers, or JSON for programs. It sends no escape bytes.

mod console;
mod editor;
mod events;
pub mod follow;
mod hooks;
mod listener;
mod printout;
pub mod reports;
mod stop;

pub use console::{Console, Pty, too_long};
pub use editor::MAX_LINE_BYTES;
pub use events::Output;
pub use hooks::{LineHooks, Remark, WayToPlay};
pub use listener::{Heard, Listener, first_word};
pub use printout::{Printout, listing};
pub use stop::Stop;

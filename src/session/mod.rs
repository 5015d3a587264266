//! What a player can do, whichever front they do it through.

mod arcade;
pub mod changes;
mod deals;
mod entering;
mod erasure;
mod handle;
mod hooks;
mod limits;
mod place;
mod profile;
pub mod questions;
mod sharing;
mod visitor;

pub use arcade::{Arcade, Exclusive, full};
pub use changes::{MAX_CHAT_CHARS, key_linked};
pub use deals::{check_unsealed, close_overdue, close_overdue_if_quick, deal};
pub use entering::enter::begin_run;
pub use entering::entrance::{Entrance, Opponent, WayIn};
pub use entering::plan::unknown_invite;
pub use entering::room::{Chat, Rivals, Room, RoomEvent};
pub use entering::seating::Entered;
pub use erasure::erase;
pub use handle::Session;
pub use hooks::{Pending, Rejoined, Returning, SessionHooks};
pub use limits::Allowance;
pub use place::Hearer;
pub use profile::{Profile, Section, Subject};
pub use questions::{History, Live, Who, Whoami};
pub use visitor::{Event, Visitor, taken_over};

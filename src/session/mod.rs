//! What a player can do, whichever front they do it through.

mod arcade;
mod arena;
mod boards;
mod changes;
mod coaching;
mod command;
mod deals;
mod director;
mod entering;
mod erasure;
mod following;
mod house;
mod inbox;
mod limits;
mod parse;
mod place;
mod plan;
mod presence;
mod queries;
mod report;
mod resuming;
mod seating;
#[cfg(test)]
mod tests;
pub mod tidings;
pub mod tournaments;
pub mod verdict;
mod visitor;
mod wire;
pub mod words;

pub use arcade::{Arcade, Exclusive, full};
pub use boards::BoardWords;
pub use changes::{MAX_CHAT_CHARS, key_linked};
pub use command::{Change, Command, Entrance, Opponent, Query, Whom};
pub use deals::{close_overdue, spread_news};
pub use director::direct;
pub use erasure::erase;
pub use following::Role;
pub use house::House;
pub use inbox::{Inbox, Input};
pub use parse::{COMMANDS, Invocation, MAX_LINE_BYTES, too_long};
pub use place::Hearer;
pub use report::{Leaderboard, Report, Reviewed};
pub use visitor::{Awaited, Event, Visitor};
pub use wire::{Gone, Outlet, Wire};

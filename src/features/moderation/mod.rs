//! Moderation: kicks, mutes, bans and announcements.

mod orders;
mod sql;

pub use orders::{ModerationAct, obey};

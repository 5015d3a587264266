//! The lobby: who is here, and who waits for whom. It never waits for anyone.

mod bulletin;
mod departures;
mod handle;
mod heard;
mod links;
mod mailbox;
mod queue;
mod roster;
mod state;

pub use bulletin::{Bulletin, Waiter};
pub use handle::Lobby;
pub use links::LINK_LIFE;
pub use mailbox::{Challenge, Mailbox, Notice, Notification};
pub use queue::{INVITE_LIFE, QueueKey, Ticket, Wait, WaitFor};
pub use roster::{Activity, Front, OnlinePlayer, Probe, RosterEntry, SessionId};

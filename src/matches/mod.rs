//! Matches in play: the referee's plain code, the task around it, and the handles that sessions hold.

mod audience;
mod bot;
mod directory;
mod ghost_run;
mod live;
mod play;
mod referee;
mod replay;
#[cfg(test)]
mod simulation;
mod snapshot;
mod sql;
mod table;
mod task;
#[cfg(test)]
mod tests;

pub use directory::Matches;
pub use live::LiveList;
pub use referee::Countdown;
pub use replay::{Replay, unplayable};
pub use snapshot::{Series, Snapshot};
pub use sql::beginning::{Begun, NewMatch, SecondSeat};
pub use sql::deals::{self, IS_SEALED};
pub use sql::history::played;
pub use sql::loading::{Summary, held_match, load};
pub use sql::turnout::{Newcomer, Totals, Turnout, turnout};
pub use table::{Table, Update, only_watching};

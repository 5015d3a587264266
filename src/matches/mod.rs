//! Matches in play: the referee's plain code, the task around it, and the handles that sessions hold.

mod audience;
mod play;
mod referee;
mod replay;
#[cfg(test)]
mod simulation;
mod snapshot;
mod table;
mod task;

use std::sync::Arc;

pub use referee::Countdown;
pub use replay::Replay;
pub use snapshot::{ChatLine, Series, Snapshot, State};
pub use table::{Handle, Request, Table, Update};
pub use task::{open, start};
use tokio::sync::mpsc;

use crate::code::MatchId;
use crate::config::Config;
use crate::refusal::Refusal;
use crate::store::{Fixture, Store};

/// What a match tells whoever keeps the list of them.
pub enum Report {
    Live(Arc<Fixture>),
    Ended(MatchId),
    /// Its task is gone: the match is over, or waits in the store for its player.
    Closed(MatchId),
}

/// What every match needs.
#[derive(Clone)]
pub struct Venue {
    pub store: Arc<Store>,
    pub config: Arc<Config>,
    pub reports: mpsc::Sender<Report>,
}

fn unplayable(id: &MatchId, cause: &str) -> Refusal {
    Refusal::new("damaged_match", format!("Match {id} cannot be replayed: {cause}."))
}

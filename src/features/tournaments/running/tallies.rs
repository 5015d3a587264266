//! Each tournament's results are folded once, whoever asks for its standings and however often.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::base::refusal::Result;
use crate::base::sync::{lock, push_bounded};
use crate::features::tournaments::model::TournamentId;
use crate::features::tournaments::sql;
use crate::features::tournaments::standings::{Standings, Tally};
use crate::session::Arcade;

/// More than can be open at once. A finished one that has dropped out is folded again.
const KEPT: usize = 32;

/// The one that was asked for last is at the back.
#[derive(Default)]
struct Tallies(Mutex<VecDeque<(TournamentId, Arc<Tally>)>>);

/// As they are stored now. Only the results that nobody has asked for yet are read.
pub async fn standings(arcade: &Arcade, id: TournamentId) -> Result<Standings> {
    let tallies = arcade.state(Tallies::default);
    let known = lock(&tallies.0).iter().find(|(kept, _)| *kept == id).map(|(_, tally)| tally.clone());
    let (standings, tally) = sql::read_standings(&arcade.store, id.clone(), known.unwrap_or_default()).await?;
    let mut tallies = lock(&tallies.0);
    tallies.retain(|(kept, _)| *kept != id);
    push_bounded(&mut tallies, (id, tally), KEPT);
    Ok(standings)
}

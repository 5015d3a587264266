//! A bot in its seat: when it moves, and thinking where that holds nobody up.

use std::sync::Arc;
use std::time::Instant;

use super::snapshot::State;
use crate::base::metrics::METRICS;
use crate::base::refusal::{Refusal, Result};
use crate::model::{Fixture, Side};
use crate::rules::{AnyBot, Chance, Seat};

pub struct SeatedBot {
    pub seat: Seat,
    pub mind: Box<dyn AnyBot>,
    pub moves_at: Option<Instant>,
}

impl SeatedBot {
    pub fn all_of(fixture: &Fixture) -> Vec<Self> {
        let bot_in = |seat: Seat| match fixture.seats[seat] {
            Side::Bot(level) => Some(Self { seat, mind: fixture.variant.game.bot(level, seat), moves_at: None }),
            Side::Player(_) => None,
        };
        Seat::all(fixture.seats.len()).filter_map(bot_in).collect()
    }

    /// Returns the bot with its move. A search must not hold up a worker that serves people, so it has a thread.
    pub async fn think(mut self, state: Arc<State>, mut chance: Chance) -> Result<(Self, String)> {
        let search = move || {
            let started = Instant::now();
            let choice = self.mind.choose(state.view(Some(self.seat)), &mut chance);
            METRICS.bot_seconds.observe(started.elapsed().as_secs_f64());
            (Self { moves_at: None, ..self }, choice.unwrap_or_default())
        };
        match tokio::task::spawn_blocking(search).await {
            Ok(thought) => Ok(thought),
            Err(error) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
            Err(_) => Err(Refusal::shutting_down()),
        }
    }
}

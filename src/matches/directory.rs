//! The matches that have a task, and everything that can be asked of one without a seat at it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use futures_util::FutureExt;
use tokio::sync::{oneshot, watch};
use tracing::Instrument;

use super::live::LiveList;
use super::play::Services;
use super::snapshot::Series;
use super::table::{Handle, Message, Reply, Table};
use super::task::{Source, Task};
use crate::base::clock::Clock;
use crate::base::cores::Pace;
use crate::base::refusal::{Code, Result, refuse};
use crate::base::sync::lock;
use crate::db::Store;
use crate::house::House;
use crate::model::{MatchId, PlayerId, StoredMatch};

/// A match may be putting itself away just as it is asked for, and is then opened again.
const ATTEMPTS: usize = 3;

type Running = HashMap<MatchId, Handle>;

#[derive(Clone)]
pub struct Matches {
    services: Services,
    running: Arc<Mutex<Running>>,
}

impl Matches {
    pub fn new(store: Arc<Store>, house: watch::Receiver<Arc<House>>, clock: Clock, pace: Arc<Pace>) -> Self {
        Self { services: Services { store, house, clock, pace, live: Arc::default() }, running: Arc::default() }
    }

    pub fn live(&self) -> &Arc<LiveList> {
        &self.services.live
    }

    /// Runs a match that has just been stored. Its players' tables are made at once, so that each sees its first state.
    pub async fn start(&self, stored: StoredMatch, series: Series) -> Vec<(PlayerId, Table)> {
        let id = stored.fixture.id.clone();
        let (game, variant) = stored.fixture.variant.ids();
        let format = stored.fixture.format.name();
        span_of(&id)
            .in_scope(|| tracing::info!(game, variant, format, players = ?stored.fixture.names(), "match started"));
        let holders: Vec<_> = stored.fixture.holders().collect();
        {
            let mut running = lock(&self.running);
            if !running.contains_key(&id) {
                let (mut task, handle) = Task::new(self.services.clone(), id.clone(), series);
                let seated = holders.iter().filter_map(|&(seat, player)| Some((player, task.admit(seat)?))).collect();
                self.spawn(&mut running, task, handle, std::future::ready(Ok(stored)).boxed());
                return seated;
            }
        }
        // Another session of a player's has resumed it already.
        let mut seated = Vec::new();
        for (_, player) in holders {
            seated.extend(self.attach(&id, Some(player)).await.map(|table| (player, table)));
        }
        seated
    }

    /// Brings a match back from the store, so that its clocks run.
    pub fn recover(&self, id: &MatchId) {
        self.open(id);
    }

    /// Takes a player's seat, or with no player a spectator's place.
    pub async fn attach(&self, id: &MatchId, player: Option<PlayerId>) -> Result<Table> {
        self.ask(id, |reply| Message::Attach(player, reply)).await
    }

    /// Forfeits a player's seat for them. With no player, it ends a match that has waited too long.
    pub async fn abandon(&self, id: &MatchId, player: Option<PlayerId>) -> Result<()> {
        self.ask(id, |reply| Message::Abandon(player, reply)).await
    }

    /// Ends a run alone whose clock is kept by somebody else.
    pub async fn call_time(&self, id: &MatchId) -> Result<()> {
        self.ask(id, Message::CallTime).await
    }

    /// Ends the matches that made way for a new one, each for its player.
    pub async fn end_given_up(&self, given_up: Vec<(MatchId, PlayerId)>) {
        for (id, player) in given_up {
            // If the store fails now, upkeep ends that match later: it holds nobody any more.
            drop(self.abandon(&id, Some(player)).await);
        }
    }

    async fn ask<T>(&self, id: &MatchId, message: impl Fn(Reply<T>) -> Message) -> Result<T> {
        for _ in 0..ATTEMPTS {
            let (reply, answer) = oneshot::channel();
            drop(self.open(id).send(message(reply)).await);
            if let Ok(answer) = answer.await {
                return answer;
            }
        }
        refuse(Code::Busy, "The arcade is too busy just now. Try again.")
    }

    /// The match's task, started from the store if it has none. A match never has two.
    fn open(&self, id: &MatchId) -> Handle {
        let mut running = lock(&self.running);
        if let Some(handle) = running.get(id).filter(|handle| !handle.is_closed()) {
            return handle.clone();
        }
        let (task, handle) = Task::new(self.services.clone(), id.clone(), Series::default());
        let store = self.services.store.clone();
        let wanted = id.clone();
        self.spawn(&mut running, task, handle.clone(), async move { store.load_match(wanted).await }.boxed());
        handle
    }

    fn spawn(&self, running: &mut Running, task: Task, handle: Handle, source: Source) {
        let id = task.id.clone();
        running.insert(id.clone(), handle);
        let span = span_of(&id);
        let running = self.running.clone();
        let run = async move {
            task.run(source).await;
            let mut running = lock(&running);
            // Unless it has been opened again since.
            if running.get(&id).is_some_and(Handle::is_closed) {
                running.remove(&id);
            }
        };
        tokio::spawn(run.instrument(span));
    }
}

fn span_of(id: &MatchId) -> tracing::Span {
    tracing::info_span!(parent: None, "match", %id)
}

//! The lobby: who is here, who waits for whom, and which matches are live. It never waits for anyone.

mod bulletin;
mod directory;
mod pairing;
mod roster;
mod state;

use std::sync::Arc;

pub use bulletin::Bulletin;
pub use pairing::{INVITE_LIFE, Ticket, Wish};
pub use roster::{Member, Notice, Notices, Probe, SessionId};
pub use state::{Hall, LINK_LIFE, Sought};
use tokio::sync::{mpsc, oneshot, watch};

use crate::code::MatchId;
use crate::config::Config;
use crate::matches::{Request, Table, Venue};
use crate::player::PlayerId;
use crate::refusal::Refusal;
use crate::store::Store;

const QUEUE: usize = 1024;
/// A match may be putting itself away just as it is asked for, and is then opened again.
const ATTEMPTS: usize = 3;

type Errand = Box<dyn FnOnce(&mut Hall) + Send>;

#[derive(Clone)]
pub struct Lobby {
    errands: mpsc::Sender<Errand>,
    pub bulletin: watch::Receiver<Arc<Bulletin>>,
}

fn unavailable() -> Refusal {
    Refusal::new("busy", "The arcade is too busy just now. Try again.")
}

impl Lobby {
    pub fn start(store: Arc<Store>, config: Arc<Config>) -> Self {
        let (errands, errand_queue) = mpsc::channel(QUEUE);
        let (reports, report_queue) = mpsc::channel(QUEUE);
        let (hall, bulletin) = Hall::new(Venue { store, config, reports });
        tokio::spawn(hall.run(errand_queue, report_queue));
        Self { errands, bulletin }
    }

    /// Runs on the lobby's task, so it must be quick.
    pub async fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Hall) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.errands.send(Box::new(|hall| drop(reply.send(errand(hall))))).await.map_err(|_| unavailable())?;
        answer.await.map_err(|_| unavailable())
    }

    /// For `Drop`, which cannot wait.
    pub fn tell(&self, errand: impl FnOnce(&mut Hall) + Send + 'static) {
        if let Err(mpsc::error::TrySendError::Full(errand)) = self.errands.try_send(Box::new(errand)) {
            let errands = self.errands.clone();
            tokio::spawn(async move { drop(errands.send(errand).await) });
        }
    }

    pub async fn attach(&self, id: &MatchId, player: Option<PlayerId>) -> Result<Table, Refusal> {
        self.ask_match(id, |reply| Request::Attach(player, reply)).await
    }

    pub async fn abandon(&self, id: &MatchId, player: Option<PlayerId>) -> Result<(), Refusal> {
        self.ask_match(id, |reply| Request::Abandon(player, reply)).await
    }

    async fn ask_match<T>(
        &self,
        id: &MatchId,
        request: impl Fn(oneshot::Sender<Result<T, Refusal>>) -> Request,
    ) -> Result<T, Refusal> {
        for _ in 0..ATTEMPTS {
            let (reply, answer) = oneshot::channel();
            let (id, request) = (id.clone(), request(reply));
            self.ask(move |hall| drop(hall.directory.open(id).try_send(request))).await?;
            if let Ok(answer) = answer.await {
                return answer;
            }
        }
        Err(unavailable())
    }
}

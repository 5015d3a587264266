//! A session's hold on a match, as a player or a spectator.

use std::sync::Arc;

use tokio::sync::broadcast::error::{RecvError, TryRecvError};
use tokio::sync::{broadcast, mpsc, oneshot};

use super::snapshot::Snapshot;
use crate::base::refusal::{Code, Refusal, Result};
use crate::model::{ChatLine, PlayerId};
use crate::rules::Seat;

pub type Reply<T> = oneshot::Sender<Result<T>>;
pub type Handle = mpsc::Sender<Message>;

pub enum Message {
    Attach(Option<PlayerId>, Reply<Table>),
    Play(Seat, String, Reply<()>),
    Resign(Seat, Reply<()>),
    Abandon(Option<PlayerId>, Reply<()>),
    /// Ends a run alone, if it is not over.
    CallTime(Reply<()>),
    Say(Arc<ChatLine>),
    OfferRematch(Seat),
}

#[derive(Clone)]
pub enum Update {
    Snapshot(Arc<Snapshot>),
    Chat(Arc<ChatLine>),
    /// The store had failed, and takes moves again.
    Recovered,
    /// Nothing follows this. It is boxed because every match keeps room for many updates.
    Closed(Box<Refusal>),
}

/// Dropping it leaves the seat. The match watches the other end of `chair`, and a takeover replaces that end,
/// so a late goodbye from an old connection cannot unseat a new one.
pub struct Table {
    pub seat: Option<Seat>,
    pub(super) handle: Handle,
    pub(super) chair: Option<oneshot::Receiver<()>>,
    pub(super) first: Option<Update>,
    pub(super) updates: broadcast::Receiver<Update>,
}

fn taken_over() -> Refusal {
    Refusal::new(Code::TakenOver, "Your seat was taken over by another connection.")
}

pub fn only_watching() -> Refusal {
    Refusal::new(Code::Spectator, "Spectators can only watch.")
}

fn paused() -> Refusal {
    Refusal::new(Code::MatchPaused, "Nobody is playing this match now.")
}

impl Table {
    pub async fn next(&mut self) -> Update {
        if let Some(update) = self.try_next() {
            return update;
        }
        let unseated = async {
            match &mut self.chair {
                Some(chair) if !chair.is_terminated() => chair.await.is_ok(),
                _ => std::future::pending().await,
            }
        };
        tokio::select! {
            biased;
            update = self.updates.recv() => match update {
                Ok(update) => update,
                Err(RecvError::Lagged(_)) => self.skip_to_latest(),
                Err(RecvError::Closed) => Update::Closed(paused().into()),
            },
            true = unseated => Update::Closed(taken_over().into()),
        }
    }

    /// An update that is already here.
    fn try_next(&mut self) -> Option<Update> {
        if self.chair.as_mut().is_some_and(|chair| chair.try_recv().is_ok()) {
            return Some(Update::Closed(taken_over().into()));
        }
        self.first.take().or_else(|| match self.updates.try_recv() {
            Err(TryRecvError::Lagged(_)) => Some(self.skip_to_latest()),
            update => update.ok(),
        })
    }

    /// Chat is sent with no snapshot after it, so the latest snapshot is wanted, not the latest update.
    fn skip_to_latest(&mut self) -> Update {
        let mut latest = None;
        loop {
            match self.updates.try_recv() {
                Ok(Update::Chat(_) | Update::Recovered) if matches!(latest, Some(Update::Snapshot(_))) => {}
                Ok(update) => latest = Some(update),
                Err(TryRecvError::Lagged(_)) => {}
                Err(_) => return latest.unwrap_or(Update::Closed(paused().into())),
            }
        }
    }

    /// When this returns, the state after the move is waiting in `next`.
    pub async fn play(&self, text: &str) -> Result<()> {
        self.ask(|seat, reply| Message::Play(seat, text.into(), reply)).await
    }

    pub async fn resign(&self) -> Result<()> {
        self.ask(Message::Resign).await
    }

    pub async fn say(&self, line: ChatLine) -> Result<()> {
        self.tell(|_| Message::Say(line.into())).await
    }

    pub async fn offer_rematch(&self) -> Result<()> {
        self.tell(Message::OfferRematch).await
    }

    /// The seat, unless this is a spectator's place or another connection has taken it.
    pub fn own_seat(&self) -> Result<Seat> {
        let Some(seat) = self.seat else { return Err(only_watching()) };
        let is_taken = self.chair.as_ref().is_some_and(|chair| !chair.is_empty());
        if is_taken { Err(taken_over()) } else { Ok(seat) }
    }

    async fn tell(&self, message: impl FnOnce(Seat) -> Message) -> Result<()> {
        self.handle.send(message(self.own_seat()?)).await.map_err(|_| paused())
    }

    async fn ask(&self, message: impl FnOnce(Seat, Reply<()>) -> Message) -> Result<()> {
        let (reply, answer) = oneshot::channel();
        self.tell(|seat| message(seat, reply)).await?;
        answer.await.map_err(|_| paused())?
    }
}

//! A match's task from end to end: loading it, running it, and what happens if it cannot go on.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::mpsc;

use super::audience::Audience;
use super::play::{Match, Services};
use super::snapshot::Series;
use super::table::{Handle, Message, Table, Update};
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::model::{MatchId, StoredMatch};
use crate::rules::Seat;

/// Room for a crowd of spectators who arrive together.
const INBOX: usize = 1024;
/// A journal longer than this would hold up a worker.
const QUICK_TO_REPLAY: usize = 300;

pub type Source = BoxFuture<'static, Result<StoredMatch>>;

pub(super) struct Task {
    pub id: MatchId,
    services: Services,
    inbox: mpsc::Receiver<Message>,
    audience: Audience,
    series: Series,
}

impl Task {
    pub fn new(services: Services, id: MatchId, series: Series) -> (Self, Handle) {
        let (handle, inbox) = mpsc::channel(INBOX);
        (Self { id, services, inbox, audience: Audience::new(&handle), series }, handle)
    }

    pub fn admit(&mut self, seat: Seat) -> Option<Table> {
        self.audience.admit(Some(seat), None)
    }

    pub async fn run(self, source: Source) {
        let Self { id, services, mut inbox, audience, series } = self;
        let players = audience.players.clone();
        let life = async {
            let stored = source.await?;
            let ghosts_entries = stored.ghost.as_ref().map_or(0, |run| run.entries.len());
            let is_long = stored.entries.len() + ghosts_entries > QUICK_TO_REPLAY;
            let replay = || Match::new(services.clone(), stored, audience, series).map(Box::new);
            let mut live = if is_long { tokio::task::block_in_place(replay) } else { replay() }?;
            live.run(&mut inbox).await
        };
        let crashed = |_| refuse(Code::DamagedMatch, "Something went wrong in this match.");
        let ended = AssertUnwindSafe(life).catch_unwind().await.unwrap_or_else(crashed);
        inbox.close();
        let Err(mut refusal) = ended else { return };
        if refusal.code == Code::DamagedMatch {
            tracing::error!(cause = %refusal, "ABORTING a match that cannot go on; its journal is kept");
            match services.store.void_match(id).await {
                Err(failure) if failure.code == Code::StoreFailed => refusal = failure,
                _ => refusal.message += " It was aborted, with no result.",
            }
        }
        turn_away(&mut inbox, &refusal);
        drop(players.send(Update::Closed(refusal.into())));
    }
}

fn turn_away(inbox: &mut mpsc::Receiver<Message>, refusal: &Refusal) {
    while let Ok(message) = inbox.try_recv() {
        match message {
            Message::Attach(_, reply) => drop(reply.send(Err(refusal.clone()))),
            Message::Play(.., reply)
            | Message::Resign(_, reply)
            | Message::Abandon(_, reply)
            | Message::CallTime(reply) => {
                drop(reply.send(Err(refusal.clone())));
            }
            Message::Say(_) | Message::OfferRematch(_) => {}
        }
    }
}

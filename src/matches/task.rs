//! Starting a match's task, for a new match or one from the store, and seeing it out.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use futures_util::FutureExt;
use tokio::sync::mpsc;
use tracing::Instrument;

use super::audience::Audience;
use super::play::Match;
use super::{Handle, Report, Request, Series, Table, Update, Venue};
use crate::code::MatchId;
use crate::game::{Header, Seed};
use crate::player::PlayerId;
use crate::refusal::Refusal;
use crate::store::{Fixture, STORE_FAILED, StoredMatch};

/// Room for a crowd of spectators who arrive together.
const INBOX: usize = 1024;
/// A journal longer than this would hold up a worker.
const QUICK_TO_REPLAY: usize = 300;

/// Its players' tables are made at once, so that each sees the match from its first state.
pub fn start(venue: &Venue, fixture: Fixture, series: Series) -> (Handle, Vec<(PlayerId, Table)>) {
    let (handle, inbox) = mpsc::channel(INBOX);
    let mut audience = Audience::new(&handle);
    let tables =
        fixture.holders().filter_map(|(seat, player)| Some((player, audience.admit(Some(seat), None)?))).collect();
    let (id, store) = (fixture.id.clone(), venue.store.clone());
    let begin = async move {
        let header = Header::generate(fixture.discipline, fixture.seats.len(), Seed::random());
        let header = store.begin_match(Arc::new(fixture.clone()), header).await?;
        let (game, variant) = fixture.discipline.ids();
        tracing::info!(game, variant, format = fixture.format.name(), players = ?fixture.names(), "match started");
        Ok(StoredMatch { fixture, header, entries: Vec::new(), ending: None })
    };
    spawn(venue.clone(), id, inbox, audience, series, begin.boxed());
    (handle, tables)
}

pub fn open(venue: &Venue, id: MatchId) -> Handle {
    let (handle, inbox) = mpsc::channel(INBOX);
    let (store, wanted) = (venue.store.clone(), id.clone());
    let load = async move { store.load_match(wanted).await };
    spawn(venue.clone(), id, inbox, Audience::new(&handle), Series::default(), load.boxed());
    handle
}

fn spawn(
    venue: Venue,
    id: MatchId,
    mut inbox: mpsc::Receiver<Request>,
    audience: Audience,
    series: Series,
    source: futures_util::future::BoxFuture<'static, Result<StoredMatch, Refusal>>,
) {
    let span = tracing::info_span!(parent: None, "match", %id);
    let task = async move {
        let farewell = audience.players.clone();
        let life = async {
            let stored = source.await?;
            let is_long = stored.entries.len() > QUICK_TO_REPLAY;
            let replay = || Match::new(venue.clone(), stored, audience, series, Instant::now()).map(Box::new);
            let mut live = if is_long { tokio::task::block_in_place(replay) } else { replay() }?;
            live.run(&mut inbox).await;
            Ok(())
        };
        let crashed = |_| Err(Refusal::new("damaged_match", "Something went wrong in this match."));
        let outcome: Result<(), Refusal> = AssertUnwindSafe(life).catch_unwind().await.unwrap_or_else(crashed);
        inbox.close();
        if let Err(mut refusal) = outcome {
            if refusal.code == "damaged_match" {
                tracing::error!(cause = %refusal, "ABORTING a match that cannot go on; its journal is kept");
                match venue.store.void_match(id.clone()).await {
                    Err(failure) if failure.code == STORE_FAILED => refusal = failure,
                    _ => refusal.message += " It was aborted, with no result.",
                }
            }
            turn_away(&mut inbox, &refusal);
            drop(farewell.send(Update::Closed(refusal)));
        }
        drop(venue.reports.send(Report::Closed(id)).await);
    };
    tokio::spawn(task.instrument(span));
}

fn turn_away(inbox: &mut mpsc::Receiver<Request>, refusal: &Refusal) {
    while let Ok(request) = inbox.try_recv() {
        match request {
            Request::Attach(_, reply) => drop(reply.send(Err(refusal.clone()))),
            Request::Play(.., reply) | Request::Resign(_, reply) | Request::Abandon(_, reply) => {
                drop(reply.send(Err(refusal.clone())));
            }
            Request::Say(_) | Request::OfferRematch(_) | Request::Renamed(_) => {}
        }
    }
}

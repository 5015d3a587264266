//! Beginning the matches of those who have been paired.

use std::time::Duration;

use futures_util::StreamExt;

use super::arena::{Arena, Ready};
use crate::base::refusal::Code;
use crate::features::tournaments::league::bots;
use crate::features::tournaments::model::{Tournament, TournamentMatch};
use crate::matches::{NewMatch, SecondSeat, Series};
use crate::model::{Format, PlayerId};
use crate::players::SignUp;
use crate::rules::Seat;
use crate::session::{Arcade, deal};

/// After a failure, and for an entrant who is playing something else.
pub const RETRY: Duration = Duration::from_secs(2);
/// More would queue ahead of the moves of those who are playing.
const BEGUN_AT_ONCE: usize = 8;

/// Each pair is in the order of its seats. One whose match cannot begin is paired again a moment later.
pub async fn begin_all(arcade: &Arcade, arena: &Arena, tournament: &Tournament, pairs: Vec<[PlayerId; 2]>) {
    let begin = |pair| begin(arcade, arena, tournament, pair);
    futures_util::stream::iter(pairs).for_each_concurrent(BEGUN_AT_ONCE, begin).await;
}

async fn begin(arcade: &Arcade, arena: &Arena, tournament: &Tournament, mut players: [PlayerId; 2]) {
    let Arcade { store, matches, lobby, .. } = arcade;
    let format = Format::of(TournamentMatch { id: tournament.id.clone(), is_for_programs: tournament.is_for_programs });
    let Ok(header) = deal(arcade, tournament.variant, format.clone(), None, 2).await else { return };
    // A match is begun by someone who is no bot, if it has one.
    let seat = match players.map(bots::level_of) {
        [Some(first), Some(second)] => {
            if let Ok(stored) = store.begin_match_of_bots(header, format, [first, second]).await {
                matches.start(stored, Series::default()).await;
            }
            return;
        }
        [Some(_), None] => Seat::SECOND,
        [None, _] => Seat::FIRST,
    };
    players.rotate_left(seat.number().into());
    let ready = players.map(|player| arena.ready_as(player));
    let sign_up = |ready: &Ready| SignUp { identity: ready.identity.clone(), naming: None };
    let partner = ready[1].as_ref().map(sign_up).map(SecondSeat::Partner);
    let (Some(own), Some(rival)) = (&ready[0], bots::level_of(players[1]).map(SecondSeat::Bot).or(partner)) else {
        return;
    };
    let new = NewMatch {
        header,
        format,
        ranked: true,
        sign_up: sign_up(own),
        seat,
        rival: Some(rival),
        spared: players.into(),
    };
    let begun = match store.begin_match(new).await {
        Ok(begun) => begun,
        Err(refusal) => {
            let busy = players[usize::from(refusal.code == Code::OpponentLeft)];
            return arena.put_off(busy, arcade.clock.now() + RETRY);
        }
    };
    for (player, table) in matches.start(begun.stored, Series::default()).await {
        let Some(Ready { session, .. }) = ready[usize::from(player != players[0])] else { continue };
        arena.remove(player, session);
        lobby.seat(session, table);
        lobby.note_seated(player);
    }
    matches.end_given_up(begun.given_up).await;
}

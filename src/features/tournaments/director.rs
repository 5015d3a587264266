//! Running tournaments. Each open one has a director, who reads the results, pairs whoever is free, and calls the end.
//!
//! A director keeps nothing that the store does not have, so a restart loses no point.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use tokio::task::JoinSet;

use super::arena::{Arena, Ready};
use super::model::{ArenaMatch, Stage, Tournament, TournamentId};
use super::pairing::{self, Seeker};
use super::standings::{Placing, Standings};
use super::{sql, tallies};
use crate::base::calendar::Time;
use crate::base::refusal::{Code, Result};
use crate::base::sync::{lock, outlive_panics};
use crate::matches::{NewMatch, SecondSeat, Series};
use crate::model::{Format, PlayerId};
use crate::players::SignUp;
use crate::rules::Seat;
use crate::session::{Arcade, deal};

/// The least time between two readings, so that a large tournament costs no more for each result.
const BEAT: Duration = Duration::from_millis(200);
/// After a failure, and for an entrant who is playing something else.
const RETRY: Duration = Duration::from_secs(2);
/// More would queue ahead of the moves of those who are playing.
const BEGUN_AT_ONCE: usize = 8;

/// Runs for ever.
pub async fn direct(arcade: Arc<Arcade>) {
    let mut directors = JoinSet::new();
    let mut changes = arcade.store.changes();
    let mut directed = Vec::new();
    loop {
        // The store has logged why it failed.
        let Ok(due) = sql::to_direct(&arcade.store).await else {
            tokio::time::sleep(RETRY).await;
            continue;
        };
        for id in due.iter().filter(|id| !directed.contains(*id)) {
            let arena = Arena::of(&arcade, id);
            let director = Director { arcade: arcade.clone(), arena, id: id.clone(), started: arcade.clock.time() };
            directors.spawn(async move { outlive_panics("a tournament", || director.run()).await });
        }
        directed = due;
        while directors.try_join_next().is_some() {}
        if changes.changed().await.is_err() {
            return;
        }
    }
}

struct Director {
    arcade: Arc<Arcade>,
    arena: Arc<Arena>,
    id: TournamentId,
    started: Time,
}

impl Director {
    async fn run(&self) {
        let clock = &self.arcade.clock;
        let mut changes = self.arcade.store.changes();
        loop {
            changes.mark_unchanged();
            let looked_at = clock.now();
            let askers = std::mem::take(&mut *lock(&self.arena.askers));
            let read = self.read().await;
            drop(askers);
            let next_duty = match read {
                Ok(standings) if !standings.tournament.is_open() => return,
                Ok(standings) => self.act(&standings).await,
                // The store has logged why.
                Err(_) => clock.time().plus(RETRY),
            };
            tokio::time::sleep(BEAT).await;
            tokio::select! {
                () = self.arena.wake.notified() => {}
                Ok(()) = changes.changed() => {}
                () = clock.until_time(next_duty) => {}
                () = clock.until(self.arena.next_change(looked_at)) => {}
            }
        }
    }

    /// Those who follow it see the end only when the news of it is there.
    async fn read(&self) -> Result<Arc<Standings>> {
        let standings = Arc::new(tallies::standings(&self.arcade, self.id.clone()).await?);
        if !standings.tournament.is_open() {
            sql::tell_places(&self.arcade.store, &standings).await?;
        }
        self.arena.standings.send_if_modified(|known| known.replace(standings.clone()).as_ref() != Some(&standings));
        Ok(standings)
    }

    /// Returns the time of day at which there will next be something to do, if nothing happens before.
    async fn act(&self, standings: &Standings) -> Time {
        let tournament = &standings.tournament;
        let time = self.arcade.clock.time();
        if tournament.stage == Stage::Scheduled {
            return tournament.starts;
        }
        if tournament.starts_matches(time) {
            if self.pair(standings).await {
                return time;
            }
            let sitting_out = standings.entries.iter().filter_map(|entry| entry.score.wait(time)).min();
            return sitting_out.map_or(tournament.ends, |wait| time.plus(wait).min(tournament.ends));
        }
        let deadline = tournament.deadline(self.started);
        if !standings.live.is_empty() && time < deadline {
            return deadline;
        }
        if self.finish(standings).await.is_ok() {
            tracing::info!(id = %self.id, entrants = tournament.entrants, "tournament finished");
        }
        time.plus(RETRY)
    }

    async fn finish(&self, standings: &Standings) -> Result<()> {
        for id in &standings.live {
            sql::count_as_it_stands(&self.arcade.store, id.clone()).await?;
        }
        sql::finish(&self.arcade.store, self.id.clone()).await?;
        self.read().await.map(drop)
    }

    async fn pair(&self, standings: &Standings) -> bool {
        let now = self.arcade.clock.now();
        let time = self.arcade.clock.time();
        let is_free = |entry: &&Placing| !standings.playing.contains(&entry.player) && entry.score.wait(time).is_none();
        let free = standings.entries.iter().filter(is_free);
        let seekers = free.filter_map(|entry| {
            let waited = now.checked_duration_since(self.arena.ready_as(entry.player)?.since)?;
            Some(Seeker { player: entry.player, rank: entry.rank, last_rival: entry.score.last_rival, waited })
        });
        let pairs = pairing::pair(seekers.collect(), standings.entries.len());
        let has_any = !pairs.is_empty();
        let begin = |pair| self.begin(&standings.tournament, pair);
        futures_util::stream::iter(pairs).for_each_concurrent(BEGUN_AT_ONCE, begin).await;
        has_any
    }

    async fn begin(&self, tournament: &Tournament, players: [PlayerId; 2]) {
        let Arcade { store, matches, lobby, .. } = &*self.arcade;
        let format = Format::of(ArenaMatch(self.id.clone()));
        // If this fails, the two are paired again a moment later.
        let Ok(header) = deal(&self.arcade, tournament.variant, format.clone(), None, 2).await else { return };
        let [Some(one), Some(other)] = players.map(|player| self.arena.ready_as(player)) else {
            return;
        };
        let sign_up = |ready: &Ready| SignUp { identity: ready.identity.clone(), naming: None };
        let new = NewMatch {
            header,
            format,
            ranked: true,
            sign_up: sign_up(&one),
            seat: Seat::by_coin(),
            rival: Some(SecondSeat::Partner(sign_up(&other))),
            spared: players.into(),
        };
        let begun = match store.begin_match(new).await {
            Ok(begun) => begun,
            Err(refusal) => {
                let busy = players[usize::from(refusal.code == Code::OpponentLeft)];
                return self.arena.put_off(busy, self.arcade.clock.now() + RETRY);
            }
        };
        for (player, table) in matches.start(begun.stored, Series::default()).await {
            let session = if player == players[0] { one.session } else { other.session };
            self.arena.remove(player, session);
            lobby.seat(session, table);
            lobby.note_seated(player);
        }
        matches.end_given_up(begun.given_up).await;
    }
}

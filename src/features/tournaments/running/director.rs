//! Running tournaments. Each open one has a director, who reads the results, pairs whoever is free, and calls the end.
//!
//! A director keeps nothing that the store does not have, so a restart loses no point.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;

use super::arena::Arena;
use super::pairing::{self, Seeker};
use super::seating::{self, RETRY};
use super::tallies;
use crate::base::calendar::Time;
use crate::base::refusal::Result;
use crate::base::sync::{lock, outlive_panics};
use crate::db::Weight;
use crate::features::tournaments::league::table::CrossTable;
use crate::features::tournaments::league::{self, bots};
use crate::features::tournaments::model::{OVERTIME, Stage, Tournament, TournamentId};
use crate::features::tournaments::scoring::Placing;
use crate::features::tournaments::sql::{self, Closing};
use crate::features::tournaments::standings::Standings;
use crate::model::PlayerId;
use crate::session::Arcade;

/// The least time between two readings, so that a large arena costs no more for each result.
const BEAT: Duration = Duration::from_millis(200);
/// A league is small, and its programs play a match in less than an arena's beat.
const LEAGUES_BEAT: Duration = Duration::from_millis(15);
/// What those who are away have, once only their games of a league are left.
const LAST_CALL: Duration = Duration::from_secs(60);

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

/// What a director does next.
enum Duty {
    /// Nothing until then, unless something happens.
    Wait(Time),
    /// Each pair is in the order of its seats.
    Begin(Vec<[PlayerId; 2]>),
    Close(Closing),
}

impl Director {
    async fn run(&self) {
        let clock = &self.arcade.clock;
        let mut changes = self.arcade.store.changes();
        // When a match was last seen under way, or its last result came.
        let mut last_play: Option<(Time, Arc<Standings>)> = None;
        loop {
            changes.mark_unchanged();
            let looked_at = clock.now();
            let askers = std::mem::take(&mut *lock(&self.arena.askers));
            let read = self.read().await;
            drop(askers);
            let is_league = read.as_ref().is_ok_and(|standings| standings.tournament.league.is_some());
            let next_duty = match read {
                Ok(standings) if !standings.tournament.is_open() => return,
                Ok(standings) => {
                    last_play.take_if(|(_, then)| !standings.live.is_empty() || *then != standings);
                    let (quiet_since, _) = last_play.get_or_insert_with(|| (clock.time(), standings.clone()));
                    match self.carry_out(self.duty(&standings, *quiet_since), &standings).await {
                        Some(time) => time,
                        None => return,
                    }
                }
                // The store has logged why.
                Err(_) => clock.time().plus(RETRY),
            };
            tokio::time::sleep(if is_league { LEAGUES_BEAT } else { BEAT }).await;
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

    fn duty(&self, standings: &Standings, quiet_since: Time) -> Duty {
        let tournament = &standings.tournament;
        let time = self.arcade.clock.time();
        let deadline = tournament.deadline(self.started);
        match &standings.cross_table {
            _ if tournament.stage == Stage::Scheduled => Duty::Wait(tournament.starts),
            _ if self.has_missed(standings) => Duty::Close(Closing::Missed),
            _ if tournament.is_too_small_a_league() => Duty::Close(Closing::Cancelled),
            Some(table) if tournament.starts_matches(time) => self.duty_in_league(standings, table, quiet_since),
            None if tournament.starts_matches(time) => self.duty_in_arena(standings),
            _ if !standings.live.is_empty() && time < deadline => Duty::Wait(deadline),
            _ => Duty::Close(Closing::Finished { defaulted: Vec::new() }),
        }
    }

    /// One of a series, for which the server came up too late. A league is played from its start or not at all.
    fn has_missed(&self, Standings { tournament, entries, live, .. }: &Standings) -> bool {
        let last_chance = if tournament.league.is_some() { tournament.starts.plus(OVERTIME) } else { tournament.ends };
        let has_begun = !live.is_empty() || entries.iter().any(|entry| entry.score.points > 0);
        tournament.series.is_some() && self.started >= last_chance.min(tournament.ends) && !has_begun
    }

    fn duty_in_arena(&self, standings: &Standings) -> Duty {
        let now = self.arcade.clock.now();
        let time = self.arcade.clock.time();
        let playing: HashSet<_> = standings.pairs_playing.as_flattened().iter().collect();
        let is_free = |entry: &&Placing| !playing.contains(&entry.player) && entry.score.wait(time).is_none();
        let seekers = standings.entries.iter().filter(is_free).filter_map(|entry| {
            let waited = now.checked_duration_since(self.arena.ready_as(entry.player)?.since)?;
            Some(Seeker { player: entry.player, rank: entry.rank, last_rival: entry.score.last_rival, waited })
        });
        let pairs = pairing::pair(seekers.collect(), standings.entries.len());
        if !pairs.is_empty() {
            return Duty::Begin(
                pairs
                    .into_iter()
                    .map(|[one, other]| if rand::random() { [one, other] } else { [other, one] })
                    .collect(),
            );
        }
        let ends = standings.tournament.ends;
        let sitting_out = standings.entries.iter().filter_map(|entry| entry.score.wait(time)).min();
        Duty::Wait(sitting_out.map_or(ends, |wait| time.plus(wait).min(ends)))
    }

    fn duty_in_league(&self, standings: &Standings, table: &CrossTable, quiet_since: Time) -> Duty {
        let now = self.arcade.clock.now();
        let is_free = |player| {
            let is_ready = self.arena.ready_as(player).is_some_and(|ready| ready.since <= now);
            is_ready && !standings.pairs_playing.as_flattened().contains(&player)
        };
        let pairs = league::pairing::pair(table, is_free, &standings.pairs_playing);
        let away: Vec<_> =
            table.unfinished().filter(|&player| bots::level_of(player).is_none() && !is_free(player)).collect();
        let last_call = quiet_since.plus(LAST_CALL);
        if !pairs.is_empty() {
            Duty::Begin(pairs)
        } else if !standings.live.is_empty() {
            Duty::Wait(standings.tournament.ends)
        } else if table.unfinished().next().is_some() && self.arcade.clock.time() < last_call {
            Duty::Wait(last_call.min(standings.tournament.ends))
        } else {
            Duty::Close(Closing::Finished { defaulted: away })
        }
    }

    /// Returns the time of day at which to look again, if nothing happens before. None once nothing is left to direct.
    async fn carry_out(&self, duty: Duty, standings: &Standings) -> Option<Time> {
        let time = self.arcade.clock.time();
        match duty {
            Duty::Wait(until) => Some(until),
            Duty::Begin(pairs) => {
                seating::begin_all(&self.arcade, &self.arena, &standings.tournament, pairs).await;
                Some(time)
            }
            // The store has logged why it failed.
            Duty::Close(closing) => self.close(standings, closing).await.is_err().then(|| time.plus(RETRY)),
        }
    }

    async fn close(&self, standings: &Standings, closing: Closing) -> Result<()> {
        let store = &self.arcade.store;
        for id in &standings.live {
            sql::count_as_it_stands(store, id.clone()).await?;
        }
        let house = self.arcade.house();
        let id = self.id.clone();
        if store
            .write(Weight::Lasting, move |db| sql::close(db, id, closing, house.config.zone(), house.offered))
            .await?
        {
            tracing::info!(id = %self.id, entrants = standings.tournament.entrants, "tournament finished");
            return self.read().await.map(drop);
        }
        // It has left nothing behind, but somebody may be watching it.
        let tournament = Tournament { stage: Stage::Cancelled, ..standings.tournament.clone() };
        self.arena.standings.send_replace(Some(Arc::new(Standings { tournament, ..standings.clone() })));
        Ok(())
    }
}

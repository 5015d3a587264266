//! A tournament's matches, and the standings that they make.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rusqlite::params;

use super::reading::{ROW, find};
use crate::base::calendar::Time;
use crate::base::refusal::{Code, Refusal, Result};
use crate::db::{Db, Sql, Store, Weight};
use crate::features::tournaments::league::bots;
use crate::features::tournaments::model::TournamentId;
use crate::features::tournaments::scoring::CountedMatch;
use crate::features::tournaments::standings::{Standings, Tally};
use crate::matches;
use crate::model::{MatchId, Played, PlayerId, SeatResult};
use crate::rules::{Level, Progress};

const PAIRS: &str = "FROM matches CROSS JOIN seats AS one ON one.match_id = id AND one.seat = 0
                     CROSS JOIN seats AS other ON other.match_id = id AND other.seat = 1";
const SIDES: &str = "one.player_id, one.bot, other.player_id, other.bot";
/// A large league's matches would keep a reader for long.
const READ_AT_ONCE: usize = 500;

/// Counts a tournament's match for whoever leads it. Its players may play on, but for no more points.
pub async fn count_as_it_stands(store: &Store, code: MatchId) -> Result<()> {
    store
        .write(Weight::Light, move |db| {
            let Some(id) = db.value("SELECT id FROM matches WHERE code = ? AND ended_at IS NULL", [&code])? else {
                return Ok(());
            };
            let stored = match matches::load(db, &code) {
                // A match that cannot be read must not keep the tournament from its end.
                Err(refusal) if refusal.code != Code::StoreFailed => return Ok(()),
                loaded => loaded?,
            };
            let progress = Progress::replay(&stored.header, &stored.entries, |_| {}).ok();
            let results = progress.as_ref().and_then(SeatResult::of_both);
            results.map_or(Ok(()), |results| count_result(db, id, results))
        })
        .await
}

/// Reads only the results that `tally` lacks, and gives it back with them.
pub async fn read_standings(store: &Store, id: TournamentId, mut tally: Arc<Tally>) -> Result<(Standings, Arc<Tally>)> {
    store.read(move |db| Ok((standings(db, &id, &mut tally)?, tally))).await
}

pub async fn tournament_of(store: &Store, code: MatchId) -> Result<Option<TournamentId>> {
    let sql = "SELECT code FROM tournaments WHERE id = (SELECT tournament_id FROM matches WHERE code = ?)";
    store.read(move |db| db.value(sql, [code])).await
}

/// Those that are over, in the order in which they began.
pub async fn matches_of(store: &Store, id: TournamentId) -> Result<Vec<Played>> {
    let sql =
        format!("SELECT code, ended_at FROM matches WHERE tournament_id = {ROW} AND ended_at IS NOT NULL ORDER BY id");
    let all: Vec<(MatchId, Time)> =
        store.read(move |db| find(db, &id).and_then(|_| db.all(&sql, [id], |row| row.try_into()))).await?;
    let mut played = Vec::new();
    for some in all.chunks(READ_AT_ONCE).map(<[_]>::to_vec) {
        let read =
            move |db: &Db| Ok(Vec::from_iter(some.iter().filter_map(|(code, at)| matches::played(db, code, *at))));
        played.extend(store.read(read).await?);
    }
    Ok(played)
}

/// Makes a match that has just been stored one of a tournament's, if there is time for it.
pub fn add_match(db: &Db, id: &TournamentId, row: i64) -> Result<()> {
    let sql = "SELECT id FROM tournaments WHERE code = ? AND closed_at IS NULL AND ends_at > ?";
    let tournament: Option<i64> = db.value(sql, params![id, db.now])?;
    let tournament = tournament.ok_or_else(|| Refusal::new(Code::TournamentOver, "The tournament's time is up."))?;
    db.change("UPDATE matches SET tournament_id = ? WHERE id = ?", [tournament, row])
}

/// Counts the result of a match, if it is one of a tournament that is still open, and has not been counted yet.
pub fn count_result(db: &Db, row: i64, results: [SeatResult; 2]) -> Result<()> {
    let counted = db.run(
        "UPDATE matches SET end_order = 1 + coalesce(
             (SELECT max(end_order) FROM matches AS others WHERE others.tournament_id = matches.tournament_id), 0)
         WHERE id = ? AND end_order IS NULL
         AND EXISTS (SELECT 1 FROM tournaments WHERE tournaments.id = tournament_id AND closed_at IS NULL)",
        [row],
    )?;
    if counted > 0 {
        let sql = "UPDATE seats SET counted_as = iif(seat = 0, ?, ?) WHERE match_id = ?";
        db.run(sql, params![results[0], results[1], row])?;
    }
    Ok(())
}

/// From a row that begins with `SIDES`.
fn read_sides(row: &rusqlite::Row) -> rusqlite::Result<[PlayerId; 2]> {
    let side = |column: usize| match row.get::<_, Option<String>>(column + 1)?.as_deref().and_then(Level::named) {
        Some(level) => Ok(bots::id_of(level)),
        None => row.get(column),
    };
    Ok([side(0)?, side(2)?])
}

fn counted_after(db: &Db, id: &TournamentId, order: u32) -> Result<Vec<CountedMatch>> {
    let sql = format!(
        "SELECT {SIDES}, end_order, coalesce(ended_at, 0), one.counted_as, other.counted_as,
                iif(result ->> 'reason' IN ('timeout', 'abandoned'), result ->> 'forfeited', NULL)
         {PAIRS} WHERE tournament_id = {ROW} AND end_order > ?2 ORDER BY end_order"
    );
    db.all(&sql, params![id, order], |row| {
        let players = read_sides(row)?;
        let stalled = row.get::<_, Option<u8>>(8)?.and_then(|seat| players.get(usize::from(seat)).copied());
        Ok(CountedMatch {
            order: row.get(4)?,
            ended: row.get(5)?,
            players,
            results: [row.get(6)?, row.get(7)?],
            stalled,
        })
    })
}

fn standings(db: &Db, id: &TournamentId, tally: &mut Arc<Tally>) -> Result<Standings> {
    let tournament = find(db, id)?;
    for counted_match in counted_after(db, id, tally.counted)? {
        Arc::make_mut(tally).add(&counted_match, &tournament);
    }
    let sql = format!(
        "SELECT player_id, name, guest, program, has_defaulted FROM entrants JOIN players ON players.id = player_id
         WHERE tournament_id = {ROW} ORDER BY entrants.id"
    );
    let entered: Vec<(_, bool)> = db.all(&sql, [id], |row| Ok((db.player(row)?, row.get("has_defaulted")?)))?;
    let defaulted: HashSet<_> =
        entered.iter().filter(|(_, has_defaulted)| *has_defaulted).map(|(player, _)| player.id).collect();
    let entrants =
        entered.into_iter().map(|(player, _)| player).chain(tournament.bots().iter().copied().map(bots::entrant));
    let (entries, cross_table) = match tournament.league {
        None => (tally.arena.rank(entrants.collect()), None),
        Some(league) => {
            let (entries, cross_table) = tally.league.rank(entrants.collect(), &defaulted, league.games);
            (entries, Some(cross_table))
        }
    };
    let sql =
        format!("SELECT {SIDES}, code {PAIRS} WHERE tournament_id = {ROW} AND end_order IS NULL AND ended_at IS NULL");
    let mut live: Vec<(MatchId, _)> = db.all(&sql, [id], |row| Ok((row.get("code")?, read_sides(row)?)))?;
    let ranks: HashMap<_, _> = entries.iter().map(|entry| (entry.player, entry.rank)).collect();
    live.sort_by_cached_key(|(_, players)| players.iter().filter_map(|player| ranks.get(player)).sum::<u32>());
    let (live, pairs_playing) = live.into_iter().unzip();
    Ok(Standings { tournament, entries, live, pairs_playing, cross_table })
}

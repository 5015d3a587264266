//! Tournaments and their entrants. Standings are not stored: they are worked out from the matches.

use std::collections::HashMap;
use std::sync::Arc;

use rusqlite::{Params, params};

use super::model::{ArenaMatch, Stage, Tournament, TournamentEnded, TournamentId};
use super::standings::{CountedMatch, Placing, Standings, Tally};
use crate::base::calendar::Time;
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::db::{Db, Pruning, Removal, Sql, SqlHooks, Store, StoredFormat, Weight, step};
use crate::features::news::{self, Item};
use crate::matches;
use crate::model::{Commit, Ending, Fixture, Format, MatchId, PlayerId, SeatResult};
use crate::players::{self, Act};
use crate::rules::{Header, Progress};

const MAX_OPEN: usize = 20;
const MAX_ENTRANTS: u32 = 5000;
const CLOSED_LISTED: u32 = 50;

const ROW: &str = "(SELECT id FROM tournaments WHERE code = ?1)";

const OPEN_ENTRIES: &str =
    "entrants WHERE player_id = ? AND tournament_id IN (SELECT id FROM tournaments WHERE closed_at IS NULL)";

pub struct Hooks;

impl SqlHooks for Hooks {
    fn match_began(&self, db: &Db, row: i64, fixture: &Fixture, _: &mut Header) -> Result<()> {
        fixture.format.downcast().map_or(Ok(()), |ArenaMatch(id)| add_match(db, id, row))
    }

    fn match_ended(&self, db: &Db, row: i64, _: &Fixture, last: &Commit, _: &mut Ending) -> Result<()> {
        last.seat_results.map_or(Ok(()), |results| count_result(db, row, results))
    }

    fn format_of(&self, db: &Db, stored: &StoredFormat) -> Result<Option<Format>> {
        let sql = "SELECT code FROM tournaments WHERE id = (SELECT tournament_id FROM matches WHERE id = ?)";
        Ok(db.value(sql, [stored.row])?.map(ArenaMatch).map(Format::of))
    }

    /// They leave the open tournaments. What others have won against them stands.
    fn player_removed(&self, db: &Db, player: PlayerId, _: Removal) -> Result<()> {
        db.change(&format!("DELETE FROM {OPEN_ENTRIES}"), [player])
    }

    fn keys_joined(&self, db: &Db, former: PlayerId, player: PlayerId) -> Result<()> {
        db.run("UPDATE OR IGNORE entrants SET player_id = ? WHERE player_id = ?", [player, former])?;
        // What is left, the player had entered already.
        db.change(&format!("DELETE FROM {OPEN_ENTRIES}"), [former])
    }

    fn refers_to(&self, db: &Db, player: PlayerId) -> Result<bool> {
        db.exists("SELECT 1 FROM entrants WHERE player_id = ?", [player])
    }

    fn expects(&self, db: &Db, player: PlayerId) -> Result<bool> {
        db.exists(&format!("SELECT 1 FROM {OPEN_ENTRIES}"), [player])
    }

    /// A tournament that stays keeps its matches, since its standings are made of them.
    fn prune(&self, db: &Db, plan: &mut Pruning) -> Result<()> {
        let sql = "SELECT matches.id FROM tournaments JOIN matches ON tournament_id = tournaments.id
                   WHERE coalesce(closed_at >= ?, 1)";
        for row in db.all(sql, [plan.before], |row| row.get::<_, i64>(0))? {
            plan.matches.remove(&row);
        }
        let delete = |id: i64| step(move |db| db.change("DELETE FROM tournaments WHERE id = ?", [id]));
        let old =
            db.all("SELECT id FROM tournaments WHERE closed_at < ?", [plan.before], |row| row.get(0).map(delete))?;
        plan.rows.push(("tournament", old));
        Ok(())
    }
}

pub async fn create(store: &Store, tournament: Tournament, act: Act) -> Result<()> {
    store
        .write(Weight::Lasting, move |db| {
            if open_ids(db)?.len() >= MAX_OPEN {
                refuse(Code::TooMany, format!("At most {MAX_OPEN} tournaments can be open. Cancel one first."))?;
            }
            let Tournament { id, title, variant, starts, ends, .. } = tournament;
            let (game, variant) = variant.ids();
            db.run(
                "INSERT INTO tournaments (code, title, game, variant, starts_at, ends_at) VALUES (?, ?, ?, ?, ?, ?)",
                params![id, title, game, variant, starts, ends],
            )?;
            act.log(db)
        })
        .await
}

pub async fn cancel(store: &Store, id: TournamentId, act: Act) -> Result<Tournament> {
    store
        .write(Weight::Lasting, move |db| {
            let tournament = find(db, &id)?;
            tournament.check_open()?;
            db.run("UPDATE tournaments SET closed_at = ?, cancelled = 1 WHERE code = ?", params![db.now, id])?;
            act.log(db)?;
            Ok(tournament)
        })
        .await
}

/// Makes the standings final, unless it has been cancelled meanwhile.
pub async fn finish(store: &Store, id: TournamentId) -> Result<()> {
    let sql = "UPDATE tournaments SET closed_at = ?, places_untold = 1 WHERE code = ? AND closed_at IS NULL";
    store.write(Weight::Lasting, move |db| db.change(sql, params![db.now, id])).await
}

/// For the standings of one that is closed. It can be cut off and done again, and nobody is told twice.
pub async fn tell_places(store: &Store, standings: &Standings) -> Result<()> {
    let id = standings.tournament.id.clone();
    let code = id.clone();
    if !store.read(move |db| db.exists("SELECT 1 FROM tournaments WHERE code = ? AND places_untold", [code])).await? {
        return Ok(());
    }
    let Tournament { title, variant, entrants: of, .. } = &standings.tournament;
    let has_no_winner = standings.leader().is_none();
    let tell = |&Placing { player, rank: place, .. }: &Placing| {
        let what = TournamentEnded { id: id.clone(), title: title.clone(), place, of: *of, has_no_winner };
        let item = Item { variant: *variant, other: None, deal: None, what };
        step(move |db| tell_once(db, player, item))
    };
    let mut steps: Vec<_> = standings.entries.iter().map(tell).collect();
    steps.push(step(move |db| db.change("UPDATE tournaments SET places_untold = 0 WHERE code = ?", [id])));
    store.take_steps(steps).await
}

fn tell_once(db: &Db, player: PlayerId, item: Item<TournamentEnded>) -> Result<()> {
    let was_told = news::was_told(db, player, |earlier: TournamentEnded| earlier.id == item.what.id)?;
    if was_told { Ok(()) } else { news::tell(db, player, item) }
}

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

/// Those that are open, and any whose entrants have yet to be told their places.
pub async fn to_direct(store: &Store) -> Result<Vec<TournamentId>> {
    let untold = |db: &Db| db.all("SELECT code FROM tournaments WHERE places_untold", [], |row| row.get(0));
    store.read(move |db| Ok([open_ids(db)?, untold(db)?].concat())).await
}

pub async fn get(store: &Store, id: TournamentId) -> Result<Tournament> {
    store.read(move |db| find(db, &id)).await
}

/// Those that are open, and then the latest of the others.
pub async fn list(store: &Store) -> Result<Vec<Tournament>> {
    store
        .read(|db| {
            let closed = select(db, "closed_at IS NOT NULL ORDER BY closed_at DESC, id DESC LIMIT ?", [CLOSED_LISTED])?;
            Ok([open_ones(db)?, closed].concat())
        })
        .await
}

/// Reads only the results that `tally` lacks, and gives it back with them.
pub async fn read_standings(store: &Store, id: TournamentId, mut tally: Arc<Tally>) -> Result<(Standings, Arc<Tally>)> {
    store.read(move |db| Ok((standings(db, &id, &mut tally)?, tally))).await
}

/// Whoever has entered before keeps their points.
pub fn enter(db: &Db, id: &TournamentId, player: PlayerId) -> Result<()> {
    let tournament = find(db, id)?;
    tournament.check_open()?;
    let sql = format!("INSERT OR IGNORE INTO entrants (tournament_id, player_id) VALUES ({ROW}, ?2)");
    if db.run(&sql, params![id, player])? > 0 && tournament.entrants >= MAX_ENTRANTS {
        return refuse(Code::Full, format!("{} is full, with {MAX_ENTRANTS} entrants.", tournament.title));
    }
    let sql = format!(
        "UPDATE entrants SET visit = 1 + (SELECT max(visit) FROM entrants WHERE player_id = ?2)
         WHERE tournament_id = {ROW} AND player_id = ?2"
    );
    db.change(&sql, params![id, player])
}

/// Of those that are open, the one that a player entered last.
pub async fn entered_by(store: &Store, player: PlayerId) -> Result<Option<Tournament>> {
    let condition = "id = (SELECT tournament_id FROM entrants JOIN tournaments ON tournaments.id = tournament_id
                           WHERE player_id = ? AND closed_at IS NULL ORDER BY visit DESC, entrants.id DESC)";
    store.read(move |db| Ok(select(db, condition, [player])?.pop())).await
}

pub async fn is_entrant(store: &Store, id: TournamentId, player: PlayerId) -> Result<bool> {
    let sql = format!("SELECT 1 FROM entrants WHERE tournament_id = {ROW} AND player_id = ?2");
    store.read(move |db| db.exists(&sql, params![id, player])).await
}

pub async fn tournament_of(store: &Store, code: MatchId) -> Result<Option<TournamentId>> {
    store.read(move |db| of_match(db, &code)).await
}

fn select(db: &Db, condition: &str, params: impl Params) -> Result<Vec<Tournament>> {
    type Columns = (TournamentId, String, String, String, Time, Time, bool, bool, u32);
    let sql = format!(
        "SELECT code, title, game, variant, starts_at, ends_at, closed_at IS NOT NULL, cancelled,
                (SELECT count(*) FROM entrants WHERE tournament_id = tournaments.id)
         FROM tournaments WHERE {condition}"
    );
    let read = |(id, title, game, variant, starts, ends, is_closed, is_cancelled, entrants): Columns| {
        let stage = match (is_closed, is_cancelled) {
            (true, true) => Stage::Cancelled,
            (true, false) => Stage::Finished,
            _ if db.now < starts => Stage::Scheduled,
            _ => Stage::Running,
        };
        Ok(Tournament { id, title, variant: db.catalog.find(&game, Some(&variant))?, starts, ends, stage, entrants })
    };
    db.all(&sql, params, |row| row.try_into())?.into_iter().map(read).collect()
}

fn find(db: &Db, id: &TournamentId) -> Result<Tournament> {
    let unknown = || Refusal::new(Code::UnknownTournament, format!("No tournament has the id {id}."));
    select(db, "code = ?", [id])?.pop().ok_or_else(unknown)
}

fn open_ids(db: &Db) -> Result<Vec<TournamentId>> {
    db.all("SELECT code FROM tournaments WHERE closed_at IS NULL", [], |row| row.get(0))
}

/// The first to start comes first.
pub fn open_ones(db: &Db) -> Result<Vec<Tournament>> {
    select(db, "closed_at IS NULL ORDER BY starts_at", [])
}

fn of_match(db: &Db, code: &MatchId) -> Result<Option<TournamentId>> {
    let sql = "SELECT code FROM tournaments WHERE id = (SELECT tournament_id FROM matches WHERE code = ?)";
    db.value(sql, [code])
}

/// Makes a match that has just been stored one of a tournament's, if there is time for it.
fn add_match(db: &Db, id: &TournamentId, row: i64) -> Result<()> {
    let sql = "SELECT id FROM tournaments WHERE code = ? AND closed_at IS NULL AND ends_at > ?";
    let tournament: Option<i64> = db.value(sql, params![id, db.now])?;
    let tournament = tournament.ok_or_else(|| Refusal::new(Code::TournamentOver, "The tournament's time is up."))?;
    db.change("UPDATE matches SET tournament_id = ? WHERE id = ?", [tournament, row])
}

/// Counts the result of a match, if it is one of a tournament that is still open, and has not been counted yet.
fn count_result(db: &Db, row: i64, results: [SeatResult; 2]) -> Result<()> {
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

fn standings(db: &Db, id: &TournamentId, tally: &mut Arc<Tally>) -> Result<Standings> {
    const PAIRS: &str = "FROM matches CROSS JOIN seats AS one ON one.match_id = id AND one.seat = 0
                         CROSS JOIN seats AS other ON other.match_id = id AND other.seat = 1";
    let tournament = find(db, id)?;
    let sql = format!(
        "SELECT end_order, coalesce(ended_at, 0), one.player_id, other.player_id, one.counted_as, other.counted_as
         {PAIRS} WHERE tournament_id = {ROW} AND end_order > ?2 ORDER BY end_order"
    );
    for row in db.all(&sql, params![id, tally.counted], |row| row.try_into())? {
        let (order, ended, one, other, ones_result, others_result) = row;
        Arc::make_mut(tally).add(&CountedMatch {
            order,
            ended,
            players: [one, other],
            results: [ones_result, others_result],
        });
    }
    let sql = format!(
        "SELECT player_id, name, guest FROM entrants JOIN players ON players.id = player_id
         WHERE tournament_id = {ROW} ORDER BY entrants.id"
    );
    let entries = tally.rank(db.all(&sql, [id], players::read_player)?);
    let sql = format!(
        "SELECT code, one.player_id, other.player_id
         {PAIRS} WHERE tournament_id = {ROW} AND end_order IS NULL AND ended_at IS NULL"
    );
    let mut live: Vec<(MatchId, PlayerId, PlayerId)> = db.all(&sql, [id], |row| row.try_into())?;
    let ranks: HashMap<_, _> = entries.iter().map(|entry| (entry.player, entry.rank)).collect();
    live.sort_by_cached_key(|(_, one, other)| [one, other].iter().filter_map(|player| ranks.get(player)).sum::<u32>());
    let playing = live.iter().flat_map(|&(_, one, other)| [one, other]).collect();
    Ok(Standings { tournament, entries, playing, live: live.into_iter().map(|(code, ..)| code).collect() })
}

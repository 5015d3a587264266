//! Looking tournaments up.

use rusqlite::Params;

use crate::base::calendar::Time;
use crate::base::refusal::{Code, Refusal, Result};
use crate::db::{Db, Json, Sql, Store};
use crate::features::tournaments::model::{League, Stage, Tournament, TournamentId};

const CLOSED_LISTED: u32 = 50;

/// That of the tournament whose id is ?1.
pub const ROW: &str = "(SELECT id FROM tournaments WHERE code = ?1)";

/// Those that are open, and any whose entrants have yet to be told their places.
pub async fn to_direct(store: &Store) -> Result<Vec<TournamentId>> {
    let sql = "SELECT code FROM tournaments WHERE closed_at IS NULL
               UNION ALL SELECT code FROM tournaments WHERE places_untold";
    store.read(|db| db.all(sql, [], |row| row.get(0))).await
}

pub async fn get(store: &Store, id: TournamentId) -> Result<Tournament> {
    store.read(move |db| find(db, &id)).await
}

/// Those that are open, and then the latest of the others.
pub fn list(db: &Db) -> Result<Vec<Tournament>> {
    let closed = select(db, "closed_at IS NOT NULL ORDER BY closed_at DESC, id DESC LIMIT ?", [CLOSED_LISTED])?;
    Ok([open_ones(db)?, closed].concat())
}

pub fn select(db: &Db, condition: &str, params: impl Params) -> Result<Vec<Tournament>> {
    let sql = format!(
        "SELECT *, (SELECT count(*) FROM entrants WHERE tournament_id = tournaments.id) AS entrants
         FROM tournaments WHERE {condition}"
    );
    db.prepare_cached(&sql)?.query_and_then(params, |row| read(db, row))?.collect()
}

fn read(db: &Db, row: &rusqlite::Row) -> Result<Tournament> {
    let starts = row.get("starts_at")?;
    let closed: Option<Time> = row.get("closed_at")?;
    let stage = match (closed, row.get("cancelled")?) {
        (Some(_), true) => Stage::Cancelled,
        (Some(_), false) => Stage::Finished,
        _ if db.now < starts => Stage::Scheduled,
        _ => Stage::Running,
    };
    let [game, variant]: [String; 2] = [row.get("game")?, row.get("variant")?];
    let has_bots = row.get("has_bots")?;
    let mut tournament = Tournament {
        id: row.get("code")?,
        title: row.get("title")?,
        variant: db.catalog.find(&game, Some(&variant))?,
        starts,
        ends: row.get("ends_at")?,
        stage,
        entrants: row.get("entrants")?,
        league: row.get::<_, Option<u32>>("league_games")?.map(|games| League { games, has_bots }),
        is_for_programs: row.get("is_for_programs")?,
        is_by_invitation: row.get("is_by_invitation")?,
        has_lacked_entrants: false,
        series: row.get::<_, Option<Json<_>>>("series")?.map(|Json(series)| series),
    };
    tournament.entrants += tournament.bots().len() as u32;
    tournament.has_lacked_entrants = tournament.is_too_small_a_league() && closed >= Some(starts);
    Ok(tournament)
}

pub fn find(db: &Db, id: &TournamentId) -> Result<Tournament> {
    let unknown = || Refusal::new(Code::UnknownTournament, format!("No tournament has the id {id}."));
    select(db, "code = ?", [id])?.pop().ok_or_else(unknown)
}

/// The first to start comes first.
pub fn open_ones(db: &Db) -> Result<Vec<Tournament>> {
    select(db, "closed_at IS NULL ORDER BY starts_at", [])
}

//! Entering a tournament, and being taken out of one.

use rusqlite::params;

use super::reading::{ROW, find, select};
use crate::base::refusal::{Code, Result, refuse};
use crate::db::{Db, Sql, Store};
use crate::features::tournaments::model::{Tournament, TournamentId};
use crate::model::{Player, PlayerId};
use crate::players::is_program;

/// Whoever has entered before keeps their points.
pub fn enter(db: &Db, id: &TournamentId, player: PlayerId) -> Result<()> {
    let tournament = find(db, id)?;
    tournament.check_open()?;
    if !has_entered(db, id, player)? {
        check_admission(db, &tournament, player)?;
        db.run(&format!("INSERT INTO entrants (tournament_id, player_id) VALUES ({ROW}, ?2)"), params![id, player])?;
    }
    let sql = format!(
        "UPDATE entrants SET visit = 1 + (SELECT max(visit) FROM entrants WHERE player_id = ?2)
         WHERE tournament_id = {ROW} AND player_id = ?2"
    );
    db.change(&sql, params![id, player])
}

fn check_admission(db: &Db, tournament @ Tournament { id, title, .. }: &Tournament, player: PlayerId) -> Result<()> {
    let sql = format!("SELECT may_enter FROM admissions WHERE tournament_id = {ROW} AND player_id = ?2");
    let may_enter: Option<bool> = db.value(&sql, params![id, player])?;
    let most = tournament.most_entrants();
    let (code, cause) = match (tournament.is_for_programs, is_program(db, player)?) {
        (true, false) => (Code::UnsupportedMode, "is only for programs. To mark a program's key: program --yes".into()),
        (false, true) => (Code::UnsupportedMode, "is only for people, and this key is a program's.".into()),
        _ if may_enter == Some(false) => (Code::Forbidden, "is closed to you, as you were removed from it.".into()),
        _ if may_enter.is_none() && tournament.is_by_invitation => {
            (Code::Forbidden, "is only for those on the host's list.".into())
        }
        _ if !tournament.takes_entries() => {
            (Code::TournamentOver, "has begun, and a league takes no late entries.".into())
        }
        _ if tournament.entrants >= most => (Code::Full, format!("is full, with {most} entrants.")),
        _ => return Ok(()),
    };
    refuse(code, format!("{title} {cause}"))
}

fn has_entered(db: &Db, id: &TournamentId, player: PlayerId) -> Result<bool> {
    db.exists(&format!("SELECT 1 FROM entrants WHERE tournament_id = {ROW} AND player_id = ?2"), params![id, player])
}

pub async fn is_entrant(store: &Store, id: TournamentId, player: PlayerId) -> Result<bool> {
    store.read(move |db| has_entered(db, &id, player)).await
}

/// Of those that are open, the one that a player entered last.
pub async fn entered_by(store: &Store, player: PlayerId) -> Result<Option<Tournament>> {
    let condition = "id = (SELECT tournament_id FROM entrants JOIN tournaments ON tournaments.id = tournament_id
                           WHERE player_id = ? AND closed_at IS NULL ORDER BY visit DESC, entrants.id DESC)";
    store.read(move |db| Ok(select(db, condition, [player])?.pop())).await
}

/// They cannot enter it again.
pub fn remove(db: &Db, id: TournamentId, player: Player) -> Result<Tournament> {
    let tournament = find(db, &id)?;
    tournament.check_open()?;
    let sql = format!("DELETE FROM entrants WHERE tournament_id = {ROW} AND player_id = ?2");
    if db.run(&sql, params![id, player.id])? == 0 {
        refuse(Code::UnknownPlayer, format!("{} has not entered {}.", player.name, tournament.title))?;
    }
    db.run(&format!("INSERT OR REPLACE INTO admissions VALUES ({ROW}, ?2, 0)"), params![id, player.id])?;
    Ok(tournament)
}

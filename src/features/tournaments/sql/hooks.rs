//! What tournaments do in the core's transactions.

use super::matches::{add_match, count_result};
use crate::base::refusal::Result;
use crate::db::{Db, Pruning, Removal, Sql, SqlHooks, StoredFormat, step};
use crate::features::tournaments::model::TournamentMatch;
use crate::model::{Commit, Ending, Fixture, Format, PlayerId};
use crate::rules::Header;

const OPEN_ENTRIES: &str =
    "entrants WHERE player_id = ? AND tournament_id IN (SELECT id FROM tournaments WHERE closed_at IS NULL)";

pub struct Hooks;

impl SqlHooks for Hooks {
    fn players_tables(&self) -> &'static [&'static str] {
        &["admissions"]
    }

    fn match_began(&self, db: &Db, row: i64, fixture: &Fixture, _: &mut Header) -> Result<()> {
        fixture.format.downcast().map_or(Ok(()), |TournamentMatch { id, .. }| add_match(db, id, row))
    }

    fn match_ended(&self, db: &Db, row: i64, _: &Fixture, last: &Commit, _: &mut Ending) -> Result<()> {
        last.seat_results.map_or(Ok(()), |results| count_result(db, row, results))
    }

    fn format_of(&self, db: &Db, stored: &StoredFormat) -> Result<Option<Format>> {
        let sql =
            "SELECT code, is_for_programs FROM tournaments WHERE id = (SELECT tournament_id FROM matches WHERE id = ?)";
        let found = db.one(sql, [stored.row], |row| row.try_into())?;
        Ok(found.map(|(id, is_for_programs)| Format::of(TournamentMatch { id, is_for_programs })))
    }

    /// They leave the open tournaments. In an arena, what others have won against them stands.
    fn player_removed(&self, db: &Db, player: PlayerId, _: Removal) -> Result<()> {
        db.change(&format!("DELETE FROM {OPEN_ENTRIES}"), [player])
    }

    fn became_program(&self, db: &Db, player: PlayerId) -> Result<()> {
        db.change(&format!("DELETE FROM {OPEN_ENTRIES}"), [player])
    }

    fn keys_joined(&self, db: &Db, former: PlayerId, player: PlayerId) -> Result<()> {
        db.run("UPDATE OR IGNORE entrants SET player_id = ? WHERE player_id = ?", [player, former])?;
        let sql = "DELETE FROM entrants WHERE player_id = ?1 AND tournament_id IN (SELECT id FROM tournaments
                   WHERE closed_at IS NULL AND is_for_programs != (SELECT program FROM players WHERE id = ?1))";
        db.run(sql, [player])?;
        let sql = "DELETE FROM entrants WHERE player_id = ?1 AND tournament_id IN (SELECT id FROM tournaments
                   JOIN admissions ON tournament_id = id WHERE closed_at IS NULL AND player_id IN (?1, ?2) AND NOT may_enter)";
        db.run(sql, [player, former])?;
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

//! Deleting old matches, and with `keep_top` the old scores that nobody looks at.

use rusqlite::params;

use super::deals::IS_SEALED;
use super::error::Result;
use super::handle::{Db, Store};
use super::sql::Sql;
use crate::base::calendar::Time;
use crate::base::refusal::Refusal;

/// The rows that would go.
pub struct Pruning {
    before: Time,
    pub tournaments: Vec<i64>,
    pub scores: Vec<i64>,
    pub matches: Vec<i64>,
}

/// Scores from before ?1 that are below place ?2 in their month, and so for all time too, and are not a player's best.
/// Hidden sheets have their own places, because `undo` may bring them back.
/// On a daily's board every score is its player's best, so that saves none.
fn surplus_scores() -> String {
    format!(
        "SELECT placed.id FROM (
             SELECT *, row_number() OVER (PARTITION BY sheet_id, month ORDER BY merit, id) AS place
             FROM scores WHERE ?2 IS NOT NULL
         ) AS placed JOIN matches ON matches.id = match_id
         WHERE place > ?2 AND at < ?1 AND NOT {IS_SEALED} AND (matches.day IS NOT NULL OR NOT EXISTS (
             SELECT 1 FROM bests WHERE bests.player_id = placed.player_id AND bests.sheet_id = placed.sheet_id
             AND bests.month = '' AND score_id = placed.id))"
    )
}

/// An open deal keeps its matches, and so does a tournament that stays, whose standings are made of them.
fn is_old() -> String {
    format!(
        "ended_at < ?1 AND NOT {IS_SEALED}
         AND NOT EXISTS (SELECT 1 FROM tournaments WHERE tournaments.id = tournament_id
                         AND coalesce(closed_at >= ?1, 1))"
    )
}

impl Store {
    pub async fn plan_pruning(&self, before: Time, keep_top: Option<u32>) -> Result<Pruning, Refusal> {
        self.read(move |db| {
            let surplus = surplus_scores();
            let matches = format!(
                "SELECT id FROM matches WHERE {}
                 AND NOT EXISTS (SELECT 1 FROM scores WHERE match_id = matches.id AND +scores.id NOT IN ({surplus}))",
                is_old()
            );
            Ok(Pruning {
                before,
                tournaments: db.all("SELECT id FROM tournaments WHERE closed_at < ?", [before], |row| row.get(0))?,
                scores: db.all(&surplus, params![before, keep_top], |row| row.get(0))?,
                matches: db.all(&matches, params![before, keep_top], |row| row.get(0))?,
            })
        })
        .await
    }

    pub async fn prune(&self, Pruning { before, tournaments, scores, matches }: Pruning) -> Result<(), Refusal> {
        self.in_slices(tournaments, |db, id| Ok(db.run("DELETE FROM tournaments WHERE id = ?", [id])?)).await?;
        self.in_slices(scores, delete_score).await?;
        let sql = format!(
            "DELETE FROM matches WHERE id = ?2 AND {} AND NOT EXISTS (SELECT 1 FROM scores WHERE match_id = ?2)",
            is_old()
        );
        self.in_slices(matches, move |db, id| Ok(db.run(&sql, params![before, id])?)).await.map(drop)
    }
}

/// A deleted score leaves its number for the equal scores after it. With none after it, that can go too.
fn delete_score(db: &Db, id: i64) -> Result<usize> {
    let sql = "DELETE FROM scores WHERE id = ? RETURNING sheet_id, merit";
    let Some((sheet, merit)) = db.one(sql, [id], |row| <(i64, i64)>::try_from(row))? else { return Ok(0) };
    let needless = db.run(
        "DELETE FROM struck_scores WHERE sheet_id = ?1 AND merit = ?2 AND ties_ahead > coalesce(
             (SELECT ties_ahead FROM scores WHERE sheet_id = ?1 AND merit = ?2 ORDER BY id DESC LIMIT 1), -1)",
        [sheet, merit],
    )?;
    let sql = "UPDATE merit_counts SET struck = struck - ? WHERE sheet_id = ? AND merit = ?";
    Ok(db.run(sql, [needless as i64, sheet, merit])?)
}

//! Deleting old matches, and with `keep_top` the old scores that nobody looks at.

use rusqlite::params;

use super::deals::IS_SEALED;
use super::error::Result;
use super::handle::{Db, Store};
use super::sql::Sql;
use crate::base::calendar::Time;
use crate::base::refusal::Refusal;

/// A deal that has closed gets no new matches.
const EMPTY_DEALS: &str =
    "SELECT id FROM deals WHERE seed IS NULL AND id NOT IN (SELECT deal_id FROM matches WHERE deal_id IS NOT NULL)";
const ADD_TO_RECORDS: &str = "INSERT INTO pruned_matches
    SELECT player_id, 1, verdict IS 'won', verdict IS 'lost', verdict IS 'drew', started_at
    FROM seats JOIN matches ON id = match_id WHERE match_id = ? AND player_id IS NOT NULL
    ON CONFLICT DO UPDATE SET matches = matches + 1, wins = wins + excluded.wins, losses = losses + excluded.losses,
        draws = draws + excluded.draws, last_played = max(last_played, excluded.last_played)";

/// The rows that would go.
pub struct Pruning {
    before: Time,
    pub tournaments: Vec<i64>,
    pub scores: Vec<i64>,
    pub matches: Vec<i64>,
}

/// Scores from before ?1 that are below place ?2 in their month, and so for all time too, and are not a player's best.
/// Hidden sheets and hidden players have their own places, because `undo` and `unban` may bring them back.
/// On a daily's board every score is its player's best, so that saves none.
fn surplus_scores() -> String {
    format!(
        "SELECT placed.id FROM (
             SELECT scores.*, rank() OVER (
                 PARTITION BY sheet_id, month, player_id IN (SELECT hidden_id FROM sanctions WHERE hidden_id > 0)
                 ORDER BY merit, iif(day IS NULL, scores.id, 0)) AS place
             FROM scores JOIN sheets ON sheets.id = sheet_id WHERE ?2 IS NOT NULL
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
                "WITH old AS MATERIALIZED (
                     SELECT id FROM matches WHERE {} AND NOT EXISTS (
                         SELECT 1 FROM scores WHERE match_id = matches.id AND +scores.id NOT IN ({surplus})))
                 SELECT id FROM old
                 WHERE NOT EXISTS (SELECT 1 FROM dares WHERE first_run = old.id AND +second_run NOT IN old)
                 AND NOT EXISTS (SELECT 1 FROM dares WHERE second_run = old.id AND +first_run NOT IN old)",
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
        self.in_slices(matches, move |db, id| delete_match(db, before, id)).await?;
        let deals = self.read(|db| Ok(db.all(EMPTY_DEALS, [], |row| row.get(0))?)).await?;
        self.in_slices(deals, delete_deal).await.map(drop)
    }
}

/// The two runs of a dare go together or not at all. What they add to their players' records stays.
fn delete_match(db: &Db, before: Time, id: i64) -> Result<usize> {
    let sql = "SELECT second_run FROM dares WHERE first_run = ?1
               UNION ALL SELECT first_run FROM dares WHERE second_run = ?1";
    let other_run: Option<i64> = db.value(sql, [id])?;
    let runs: Vec<_> = other_run.into_iter().chain([id]).collect();
    let can_go = format!(
        "SELECT 1 FROM matches WHERE id = ?2 AND {} AND NOT EXISTS (SELECT 1 FROM scores WHERE match_id = ?2)",
        is_old()
    );
    for run in &runs {
        if !db.exists(&can_go, params![before, run])? {
            return Ok(0);
        }
    }
    for run in &runs {
        db.run(ADD_TO_RECORDS, [run])?;
        db.run("DELETE FROM matches WHERE id = ?", [run])?;
    }
    Ok(runs.len())
}

fn delete_deal(db: &Db, id: i64) -> Result<usize> {
    // A later deal may be given the same id.
    db.run("UPDATE news SET deal_id = NULL WHERE deal_id = ?", [id])?;
    Ok(db.run("DELETE FROM deals WHERE id = ?", [id])?)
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

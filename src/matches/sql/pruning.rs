//! Deleting old matches, and whatever the features let go with them.

use rusqlite::params;

use super::deals::IS_SEALED;
use crate::base::calendar::Time;
use crate::base::refusal::Result;
use crate::db::{Db, Pruning, Sql, Store};

/// A deal that has closed gets no new matches.
const EMPTY_DEALS: &str =
    "SELECT id FROM deals WHERE seed IS NULL AND id NOT IN (SELECT deal_id FROM matches WHERE deal_id IS NOT NULL)";
const ADD_TO_RECORDS: &str = "INSERT INTO pruned_matches
    SELECT player_id, 1, verdict IS 'won', verdict IS 'lost', verdict IS 'drew', started_at
    FROM seats JOIN matches ON id = match_id WHERE match_id = ? AND player_id IS NOT NULL
    ON CONFLICT DO UPDATE SET matches = matches + 1, wins = wins + excluded.wins, losses = losses + excluded.losses,
        draws = draws + excluded.draws, last_played = max(last_played, excluded.last_played)";

impl Store {
    pub async fn plan_pruning(&self, before: Time, keep_top: Option<u32>) -> Result<Pruning> {
        self.read(move |db| {
            let matches = db.all(&old_matches(), [before], |row| row.get(0))?.into_iter().collect();
            let mut plan = Pruning { before, keep_top, rows: Vec::new(), matches, pairs: Vec::new() };
            db.each_hook(|hook| hook.prune(db, &mut plan))?;
            Ok(plan)
        })
        .await
    }

    pub async fn prune(&self, Pruning { before, rows, matches, pairs, .. }: Pruning) -> Result<()> {
        self.take_steps(rows.into_iter().flat_map(|(_, steps)| steps).collect()).await?;
        self.in_slices(matches.into_iter().collect(), move |db, row| delete_match(db, before, row)).await?;
        let delete_both = move |db: &Db, [one, other]: [i64; 2]| {
            Ok(delete_match(db, before, one)? + delete_match(db, before, other)?)
        };
        self.in_slices(pairs, delete_both).await?;
        let deals = self.read(|db| db.all(EMPTY_DEALS, [], |row| row.get(0))).await?;
        self.in_slices(deals, delete_deal).await.map(drop)
    }
}

/// An open deal keeps its matches.
fn old_matches() -> String {
    format!("SELECT id FROM matches WHERE ended_at < ? AND NOT {IS_SEALED}")
}

/// What it adds to its players' records stays.
fn delete_match(db: &Db, before: Time, row: i64) -> Result<usize> {
    // Another pruning may have come first, and a new match have been given the row.
    if !db.exists(&format!("{} AND id = ?", old_matches()), params![before, row])? {
        return Ok(0);
    }
    db.run(ADD_TO_RECORDS, [row])?;
    let players = "SELECT player_id FROM seats WHERE match_id = ? AND player_id IS NOT NULL";
    for player in db.all(players, [row], |seat| seat.get(0))? {
        db.online.concern(player);
    }
    db.run("DELETE FROM matches WHERE id = ?", [row])
}

fn delete_deal(db: &Db, deal: i64) -> Result<usize> {
    db.each_hook(|hook| hook.deal_pruned(db, deal))?;
    db.run("DELETE FROM deals WHERE id = ?", [deal])
}

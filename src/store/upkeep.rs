//! Keeping the store small and knowing that it works.

use super::error::Result;
use super::handle::{Db, Store};
use super::sql::Sql;
use super::writer::Weight;
use crate::base::refusal::Refusal;
use crate::model::PlayerId;

/// No keys, no matches, ratings, dares or tournaments, and nothing that an operator has to see.
const FORGETTABLE: &str = "NOT EXISTS (SELECT 1 FROM keys WHERE player_id = players.id)
    AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)
    AND NOT EXISTS (SELECT 1 FROM ratings WHERE player_id = players.id)
    AND NOT EXISTS (SELECT 1 FROM dares WHERE to_id = players.id)
    AND NOT EXISTS (SELECT 1 FROM entrants WHERE player_id = players.id)
    AND NOT EXISTS (SELECT 1 FROM sanctions WHERE player_id = players.id)
    AND NOT EXISTS (SELECT 1 FROM audit WHERE player_id = players.id)";

impl Store {
    pub async fn check_health(&self) -> Result<(), Refusal> {
        let sql = "INSERT INTO heartbeat VALUES (1, 1) ON CONFLICT DO UPDATE SET beats = beats + 1";
        self.write(Weight::Light, move |db| db.change(sql, [])).await
    }

    /// Drops players who have left nothing behind, and what is left of past days and sanctions.
    /// Returns how many players went.
    pub async fn sweep(&self) -> Result<usize, Refusal> {
        self.write(Weight::Light, |db| {
            db.run("DELETE FROM rated_pairs WHERE day < ? - 1", [db.now.day()])?;
            db.change("DELETE FROM sanctions WHERE until <= ?", [db.now])
        })
        .await?;
        let sql = format!("SELECT id FROM players WHERE {FORGETTABLE}");
        let players: Vec<PlayerId> = self.read(move |db| Ok(db.all(&sql, [], |row| row.get(0))?)).await?;
        let sql = format!("DELETE FROM players WHERE id = ? AND {FORGETTABLE}");
        let forget = move |db: &Db, player| match db.visitors.connected.get(&player) {
            Some(_) => Ok(0),
            None => Ok(db.run(&sql, [player])?),
        };
        self.in_slices(players, forget).await
    }
}

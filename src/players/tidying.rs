//! Keeping the database small.

use crate::base::refusal::Result;
use crate::db::{Db, Sql, Store, Weight};
use crate::model::PlayerId;

/// No keys, no matches, and nothing that a host has to see.
const HAS_NOTHING: &str = "NOT EXISTS (SELECT 1 FROM keys WHERE player_id = players.id)
    AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)
    AND NOT EXISTS (SELECT 1 FROM sanctions WHERE player_id = players.id)
    AND NOT EXISTS (SELECT 1 FROM audit WHERE player_id = players.id)";

impl Store {
    /// Clears away what the features have no more use for. A crash only puts it off.
    pub async fn tidy(&self) -> Result<()> {
        self.take_steps(self.read(|db| db.steps(|hook| hook.tidy(db))).await?).await
    }

    /// Drops sanctions that have run out, and players who have left nothing behind. Returns how many players went.
    pub async fn sweep(&self) -> Result<usize> {
        self.write(Weight::Light, |db| db.change("DELETE FROM sanctions WHERE until <= ?", [db.now])).await?;
        let sql = format!("SELECT id FROM players WHERE {HAS_NOTHING}");
        let players = self.read(move |db| db.all(&sql, [], |row| row.get(0))).await?;
        self.in_slices(players, forget).await
    }
}

fn forget(db: &Db, player: PlayerId) -> Result<usize> {
    if db.online.connected.get(&player).is_some() || db.any_hook(|hook| hook.refers_to(db, player))? {
        return Ok(0);
    }
    db.run(&format!("DELETE FROM players WHERE id = ? AND {HAS_NOTHING}"), [player])
}

//! Erasing a player. The row stays, nameless, so that their opponents keep their history.

use rusqlite::params;

use super::audit::Act;
use super::error::Result;
use super::handle::{Db, Store};
use super::sql::Sql;
use super::writer::Weight;
use super::{daring, tournaments};
use crate::base::refusal::Refusal;
use crate::model::PlayerId;

/// Not a valid name, so nobody can take it.
pub const ERASED_NAME: &str = "(erased)";

impl Store {
    /// Takes the name and the keys of a player and of `former` guests. `finish_erasing` takes their scores.
    pub async fn erase(&self, player: PlayerId, former: Vec<PlayerId>, act: Act) -> Result<(), Refusal> {
        self.write(Weight::Lasting, move |db| {
            erase(db, player)?;
            act.log(db)
        })
        .await?;
        self.in_slices(former, erase).await?;
        self.settle().await
    }

    /// Deletes the scores of erased players, of which there may be very many. A crash only puts it off.
    pub async fn finish_erasing(&self) -> Result<(), Refusal> {
        let sql = "SELECT scores.id FROM players CROSS JOIN scores ON player_id = players.id WHERE erased";
        let scores: Vec<i64> = self.read(move |db| Ok(db.all(sql, [], |row| row.get(0))?)).await?;
        let sql = "DELETE FROM scores WHERE id = ? AND (SELECT erased FROM players WHERE id = player_id)";
        if self.in_slices(scores, move |db, score| Ok(db.run(sql, [score])?)).await? > 0 {
            self.settle().await?;
        }
        Ok(())
    }

    /// Empties the WAL, which holds earlier states of rows. False if that has to wait for a reader.
    pub async fn forget_earlier_states(&self) -> bool {
        self.checkpoints.empty().await
    }
}

fn erase(db: &Db, player: PlayerId) -> Result<usize> {
    daring::withdraw_all(db, player)?;
    tournaments::withdraw(db, player)?;
    // A key's attempts at a daily stay until it closes, or erasing would buy another.
    for table in ["keys", "ignores", "ratings", "sanctions", "news", "streaks", "beaten_bots", "bests", "barred_names"]
    {
        db.run(&format!("DELETE FROM {table} WHERE player_id = ?"), [player])?;
    }
    db.run("UPDATE audit SET detail = '' WHERE player_id = ?", [player])?;
    let sql = "UPDATE players SET name = ?, erased = 1, case_key = NULL, look_key = NULL, preferences = NULL,
               resume_hash = NULL WHERE id = ?";
    Ok(db.run(sql, params![ERASED_NAME, player])?)
}

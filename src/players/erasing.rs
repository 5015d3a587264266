//! Erasing a player. The row stays, nameless, so that their opponents keep their history.

use rusqlite::params;

use super::audit::Act;
use crate::base::refusal::Result;
use crate::db::{Db, Removal, Sql, Store};
use crate::model::PlayerId;

/// Not a valid name, so nobody can take it.
pub const ERASED_NAME: &str = "(erased)";

impl Store {
    /// Takes the name and the keys of a player and of `former` guests. What may be very many rows is left to `tidy`.
    pub async fn erase(&self, player: PlayerId, former: Vec<PlayerId>, act: Act) -> Result<()> {
        self.write_logged(act, move |db| erase(db, player)).await?;
        self.in_slices(former, erase).await?;
        self.settle().await
    }
}

fn erase(db: &Db, player: PlayerId) -> Result<usize> {
    db.note_renamed(player)?;
    db.each_hook(|hook| hook.player_removed(db, player, Removal::Erased))?;
    for table in ["keys", "ignores", "sanctions", "barred_names"].into_iter().chain(db.players_tables()) {
        db.run(&format!("DELETE FROM {table} WHERE player_id = ?"), [player])?;
    }
    db.run("UPDATE audit SET detail = '' WHERE player_id = ?", [player])?;
    let sql = "UPDATE players SET name = ?, erased = 1, case_key = NULL, look_key = NULL, preferences = NULL,
               resume_hash = NULL WHERE id = ?";
    db.run(sql, params![ERASED_NAME, player])
}

//! Whether a player is banned.

use crate::base::refusal::Result;
use crate::db::{Db, Sql};
use crate::model::PlayerId;

/// By name, or by any of their keys.
pub fn is_banned(db: &Db, player: PlayerId) -> Result<bool> {
    let sql = "SELECT 1 FROM sanctions WHERE kind = 'ban' AND coalesce(until > ?2, 1)
               AND (player_id = ?1 OR target IN (SELECT fingerprint FROM keys WHERE player_id = ?1))";
    db.exists(sql, rusqlite::params![player, db.now])
}

/// A ban without an end keeps a player off the boards and the ratings.
pub fn is_hidden(db: &Db, player: PlayerId) -> Result<bool> {
    db.exists("SELECT 1 FROM sanctions WHERE hidden_id = ?", [player])
}

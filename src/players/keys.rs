//! The SSH keys and the browsers that are one player.

use rusqlite::params;
use serde::Serialize;

use crate::base::calendar::Time;
use crate::base::refusal::{Code, Result, refuse};
use crate::db::{Db, Sql, Store, Weight};
use crate::model::{PlayerId, is_browser_key};

impl Store {
    /// Oldest first.
    pub async fn keys(&self, player: PlayerId) -> Result<Vec<LinkedKey>> {
        self.read(move |db| of_player(db, player)).await
    }

    /// `asking` is the key of the session that asks.
    pub async fn unlink_key(&self, player: PlayerId, key: String, asking: String) -> Result<()> {
        self.write(Weight::Lasting, move |db| {
            db.online.concern(player);
            let keys = of_player(db, player)?;
            match keys.iter().position(|linked| linked.fingerprint == key) {
                None => refuse(Code::UnknownKey, "That is not one of your keys.")?,
                Some(_) if keys.len() == 1 => refuse(Code::LastKey, "Your last key cannot be removed.")?,
                Some(0) if asking != key => refuse(Code::FirstKey, "Your first key can be removed only by itself.")?,
                Some(_) => db.change("DELETE FROM keys WHERE fingerprint = ?", [key]),
            }
        })
        .await
    }
}

pub fn key_owner(db: &Db, key: &str) -> Result<Option<PlayerId>> {
    db.value("SELECT player_id FROM keys WHERE fingerprint = ?", [key])
}

pub fn of_player(db: &Db, player: PlayerId) -> Result<Vec<LinkedKey>> {
    let sql = "SELECT fingerprint, added_at FROM keys WHERE player_id = ? ORDER BY id";
    db.all(sql, [player], |row| Ok(LinkedKey { fingerprint: row.get(0)?, added: row.get(1)? }))
}

pub fn ssh_keys(db: &Db, player: PlayerId) -> Result<Vec<String>> {
    let mut keys: Vec<String> =
        db.all("SELECT fingerprint FROM keys WHERE player_id = ?", [player], |row| row.get(0))?;
    keys.retain(|key| !is_browser_key(key));
    keys.shrink_to_fit();
    Ok(keys)
}

pub fn add(db: &Db, player: PlayerId, key: &str) -> Result<()> {
    db.change("INSERT INTO keys (fingerprint, player_id, added_at) VALUES (?, ?, ?)", params![key, player, db.now])
}

#[derive(Debug, Clone, Serialize)]
pub struct LinkedKey {
    pub fingerprint: String,
    pub added: Time,
}

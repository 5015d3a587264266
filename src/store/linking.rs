//! Making a key one of another player's, along with whatever waits for it.

use rusqlite::params;

use super::audit::Act;
use super::error::Result;
use super::handle::{Db, Store};
use super::sanctions;
use super::sql::Sql;
use super::writer::Weight;
use super::{daring, keys, names, players, tournaments};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::model::{Account, PlayerId};

const MAX_KEYS: usize = 10;

/// Where someone who has never played can be named: a table, and its column.
const MENTIONS: [(&str, &str); 7] = [
    ("entrants", "player_id"),
    ("news", "player_id"),
    ("ignores", "player_id"),
    ("ignores", "ignored_id"),
    ("dare_bars", "player_id"),
    ("barred_names", "player_id"),
    ("sanctions", "player_id"),
];

impl Store {
    /// Returns the player that the key now is.
    pub async fn link_key(&self, player: PlayerId, key: String) -> Result<Account, Refusal> {
        self.write(Weight::Lasting, move |db| {
            link(db, player, &key)?;
            players::account(db, player)
        })
        .await
    }

    /// For someone who has lost their key.
    pub async fn add_key(&self, player: PlayerId, key: String, act: Act) -> Result<(), Refusal> {
        self.write(Weight::Lasting, move |db| {
            if keys::owner(db, &key)? == Some(player) {
                refuse(Code::AlreadyLinked, "That key is theirs already.")?;
            }
            link(db, player, &key)?;
            act.log(db)
        })
        .await
    }
}

/// Only a key that has no matches of its own can be linked.
fn link(db: &Db, player: PlayerId, key: &str) -> Result<()> {
    if keys::of_player(db, player)?.len() >= MAX_KEYS {
        refuse(Code::TooMany, format!("A player has at most {MAX_KEYS} keys. Remove one first."))?;
    }
    if let Some(owner) = keys::owner(db, key)? {
        if owner == player {
            refuse(Code::AlreadyLinked, "This key is already yours. Use the code with your other key.")?;
        } else if has_played(db, owner)? {
            refuse(Code::KeyHasMatches, "This key has matches of its own, so it cannot be linked.")?;
        } else if keys::of_player(db, owner)?.len() > 1 {
            refuse(Code::AlreadyLinked, "This key is linked to another player. Remove it there first.")?;
        } else if sanctions::is_banned(db, owner)? {
            refuse(Code::Banned, "That key's player is banned. Lift the ban first.")?;
        }
        merge(db, owner, player)?;
    }
    // Or the new key, with the old one unlinked, would be a second attempt at the daily run.
    let sql = "INSERT OR IGNORE INTO daily_attempts
               SELECT ?1, day, game FROM keys CROSS JOIN daily_attempts USING (fingerprint) WHERE player_id = ?2";
    db.run(sql, params![key, player])?;
    keys::add(db, player, key)
}

/// Pruning takes the matches, and leaves what they added up to.
fn has_played(db: &Db, player: PlayerId) -> Result<bool> {
    for table in ["seats", "pruned_matches", "ratings", "streaks", "beaten_bots"] {
        if db.exists(&format!("SELECT 1 FROM {table} WHERE player_id = ?"), [player])? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whatever was meant for the key's `former` player, or held against them, goes to its new one.
fn merge(db: &Db, former: PlayerId, player: PlayerId) -> Result<()> {
    // Nobody dares, or ignores, themselves.
    db.run("UPDATE dares SET to_id = ?2 WHERE to_id = ?1 AND from_id != ?2", [former, player])?;
    daring::withdraw_all(db, former)?;
    db.run("DELETE FROM news WHERE player_id = ? AND other_id = ?", [former, player])?;
    db.run("DELETE FROM ignores WHERE (player_id, ignored_id) IN (VALUES (?1, ?2), (?2, ?1))", [former, player])?;
    for (table, column) in MENTIONS {
        db.run(&format!("UPDATE OR IGNORE {table} SET {column} = ?2 WHERE {column} = ?1"), [former, player])?;
    }
    // What is left, the player had already.
    tournaments::withdraw(db, former)?;
    db.run("DELETE FROM keys WHERE player_id = ?", [former])?;
    names::release(db, former)
}

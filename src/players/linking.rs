//! Making a key one of another player's, along with whatever waits for it.

use super::audit::Act;
use super::bans::is_banned;
use super::keys::{self, key_owner};
use super::programs::is_program;
use super::{accounts, names};
use crate::base::refusal::{Code, Result, refuse};
use crate::db::{Db, Sql, Store, Weight};
use crate::model::{Account, PlayerId};

const MAX_KEYS: usize = 10;

impl Store {
    /// Returns the player that the key now is.
    pub async fn link_key(&self, player: PlayerId, key: String) -> Result<Account> {
        self.write(Weight::Lasting, move |db| {
            link(db, player, &key)?;
            accounts::account(db, player)
        })
        .await
    }

    /// For someone who has lost their key.
    pub async fn add_key(&self, player: PlayerId, key: String, act: Act) -> Result<()> {
        self.write_logged(act, move |db| {
            if key_owner(db, &key)? == Some(player) {
                refuse(Code::AlreadyLinked, "That key is theirs already.")?;
            }
            link(db, player, &key)
        })
        .await
    }
}

/// Only a key that has no matches of its own can be linked.
fn link(db: &Db, player: PlayerId, key: &str) -> Result<()> {
    if keys::of_player(db, player)?.len() >= MAX_KEYS {
        refuse(Code::TooMany, format!("A player has at most {MAX_KEYS} keys. Remove one first."))?;
    }
    if let Some(owner) = key_owner(db, key)? {
        if owner == player {
            refuse(Code::AlreadyLinked, "This key is already yours. Use the code with your other key.")?;
        } else if has_played(db, owner)? {
            refuse(Code::KeyHasMatches, "This key has matches of its own, so it cannot be linked.")?;
        } else if keys::of_player(db, owner)?.len() > 1 {
            refuse(Code::AlreadyLinked, "This key is linked to another player. Remove it there first.")?;
        } else if is_program(db, owner)? && !is_program(db, player)? {
            refuse(Code::UnsupportedMode, "This key is a program's, so it cannot become a person's.")?;
        } else if is_banned(db, owner)? {
            refuse(Code::Banned, "That key's player is banned. Lift the ban first.")?;
        }
        merge(db, owner, player)?;
    }
    db.online.concern(player);
    db.each_hook(|hook| hook.key_added(db, player, key))?;
    keys::add(db, player, key)
}

/// Pruning takes the matches, and leaves what they added up to.
fn has_played(db: &Db, player: PlayerId) -> Result<bool> {
    for table in ["seats", "pruned_matches"] {
        if db.exists(&format!("SELECT 1 FROM {table} WHERE player_id = ?"), [player])? {
            return Ok(true);
        }
    }
    db.any_hook(|hook| hook.has_results(db, player))
}

/// Whatever was meant for the key's `former` player, or held against them, goes to its new one.
fn merge(db: &Db, former: PlayerId, player: PlayerId) -> Result<()> {
    db.note_renamed(former)?;
    db.each_hook(|hook| hook.keys_joined(db, former, player))?;
    // Nobody ignores themselves.
    db.run("DELETE FROM ignores WHERE (player_id, ignored_id) IN (VALUES (?1, ?2), (?2, ?1))", [former, player])?;
    db.run("UPDATE OR IGNORE ignores SET ignored_id = ?2 WHERE ignored_id = ?1", [former, player])?;
    for table in ["ignores", "barred_names", "sanctions"].into_iter().chain(db.players_tables()) {
        db.run(&format!("UPDATE OR IGNORE {table} SET player_id = ?2 WHERE player_id = ?1"), [former, player])?;
        // What is left, the player had already.
        db.run(&format!("DELETE FROM {table} WHERE player_id = ?"), [former])?;
    }
    db.run("DELETE FROM keys WHERE player_id = ?", [former])?;
    names::release(db, former)
}

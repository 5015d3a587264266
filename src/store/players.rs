//! Players: their names, keys, preferences and whom they ignore.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rusqlite::{Connection, params};
use serde::Serialize;

use super::{Result, Sql, Store, Weight};
use crate::calendar::Time;
use crate::code::ResumeCode;
use crate::player::{Name, Player, PlayerId, name_keys};
use crate::rate::lock;
use crate::refusal::{Refusal, refuse};
use crate::term::Preferences;
use crate::text::quoted;

const MAX_KEYS: u32 = 10;
const MAX_IGNORED: u32 = 100;
/// Numbers tried in order after a taken name, before random ones: a thousand `root`s must not mean a thousand tries.
const NUMBERS_IN_ORDER: u32 = 9;

/// How many sessions each player has. A guest holds a name only while connected or seated.
pub(super) type Visits = Arc<Mutex<HashMap<PlayerId, usize>>>;

struct Visit(Visits, PlayerId);

impl Visit {
    fn begin(visits: &Visits, player: PlayerId) -> Self {
        *lock(visits).entry(player).or_default() += 1;
        Self(visits.clone(), player)
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let mut visits = lock(&self.0);
        match visits.get_mut(&self.1) {
            Some(sessions @ 2..) => *sessions -= 1,
            _ => drop(visits.remove(&self.1)),
        }
    }
}

/// A player who is signed in, for as long as this lives.
pub struct Account {
    pub player: Player,
    /// False while the name is one that the arcade picked.
    pub name_chosen: bool,
    pub preferences: Preferences,
    pub ignored: Vec<PlayerId>,
    _visit: Visit,
}

#[derive(Clone)]
pub enum Credential {
    Key(String),
    Guest(ResumeCode),
}

#[derive(Clone)]
pub enum Naming {
    /// Picked by the player, and remembered as their choice.
    Chosen(Name),
    /// Given with `--name`: this or nothing, but the full screen will still ask.
    Exact(Name),
    /// This, or a free name like it.
    Like(Name),
}

#[derive(Debug, Clone, Serialize)]
pub struct LinkedKey {
    pub fingerprint: String,
    pub added: Time,
}

impl Store {
    pub async fn sign_in(&self, credential: Credential) -> Result<Option<Account>, Refusal> {
        let visits = self.visits.clone();
        match credential {
            Credential::Key(key) => {
                self.read(move |db| key_owner(db, &key)?.map(|player| account(db, &visits, player)).transpose()).await
            }
            Credential::Guest(code) => {
                self.write(Weight::Light, move |db| {
                    let sql = "SELECT id, name, case_key IS NULL FROM players WHERE resume_hash = ?";
                    let found: Option<(PlayerId, String, bool)> = db.one(sql, [code.hash()], |row| row.try_into())?;
                    let Some((player, name, was_released)) = found else { return Ok(None) };
                    if was_released {
                        give_name(db, &visits, player, &Naming::Like(Name::salvaged(&name)))?;
                    }
                    account(db, &visits, player).map(Some)
                })
                .await
            }
        }
    }

    /// If another session has just made this key's player, this is that player.
    pub async fn sign_up(&self, credential: Credential, naming: Naming) -> Result<Account, Refusal> {
        let visits = self.visits.clone();
        self.write(Weight::Light, move |db| {
            let (key, resume_hash) = match &credential {
                Credential::Key(key) => (Some(key), None),
                Credential::Guest(code) => (None, Some(code.hash())),
            };
            if let Some(player) = key.map(|key| key_owner(db, key)).transpose()?.flatten() {
                return account(db, &visits, player);
            }
            let sql = "INSERT INTO players (name, guest, name_chosen, resume_hash) VALUES ('', ?, 0, ?)";
            db.run(sql, params![key.is_none(), resume_hash])?;
            let player = PlayerId(db.last_insert_rowid());
            give_name(db, &visits, player, &naming)?;
            if let Some(key) = key {
                add_key(db, player, key)?;
            }
            account(db, &visits, player)
        })
        .await
    }

    pub async fn rename(&self, player: PlayerId, naming: Naming) -> Result<Name, Refusal> {
        let visits = self.visits.clone();
        self.write(Weight::Lasting, move |db| give_name(db, &visits, player, &naming)).await
    }

    /// The name that a newcomer would get.
    pub async fn free_name(&self, like: Name) -> Result<Name, Refusal> {
        let visits = self.visits.clone();
        self.read(move |db| free_name(db, &visits, None, &like)).await
    }

    /// Whoever has a name, in any letter case.
    pub async fn find_player(&self, name: &str) -> Result<Player, Refusal> {
        let ([key, _], name) = (name_keys(name), quoted(name));
        let sql = "SELECT id, name, guest FROM players WHERE case_key = ?";
        let found = self.read(move |db| Ok(db.one(sql, [key], read_player)?)).await?;
        found.ok_or_else(|| Refusal::new("unknown_player", format!("No player is called {name}.")))
    }

    pub async fn save_preferences(&self, player: PlayerId, preferences: Preferences) -> Result<(), Refusal> {
        let (sql, json) =
            ("UPDATE players SET preferences = ? WHERE id = ?", serde_json::json!(preferences).to_string());
        self.write(Weight::Light, move |db| Ok(db.run(sql, params![json, player]).map(drop)?)).await
    }

    pub async fn set_ignored(&self, player: PlayerId, other: PlayerId, ignored: bool) -> Result<(), Refusal> {
        self.write(Weight::Light, move |db| {
            db.run("DELETE FROM ignores WHERE player_id = ? AND ignored_id = ?", [player, other])?;
            if ignored && db.value("SELECT count(*) FROM ignores WHERE player_id = ?", [player])? >= Some(MAX_IGNORED) {
                refuse("too_many", format!("You can ignore at most {MAX_IGNORED} players."))?;
            } else if ignored {
                db.run("INSERT INTO ignores VALUES (?, ?)", [player, other])?;
            }
            Ok(())
        })
        .await
    }

    /// Oldest first.
    pub async fn keys(&self, player: PlayerId) -> Result<Vec<LinkedKey>, Refusal> {
        self.read(move |db| keys(db, player)).await
    }

    /// Makes a key that has no matches of its own one of this player's.
    pub async fn link_key(&self, player: PlayerId, key: String) -> Result<(), Refusal> {
        self.write(Weight::Lasting, move |db| {
            if keys(db, player)?.len() >= MAX_KEYS as usize {
                refuse("too_many", format!("A player has at most {MAX_KEYS} keys. Remove one first."))?;
            }
            if let Some(owner) = key_owner(db, &key)? {
                if owner == player {
                    refuse("already_linked", "This key is already yours. Use the code with your other key.")?;
                } else if db.exists("SELECT 1 FROM seats WHERE player_id = ?", [owner])? {
                    refuse("key_has_matches", "This key has matches of its own, so it cannot be linked.")?;
                } else if keys(db, owner)?.len() > 1 {
                    refuse("already_linked", "This key is linked to another player. Remove it there first.")?;
                }
                db.run("DELETE FROM keys WHERE player_id = ?", [owner])?;
                release_name(db, owner)?;
            }
            add_key(db, player, &key)
        })
        .await
    }

    /// `asking` is the key of the session that asks.
    pub async fn unlink_key(&self, player: PlayerId, key: String, asking: String) -> Result<(), Refusal> {
        self.write(Weight::Lasting, move |db| {
            let keys = keys(db, player)?;
            match keys.iter().position(|linked| linked.fingerprint == key) {
                None => refuse("unknown_key", "That is not one of your keys.")?,
                Some(_) if keys.len() == 1 => refuse("last_key", "Your last key cannot be removed.")?,
                Some(0) if asking != key => refuse("first_key", "Your first key can be removed only by itself.")?,
                Some(_) => Ok(db.run("DELETE FROM keys WHERE fingerprint = ?", [key]).map(drop)?),
            }
        })
        .await
    }
}

fn read_player(row: &rusqlite::Row) -> rusqlite::Result<Player> {
    Ok(Player { id: row.get(0)?, name: row.get(1)?, guest: row.get(2)? })
}

fn key_owner(db: &Connection, key: &str) -> Result<Option<PlayerId>> {
    Ok(db.value("SELECT player_id FROM keys WHERE fingerprint = ?", [key])?)
}

fn keys(db: &Connection, player: PlayerId) -> Result<Vec<LinkedKey>> {
    let sql = "SELECT fingerprint, added_at FROM keys WHERE player_id = ? ORDER BY id";
    Ok(db.all(sql, [player], |row| Ok(LinkedKey { fingerprint: row.get(0)?, added: row.get(1)? }))?)
}

fn add_key(db: &Connection, player: PlayerId, key: &str) -> Result<()> {
    let sql = "INSERT INTO keys (fingerprint, player_id, added_at) VALUES (?, ?, ?)";
    Ok(db.run(sql, params![key, player, Time::now()]).map(drop)?)
}

fn account(db: &Connection, visits: &Visits, id: PlayerId) -> Result<Account> {
    let sql = "SELECT id, name, guest, name_chosen, preferences FROM players WHERE id = ?";
    let read = |row: &rusqlite::Row| Ok((read_player(row)?, row.get(3)?, row.get::<_, Option<String>>(4)?));
    let (player, name_chosen, json) = db.one(sql, [id], read)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
    Ok(Account {
        player,
        name_chosen,
        preferences: json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default(),
        ignored: db.all("SELECT ignored_id FROM ignores WHERE player_id = ?", [id], |row| row.get(0))?,
        _visit: Visit::begin(visits, id),
    })
}

/// None if the name is held. Otherwise the guests who have gone, and whose claim on it has lapsed.
fn lapsed_holders(
    db: &Connection,
    visits: &Visits,
    claimant: Option<PlayerId>,
    name: &Name,
) -> Result<Option<Vec<PlayerId>>> {
    let sql = "SELECT id, guest
                   AND NOT EXISTS (SELECT 1 FROM sanctions WHERE player_id = players.id AND coalesce(until > ?4, 1))
                   AND NOT EXISTS (SELECT 1 FROM matches WHERE ended_at IS NULL
                                   AND id = (SELECT max(match_id) FROM seats WHERE player_id = players.id))
               FROM players WHERE (case_key = ?1 OR look_key = ?2) AND id IS NOT ?3";
    let [case_key, look_key] = name_keys(name.as_str());
    let holders: Vec<(PlayerId, bool)> =
        db.all(sql, params![case_key, look_key, claimant, Time::now()], |row| row.try_into())?;
    let visits = lock(visits);
    Ok(holders
        .into_iter()
        .map(|(id, unseated_guest)| (unseated_guest && !visits.contains_key(&id)).then_some(id))
        .collect())
}

fn free_name(db: &Connection, visits: &Visits, claimant: Option<PlayerId>, like: &Name) -> Result<Name> {
    let mut candidate = like.clone();
    let mut number = 1;
    while lapsed_holders(db, visits, claimant, &candidate)?.is_none() {
        number += 1;
        candidate =
            like.numbered(if number <= NUMBERS_IN_ORDER { number } else { rand::random_range(10..number.pow(4)) });
    }
    Ok(candidate)
}

fn release_name(db: &Connection, player: PlayerId) -> Result<()> {
    Ok(db.run("UPDATE players SET case_key = NULL, look_key = NULL WHERE id = ?", [player]).map(drop)?)
}

pub(super) fn give_name(db: &Connection, visits: &Visits, player: PlayerId, naming: &Naming) -> Result<Name> {
    let name = match naming {
        Naming::Chosen(name) | Naming::Exact(name) => name.clone(),
        Naming::Like(like) => free_name(db, visits, Some(player), like)?,
    };
    let taken =
        || Refusal::new("name_taken", format!("The name {name}, or one that looks like it, is taken. Choose another."));
    for guest in lapsed_holders(db, visits, Some(player), &name)?.ok_or_else(taken)? {
        release_name(db, guest)?;
    }
    let [case_key, look_key] = name_keys(name.as_str());
    db.run(
        "UPDATE players SET name = ?, case_key = ?, look_key = ?, name_chosen = name_chosen OR ? WHERE id = ? AND NOT erased",
        params![name.as_str(), case_key, look_key, matches!(naming, Naming::Chosen(_)), player],
    )?;
    Ok(name)
}

//! Players: signing in, signing up and preferences.

use std::sync::Arc;

use rusqlite::params;

use super::keys::{self, key_owner};
use super::names;
use crate::base::refusal::{Code, Refusal, Result};
use crate::base::text::quoted;
use crate::db::{Db, Sql, Store, Weight};
use crate::model::{Account, Identity, Name, Naming, Player, PlayerId, ResumeCode, name_keys};
use crate::term::Preferences;

/// Makes or renames the player that a command needs, in the same transaction as that command.
#[derive(Clone)]
pub struct SignUp {
    pub identity: Arc<Identity>,
    /// None keeps a player's name, and gives a newcomer one like their user name.
    pub naming: Option<Naming>,
}

impl SignUp {
    /// A new name may be on show in TopScore.txt.
    pub fn weight(&self) -> Weight {
        if self.naming.is_some() && self.identity.is_stored() { Weight::Lasting } else { Weight::Light }
    }

    fn naming_or_like_current(&self) -> Naming {
        self.naming.clone().unwrap_or_else(|| Naming::Like(self.identity.likely_name()))
    }

    fn has_chosen_name(&self) -> bool {
        self.identity.has_chosen_name() || matches!(self.naming, Some(Naming::Chosen(_)))
    }
}

impl Store {
    pub async fn find_key_owner(&self, key: String) -> Result<Option<PlayerId>> {
        self.read(move |db| key_owner(db, &key)).await
    }

    pub async fn sign_in(&self, player: PlayerId) -> Result<Account> {
        self.read(move |db| account(db, player)).await
    }

    pub async fn find_guest(&self, code: ResumeCode) -> Result<Option<PlayerId>> {
        self.read(move |db| db.value("SELECT id FROM players WHERE resume_hash = ?", [code.hash()])).await
    }

    /// A guest whose name has gone to someone else meanwhile gets one like it.
    pub async fn sign_in_guest(&self, guest: PlayerId) -> Result<Account> {
        let sql = "SELECT 1 FROM players WHERE id = ? AND case_key IS NOT NULL";
        let still_named = self.read(move |db| db.exists(sql, [guest])?.then(|| account(db, guest)).transpose());
        if let Some(account) = still_named.await? {
            return Ok(account);
        }
        self.write(Weight::Light, move |db| {
            let name: Option<String> = db.value("SELECT name FROM players WHERE id = ?", [guest])?;
            give_name(db, guest, &Naming::Like(Name::salvaged(&name.unwrap_or_default())), false)?;
            account(db, guest)
        })
        .await
    }

    /// Makes or renames a player. A guest who has not played stays in memory.
    pub async fn sign_up(&self, sign_up: SignUp) -> Result<Account> {
        let signing_up = self.write(sign_up.weight(), move |db| {
            let known = sign_up.identity.id();
            if sign_up.identity.has_key() || is_stored(db, known)? {
                return Ok((store_player(db, &sign_up)?, None));
            }
            let name = Arc::new(names::vacancy(db, known, &sign_up.naming_or_like_current())?.name);
            let id = known.unwrap_or_else(|| db.online.new_id());
            db.online.granted.insert(id, &name);
            let player = Player::guest(id, db.names.of(id, name.to_string()));
            let account = Account {
                passing: Some(db.online.add_passing(player.clone(), &name)),
                player,
                name_chosen: sign_up.has_chosen_name(),
                preferences: None,
                ssh_keys: Vec::new(),
                ignored: Vec::new(),
                version: db.online.connected.hold(id),
            };
            Ok((account, Some(name)))
        });
        let (account, name_with_no_row) = signing_up.await?;
        if let Some(name) = name_with_no_row {
            self.names().give(account.player.id, name.as_str());
        }
        Ok(account)
    }

    /// Stores a guest who has not played, so that an operator can act on them.
    pub async fn keep_guest(&self, guest: Player) -> Result<()> {
        self.write(Weight::Light, move |db| keep_guest(db, &guest)).await
    }

    /// The name that a newcomer would get.
    pub async fn free_name(&self, like: Name) -> Result<Name> {
        self.read(move |db| Ok(names::vacancy(db, None, &Naming::Like(like))?.name)).await
    }

    /// The guest of this name, if they have gone and left a match unfinished.
    pub async fn absent_guest(&self, name: Name) -> Result<Option<String>> {
        self.read(move |db| names::absent_guest(db, &name)).await
    }

    /// Whoever has a name, in any letter case.
    pub async fn find_player(&self, name: &str) -> Result<Player> {
        if let Some(guest) = self.online().find_passing(name) {
            return Ok(Player::clone(&guest));
        }
        let [key, _] = name_keys(name);
        let sql = "SELECT id, name, guest, program FROM players WHERE case_key = ?";
        let found = self.read(move |db| db.one(sql, [key], |row| db.player(row))).await?;
        found.ok_or_else(|| unknown_player(name))
    }

    pub async fn save_preferences(&self, player: PlayerId, preferences: Preferences) -> Result<()> {
        let sql = "UPDATE players SET preferences = ? WHERE id = ?";
        let json = serde_json::json!(preferences).to_string();
        self.write(Weight::Light, move |db| db.change(sql, params![json, player])).await
    }
}

pub fn unknown_player(name: &str) -> Refusal {
    Refusal::new(Code::UnknownPlayer, format!("No player is called {}.", quoted(name)))
}

fn is_stored(db: &Db, player: Option<PlayerId>) -> Result<bool> {
    db.exists("SELECT 1 FROM players WHERE id = ?", [player])
}

fn insert(db: &Db, player: PlayerId, guest: bool) -> Result<()> {
    db.change("INSERT INTO players (id, name, guest, name_chosen) VALUES (?, '', ?, 0)", params![player, guest])
}

pub fn give_name(db: &Db, player: PlayerId, naming: &Naming, chosen: bool) -> Result<()> {
    names::vacancy(db, Some(player), naming)?.fill(db, player, chosen)
}

/// Stores the player if they are not stored yet, under the name that they ask for.
pub fn store_player(db: &Db, sign_up: &SignUp) -> Result<Account> {
    let identity = &sign_up.identity;
    let player = identity.id().unwrap_or_else(|| db.online.new_id());
    let is_new = !is_stored(db, Some(player))?;
    if is_new {
        insert(db, player, !identity.has_key())?;
        if let Some(key) = identity.key() {
            keys::add(db, player, key)?;
        }
    }
    if let Some(code) = identity.resume_code().filter(|_| !identity.is_stored()) {
        db.run("UPDATE players SET resume_hash = ? WHERE id = ? AND NOT erased", params![code.hash(), player])?;
    }
    if is_new || sign_up.naming.is_some() {
        give_name(db, player, &sign_up.naming_or_like_current(), sign_up.has_chosen_name())?;
    }
    account(db, player)
}

/// Stores a guest who has no connection, and so no way to come back: the second player at one keyboard.
pub fn add_companion(db: &Db, name: Name) -> Result<Player> {
    let id = db.online.new_id();
    insert(db, id, true)?;
    give_name(db, id, &Naming::Chosen(name.clone()), true)?;
    Ok(Player::guest(id, db.names.of(id, name.to_string())))
}

/// Gives a passing guest a row, so that an ignore, a sanction or the audit log can refer to it.
pub fn keep_guest(db: &Db, guest: &Player) -> Result<()> {
    if is_stored(db, Some(guest.id))? {
        return Ok(());
    }
    insert(db, guest.id, true)?;
    let granted = db.online.granted.get(&guest.id).map(Arc::unwrap_or_clone);
    let name = granted.unwrap_or_else(|| Name::salvaged(&guest.name.get()));
    give_name(db, guest.id, &Naming::Like(name), true)
}

pub fn account(db: &Db, id: PlayerId) -> Result<Account> {
    let sql = "SELECT id, name, guest, name_chosen, preferences, program FROM players WHERE id = ?";
    let read = |row: &rusqlite::Row| Ok((db.player(row)?, row.get(3)?, row.get::<_, Option<String>>(4)?));
    let (player, name_chosen, json) = db.one(sql, [id], read)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
    Ok(Account {
        player,
        name_chosen,
        preferences: json.and_then(|json| serde_json::from_str(&json).ok()),
        ssh_keys: keys::ssh_keys(db, id)?,
        ignored: db.all("SELECT ignored_id FROM ignores WHERE player_id = ?", [id], |row| row.get(0))?,
        version: db.online.connected.hold(id),
        passing: None,
    })
}

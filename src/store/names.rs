//! Who holds which name. A guest holds one only while connected, seated or in a tournament.
//! They are not stored until they play.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use rusqlite::{Connection, params};

use super::error::Result;
use super::sql::Sql;
use crate::base::calendar::Time;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::base::sync::WeakMap;
use crate::model::{HeldMatch, Name, Naming, Player, PlayerId, name_keys};

/// Numbers tried in order after a taken name, before random ones: a thousand `root`s must not mean a thousand tries.
const NUMBERS_IN_ORDER: u32 = 9;
/// How long a name that an operator took from a guest is kept from all guests.
const BARRED_TO_GUESTS: Duration = Duration::from_secs(24 * 60 * 60);

/// What is known only of those who are connected. Their accounts hold it, so it goes when they do.
pub(super) struct Visitors {
    pub connected: WeakMap<PlayerId, ()>,
    /// Guests who have not played, under each of their name's two keys.
    passing: [WeakMap<String, Player>; 2],
    /// Ids are given out here, because a passing guest needs one and has no row.
    last_id: AtomicI64,
}

/// A name that is free, and the guests who have gone and still have it on their rows.
pub(super) struct Vacancy {
    pub name: Name,
    lapsed: Vec<PlayerId>,
}

impl Visitors {
    pub fn new(connection: &Connection) -> Result<Self> {
        // A mute may know of a passing guest's id, which no row has.
        let sql = "SELECT max(id) FROM (SELECT seq AS id FROM sqlite_sequence WHERE name = 'players'
                                        UNION ALL SELECT guests_after FROM sanctions)";
        let last_id = connection.value(sql, [])?;
        Ok(Self {
            connected: WeakMap::default(),
            passing: Default::default(),
            last_id: AtomicI64::new(last_id.unwrap_or(0)),
        })
    }

    pub fn last_id(&self) -> PlayerId {
        PlayerId(self.last_id.load(Ordering::Relaxed))
    }

    pub fn new_id(&self) -> PlayerId {
        PlayerId(self.last_id.fetch_add(1, Ordering::Relaxed) + 1)
    }

    /// The name is the guest's for as long as what this returns lives.
    pub fn add_passing(&self, guest: Player) -> Arc<Player> {
        let guest = Arc::new(guest);
        for (names, key) in self.passing.iter().zip(name_keys(&guest.name)) {
            names.insert(key, &guest);
        }
        guest
    }

    pub fn find_passing(&self, name: &str) -> Option<Arc<Player>> {
        let [case_key, _] = name_keys(name);
        self.passing[0].get(&case_key)
    }

    /// The name that `naming` gives, unless somebody other than the claimant holds it.
    pub fn vacancy(&self, db: &Connection, now: Time, claimant: Option<PlayerId>, naming: &Naming) -> Result<Vacancy> {
        let mut wanted = naming.name().clone();
        if is_barred(db, now, claimant, &wanted)? {
            if !matches!(naming, Naming::Like(_)) {
                refuse(Code::NameTaken, format!("The host has taken the name {wanted} away. Choose another."))?;
            }
            wanted = Name::salvaged("");
        }
        let mut name = wanted.clone();
        let mut tries = 1;
        loop {
            if let Some(lapsed) = self.lapsed_holders(db, now, claimant, &name)? {
                return Ok(Vacancy { name, lapsed });
            }
            if !matches!(naming, Naming::Like(_)) {
                let message = match self.absent_guest(db, &name)? {
                    Some(guest) => format!(
                        "{}: type it on the first screen, or use resume CODE.",
                        HeldMatch::waits_for_guest(&guest)
                    ),
                    None => format!("The name {name}, or one that looks like it, is taken. Choose another."),
                };
                return Err(Refusal::new(Code::NameTaken, message).into());
            }
            tries += 1;
            let number = if tries <= NUMBERS_IN_ORDER { tries } else { rand::random_range(10..tries.pow(4)) };
            name = wanted.numbered(number);
        }
    }

    /// The guest who holds a name only because a match waits for them.
    pub fn absent_guest(&self, db: &Connection, name: &Name) -> Result<Option<String>> {
        let sql = "SELECT id, name FROM players JOIN held_seats ON player_id = id WHERE case_key = ? AND guest";
        let holder: Option<(PlayerId, String)> = db.one(sql, [&name_keys(name.as_str())[0]], |row| row.try_into())?;
        Ok(holder.filter(|(guest, _)| self.connected.get(guest).is_none()).map(|(_, name)| name))
    }

    /// None if the name is held.
    fn lapsed_holders(
        &self,
        db: &Connection,
        now: Time,
        claimant: Option<PlayerId>,
        name: &Name,
    ) -> Result<Option<Vec<PlayerId>>> {
        let keys = name_keys(name.as_str());
        let mut passing = self.passing.iter().zip(&keys).filter_map(|(names, key)| names.get(key));
        if passing.any(|guest| Some(guest.id) != claimant) {
            return Ok(None);
        }
        let sql = "SELECT id, guest
                       AND NOT EXISTS (SELECT 1 FROM sanctions WHERE player_id = players.id AND coalesce(until > ?4, 1))
                       AND NOT EXISTS (SELECT 1 FROM held_seats WHERE player_id = players.id)
                       AND NOT EXISTS (SELECT 1 FROM entrants JOIN tournaments ON tournaments.id = tournament_id
                                       WHERE player_id = players.id AND closed_at IS NULL)
                       AND NOT EXISTS (SELECT 1 FROM matches WHERE ended_at IS NULL
                                       AND id = (SELECT max(match_id) FROM seats WHERE player_id = players.id))
                   FROM players WHERE (case_key = ?1 OR look_key = ?2) AND id IS NOT ?3";
        let holders: Vec<(PlayerId, bool)> =
            db.all(sql, params![keys[0], keys[1], claimant, now], |row| row.try_into())?;
        let mut lapsed = Vec::new();
        for (holder, is_unseated_guest) in holders {
            if !is_unseated_guest || self.connected.get(&holder).is_some() {
                return Ok(None);
            }
            lapsed.push(holder);
        }
        Ok(Some(lapsed))
    }
}

impl Vacancy {
    /// Puts the name on a stored player's row.
    pub fn fill(&self, db: &Connection, player: PlayerId, chosen: bool) -> Result<()> {
        for &guest in &self.lapsed {
            release(db, guest)?;
        }
        let [case_key, look_key] = name_keys(self.name.as_str());
        let sql = "UPDATE players SET name = ?, case_key = ?, look_key = ?, name_chosen = name_chosen OR ?
                   WHERE id = ? AND NOT erased";
        db.change(sql, params![self.name.as_str(), case_key, look_key, chosen, player])
    }
}

/// The name stays on the player's scores, and is free for others.
pub(super) fn release(db: &Connection, player: PlayerId) -> Result<()> {
    db.change("UPDATE players SET case_key = NULL, look_key = NULL WHERE id = ?", [player])
}

/// Bars a player from the name that they have, as an operator renames them.
pub(super) fn take_away(db: &Connection, now: Time, player: PlayerId) -> Result<()> {
    let name: Option<String> = db.value("SELECT name FROM players WHERE id = ?", [player])?;
    let [case_key, look_key] = name_keys(&name.unwrap_or_default());
    let sql = "INSERT OR REPLACE INTO barred_names SELECT id, ?, ?, iif(guest, ?, NULL) FROM players WHERE id = ?";
    db.change(sql, params![case_key, look_key, now.plus(BARRED_TO_GUESTS), player])
}

/// An operator can give back a name that was taken away.
pub(super) fn allow(db: &Connection, player: PlayerId, name: &Name) -> Result<()> {
    let [case_key, look_key] = name_keys(name.as_str());
    let sql = "DELETE FROM barred_names WHERE (case_key = ? OR look_key = ?)
               AND (player_id = ? OR guests_until IS NOT NULL)";
    db.change(sql, params![case_key, look_key, player])
}

fn is_barred(db: &Connection, now: Time, claimant: Option<PlayerId>, name: &Name) -> Result<bool> {
    let [case_key, look_key] = name_keys(name.as_str());
    let sql = "SELECT 1 FROM barred_names WHERE (case_key = ?1 OR look_key = ?2)
               AND (player_id = ?3 OR guests_until > ?4 AND NOT EXISTS (SELECT 1 FROM keys WHERE player_id = ?3))";
    Ok(db.exists(sql, params![case_key, look_key, claimant, now])?)
}

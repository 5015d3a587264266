//! Who holds which name. A guest holds one only while connected, seated or expected back.
//! They are not stored until they play.

use std::time::Duration;

use rusqlite::params;

use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::db::{Db, Sql};
use crate::model::{HeldMatch, Name, Naming, PlayerId, name_keys};

/// Numbers tried in order after a taken name, before random ones: a thousand `root`s must not mean a thousand tries.
const NUMBERS_IN_ORDER: u32 = 9;
/// How long a name that an operator took from a guest is kept from all guests.
const BARRED_TO_GUESTS: Duration = Duration::from_secs(24 * 60 * 60);

/// A name that is free, and the guests who have gone and still have it on their rows.
pub struct Vacancy {
    pub name: Name,
    lapsed: Vec<PlayerId>,
}

/// The name that `naming` gives, unless somebody other than the claimant holds it.
pub fn vacancy(db: &Db, claimant: Option<PlayerId>, naming: &Naming) -> Result<Vacancy> {
    let mut wanted = naming.name().clone();
    if is_barred(db, claimant, &wanted)? {
        if !matches!(naming, Naming::Like(_)) {
            refuse(Code::NameTaken, format!("The host has taken the name {wanted} away. Choose another."))?;
        }
        wanted = Name::salvaged("");
    }
    let mut name = wanted.clone();
    let mut tries = 1;
    loop {
        if let Some(lapsed) = lapsed_holders(db, claimant, &name)? {
            return Ok(Vacancy { name, lapsed });
        }
        if !matches!(naming, Naming::Like(_)) {
            let message = match absent_guest(db, &name)? {
                Some(guest) => {
                    format!("{}: type it on the first screen, or use resume CODE.", HeldMatch::waits_for_guest(&guest))
                }
                None => format!("The name {name}, or one that looks like it, is taken. Choose another."),
            };
            return Err(Refusal::new(Code::NameTaken, message));
        }
        tries += 1;
        let number = if tries <= NUMBERS_IN_ORDER { tries } else { rand::random_range(10..tries.pow(4)) };
        name = wanted.numbered(number);
    }
}

/// The guest who holds a name only because a match waits for them.
pub fn absent_guest(db: &Db, name: &Name) -> Result<Option<String>> {
    let sql = "SELECT id, name FROM players JOIN held_seats ON player_id = id WHERE case_key = ? AND guest";
    let holder: Option<(PlayerId, String)> = db.one(sql, [&name_keys(name.as_str())[0]], |row| row.try_into())?;
    Ok(holder.filter(|(guest, _)| db.online.connected.get(guest).is_none()).map(|(_, name)| name))
}

/// None if the name is held.
fn lapsed_holders(db: &Db, claimant: Option<PlayerId>, name: &Name) -> Result<Option<Vec<PlayerId>>> {
    let keys = name_keys(name.as_str());
    if db.online.passing_like(&keys).any(|guest| Some(guest.id) != claimant) {
        return Ok(None);
    }
    let sql = "SELECT id, guest
                   AND NOT EXISTS (SELECT 1 FROM sanctions WHERE player_id = players.id AND coalesce(until > ?4, 1))
                   AND NOT EXISTS (SELECT 1 FROM held_seats WHERE player_id = players.id)
                   AND NOT EXISTS (SELECT 1 FROM matches WHERE ended_at IS NULL
                                   AND id = (SELECT max(match_id) FROM seats WHERE player_id = players.id))
               FROM players WHERE (case_key = ?1 OR look_key = ?2) AND id IS NOT ?3";
    let holders: Vec<(PlayerId, bool)> =
        db.all(sql, params![keys[0], keys[1], claimant, db.now], |row| row.try_into())?;
    let mut lapsed = Vec::new();
    for (holder, is_unseated_guest) in holders {
        if !is_unseated_guest || db.online.connected.get(&holder).is_some() || is_expected(db, holder)? {
            return Ok(None);
        }
        lapsed.push(holder);
    }
    Ok(Some(lapsed))
}

impl Vacancy {
    /// Puts the name on a stored player's row.
    pub fn fill(&self, db: &Db, player: PlayerId, chosen: bool) -> Result<()> {
        for &guest in &self.lapsed {
            release(db, guest)?;
        }
        let [case_key, look_key] = name_keys(self.name.as_str());
        let sql = "UPDATE players SET name = ?, case_key = ?, look_key = ?, name_chosen = name_chosen OR ?
                   WHERE id = ? AND NOT erased";
        db.run(sql, params![self.name.as_str(), case_key, look_key, chosen, player])?;
        db.note_renamed(player)
    }
}

/// The name stays on the player's scores, and is free for others.
pub fn release(db: &Db, player: PlayerId) -> Result<()> {
    db.change("UPDATE players SET case_key = NULL, look_key = NULL WHERE id = ?", [player])
}

/// Bars a player from the name that they have, as an operator renames them.
pub fn take_away(db: &Db, player: PlayerId) -> Result<()> {
    let name: Option<String> = db.value("SELECT name FROM players WHERE id = ?", [player])?;
    let [case_key, look_key] = name_keys(&name.unwrap_or_default());
    let sql = "INSERT OR REPLACE INTO barred_names SELECT id, ?, ?, iif(guest, ?, NULL) FROM players WHERE id = ?";
    db.change(sql, params![case_key, look_key, db.now.plus(BARRED_TO_GUESTS), player])
}

/// An operator can give back a name that was taken away.
pub fn allow(db: &Db, player: PlayerId, name: &Name) -> Result<()> {
    let [case_key, look_key] = name_keys(name.as_str());
    let sql = "DELETE FROM barred_names WHERE (case_key = ? OR look_key = ?)
               AND (player_id = ? OR guests_until IS NOT NULL)";
    db.change(sql, params![case_key, look_key, player])
}

fn is_barred(db: &Db, claimant: Option<PlayerId>, name: &Name) -> Result<bool> {
    let [case_key, look_key] = name_keys(name.as_str());
    let sql = "SELECT 1 FROM barred_names WHERE (case_key = ?1 OR look_key = ?2)
               AND (player_id = ?3 OR guests_until > ?4 AND NOT EXISTS (SELECT 1 FROM keys WHERE player_id = ?3))";
    db.exists(sql, params![case_key, look_key, claimant, db.now])
}

/// Some feature keeps a place for this player.
pub fn is_expected(db: &Db, player: PlayerId) -> Result<bool> {
    db.any_hook(|hook| hook.expects(db, player))
}

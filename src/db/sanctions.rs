//! The bans and mutes in force. They are kept in memory, because every connection is checked against them.

use std::net::IpAddr;

use super::handle::{Db, Store};
use super::sql::Sql;
use crate::base::refusal::Result;
use crate::model::{Identity, NewGuests, Penalty, PlayerId, Sanction, Target};

impl Store {
    pub fn check_sanctions(
        &self,
        penalty: Penalty,
        player: Option<PlayerId>,
        key: Option<&str>,
        address: IpAddr,
    ) -> Result<()> {
        let applies = |each: &Sanction| each.penalty == penalty && each.target.covers(player, key, address);
        self.find_sanction(applies).map_or(Ok(()), |sanction| Err(sanction.refusal()))
    }

    /// Refuses a guest who may be a muted one come back.
    pub fn check_new_guest(&self, identity: &Identity) -> Result<()> {
        let applies = |each: &Sanction| each.new_guests.is_some_and(|guests| guests.include(identity));
        self.find_sanction(applies).map_or(Ok(()), |sanction| Err(sanction.refusal_of_new_guest()))
    }

    fn find_sanction(&self, applies: impl Fn(&Sanction) -> bool) -> Option<Sanction> {
        let now = self.clock().time();
        self.sanctions().iter().find(|each| applies(each) && each.is_in_force(now)).cloned()
    }
}

pub fn in_force(db: &Db) -> Result<Vec<Sanction>> {
    let sql = "SELECT kind = 'ban', player_id, coalesce(name, target), until, reason, guests_from, guests_after
               FROM sanctions LEFT JOIN players ON players.id = player_id
               WHERE coalesce(until > ?, 1) ORDER BY sanctions.id";
    db.all(sql, [db.now], read_sanction)
}

fn read_sanction(row: &rusqlite::Row) -> rusqlite::Result<Sanction> {
    type Columns<Until> = (bool, Option<PlayerId>, String, Until, String, Option<String>, Option<PlayerId>);
    let (is_ban, player, text, until, reason, guests_from, guests_after): Columns<_> = row.try_into()?;
    let penalty = if is_ban { Penalty::Ban } else { Penalty::Mute };
    let target = match player {
        Some(player) => Target::Player(player, text),
        None => text.parse().map_or(Target::Key(text), Target::Network),
    };
    let network = guests_from.and_then(|network| network.parse().ok());
    let new_guests = network.zip(guests_after).map(|(from, after)| NewGuests { from, after });
    Ok(Sanction { penalty, target, until, reason, new_guests })
}

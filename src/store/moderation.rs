//! Bans, mutes and renaming.

use std::net::IpAddr;

use rusqlite::params;

use super::audit::Act;
use super::error::Result;
use super::handle::{Db, Store};
use super::sql::Sql;
use super::writer::Weight;
use super::{daring, keys, players};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::model::{Account, Name, Naming, Penalty, Player, PlayerId, Sanction, Target, name_keys};

impl Store {
    pub fn check_sanctions(
        &self,
        penalty: Penalty,
        player: Option<PlayerId>,
        key: Option<&str>,
        address: IpAddr,
    ) -> Result<(), Refusal> {
        let now = self.surroundings.clock.time();
        let applies = |each: &&Sanction| {
            each.penalty == penalty && each.target.covers(player, key, address) && each.is_in_force(now)
        };
        self.latest.borrow().sanctions.iter().find(applies).map_or(Ok(()), |sanction| Err(sanction.refusal()))
    }

    /// Replaces any like it on the same target.
    pub async fn impose(&self, sanction: Sanction, act: Act) -> Result<(), Refusal> {
        self.write(Weight::Lasting, move |db| {
            let Sanction { penalty, target, until, reason } = &sanction;
            lift(db, *penalty, target)?;
            let sql = "INSERT INTO sanctions (kind, player_id, target, until, reason) VALUES (?, ?, ?, ?, ?)";
            db.run(sql, params![penalty.name(), target.player(), target.impersonal(), until, reason])?;
            if let Some(player) = banned_player(db, &sanction)? {
                daring::withdraw_all(db, player)?;
            }
            act.log(db)
        })
        .await
    }

    pub async fn lift(&self, penalty: Penalty, target: Target, act: Act) -> Result<(), Refusal> {
        self.write(Weight::Lasting, move |db| match lift(db, penalty, &target)? {
            0 => refuse(Code::NoSanction, format!("There is no {} on {target}.", penalty.name()))?,
            _ => act.log(db),
        })
        .await
    }

    /// Stores a guest who has not played, so that an operator can act on them.
    pub async fn keep_guest(&self, guest: Player) -> Result<(), Refusal> {
        self.write(Weight::Light, move |db| players::keep_guest(db, &guest)).await
    }

    /// The guests who had a name, or one like it, and have lost their hold on it. It is still on their scores.
    pub async fn former_guests(&self, name: &str) -> Result<Vec<Player>, Refusal> {
        let wanted = name_keys(name);
        let sql = "SELECT id, name, guest FROM players WHERE case_key IS NULL AND guest AND NOT erased ORDER BY id";
        self.read(move |db| {
            let mut guests = db.all(sql, [], players::read_player)?;
            guests.retain(|guest| name_keys(&guest.name).iter().zip(&wanted).any(|(one, other)| one == other));
            Ok(guests)
        })
        .await
    }

    /// The `former` guests are shown under the new name too, and still do not hold it.
    pub async fn impose_name(
        &self,
        player: PlayerId,
        former: Vec<PlayerId>,
        name: Name,
        act: Act,
    ) -> Result<Account, Refusal> {
        let naming = Naming::Chosen(name.clone());
        let rename = move |db: &Db| {
            players::give_name(db, player, &naming, true)?;
            act.log(db)?;
            players::account(db, player)
        };
        let account = self.write(Weight::Lasting, rename).await?;
        let sql = "UPDATE players SET name = ? WHERE id = ? AND case_key IS NULL AND NOT erased";
        self.in_slices(former, move |db, guest| Ok(db.run(sql, params![name.as_str(), guest])?)).await?;
        self.settle().await?;
        Ok(account)
    }
}

fn banned_player(db: &Db, sanction: &Sanction) -> Result<Option<PlayerId>> {
    match (sanction.penalty, &sanction.target) {
        (Penalty::Ban, Target::Key(key)) => keys::owner(db, key),
        (Penalty::Ban, target) => Ok(target.player()),
        (Penalty::Mute, _) => Ok(None),
    }
}

fn lift(db: &Db, penalty: Penalty, target: &Target) -> Result<usize> {
    let sql = "DELETE FROM sanctions WHERE kind = ? AND player_id IS ? AND target IS ?";
    Ok(db.run(sql, params![penalty.name(), target.player(), target.impersonal()])?)
}

pub(super) fn in_force(db: &Db) -> Result<Vec<Sanction>> {
    let sql = "SELECT kind = 'ban', player_id, coalesce(name, target), until, reason
               FROM sanctions LEFT JOIN players ON players.id = player_id
               WHERE coalesce(until > ?, 1) ORDER BY sanctions.id";
    Ok(db.all(sql, [db.now], |row| {
        let (is_ban, player, text, until, reason): (bool, Option<PlayerId>, String, _, _) = row.try_into()?;
        let target = match player {
            Some(player) => Target::Player(player, text),
            None => text.parse().map_or(Target::Key(text), Target::Network),
        };
        Ok(Sanction { penalty: if is_ban { Penalty::Ban } else { Penalty::Mute }, target, until, reason })
    })?)
}

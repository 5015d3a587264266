//! Bans, mutes and renaming.

use rusqlite::params;

use super::audit::Act;
use super::error::Result;
use super::handle::{Db, Store};
use super::sql::Sql;
use super::writer::Weight;
use super::{daring, keys, names, players, tournaments};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::model::{Account, Name, Naming, Penalty, Player, PlayerId, Sanction, Target, name_keys};

impl Store {
    /// Replaces any like it on the same target. `thrown_out` are those online whom it covers.
    pub async fn impose(&self, sanction: Sanction, thrown_out: Vec<PlayerId>, act: Act) -> Result<(), Refusal> {
        self.write(Weight::Lasting, move |db| {
            let Sanction { penalty, target, until, reason, new_guests } = &sanction;
            let banned = banned_player(db, &sanction)?;
            let hidden = banned.filter(|_| until.is_none());
            let from = new_guests.map(|guests| guests.from.to_string());
            let after = new_guests.map(|guests| guests.after);
            lift(db, *penalty, target)?;
            db.run(
                "INSERT INTO sanctions (kind, player_id, target, until, reason, hidden_id, guests_from, guests_after)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                params![penalty.name(), target.player(), target.impersonal(), until, reason, hidden, from, after],
            )?;
            if let Some(player) = banned {
                daring::withdraw_all(db, player)?;
            }
            for player in banned.into_iter().chain(thrown_out) {
                tournaments::withdraw(db, player)?;
            }
            act.log(db)
        })
        .await
    }

    /// Whoever becomes a player from now on has a higher one.
    pub fn last_player_id(&self) -> PlayerId {
        self.surroundings.visitors.last_id()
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
            names::take_away(db, db.now, player)?;
            names::allow(db, player, naming.name())?;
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

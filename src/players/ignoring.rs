//! Whom a player ignores.

use rusqlite::params;

use super::accounts::{SignUp, account, enrol, keep_guest};
use crate::base::refusal::{Code, Result, refuse};
use crate::db::{Db, Sql, Store};
use crate::model::{Account, Player, PlayerId};

const MAX_IGNORED: u32 = 100;

impl Store {
    pub async fn set_ignored(&self, sign_up: SignUp, other: Player, ignored: bool) -> Result<Account> {
        self.write(sign_up.weight(), move |db| {
            let player = enrol(db, &sign_up)?.player.id;
            db.run("DELETE FROM ignores WHERE player_id = ? AND ignored_id = ?", [player, other.id])?;
            if ignored {
                if db.value("SELECT count(*) FROM ignores WHERE player_id = ?", [player])? >= Some(MAX_IGNORED) {
                    refuse(Code::TooMany, format!("You can ignore at most {MAX_IGNORED} players."))?;
                }
                keep_guest(db, &other)?;
                db.run("INSERT INTO ignores VALUES (?, ?)", [player, other.id])?;
            } else {
                db.each_hook(|hook| hook.stopped_ignoring(db, player, other.id))?;
            }
            account(db, player)
        })
        .await
    }
}

pub fn ignores(db: &Db, player: PlayerId, other: Option<PlayerId>) -> Result<bool> {
    db.exists("SELECT 1 FROM ignores WHERE player_id = ? AND ignored_id = ?", params![player, other])
}

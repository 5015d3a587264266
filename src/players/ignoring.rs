//! Whom a player ignores.

use rusqlite::params;

use super::accounts::keep_guest;
use crate::base::refusal::{Code, Result, refuse};
use crate::db::{Db, Sql};
use crate::model::{Player, PlayerId};

const MAX_IGNORED: u32 = 100;

pub fn set_ignored(db: &Db, player: PlayerId, other: &Player, ignored: bool) -> Result<()> {
    db.online.concern(player);
    db.run("DELETE FROM ignores WHERE player_id = ? AND ignored_id = ?", [player, other.id])?;
    if !ignored {
        return db.each_hook(|hook| hook.stopped_ignoring(db, player, other.id));
    }
    if db.value("SELECT count(*) FROM ignores WHERE player_id = ?", [player])? >= Some(MAX_IGNORED) {
        return refuse(Code::TooMany, format!("You can ignore at most {MAX_IGNORED} players."));
    }
    keep_guest(db, other)?;
    db.change("INSERT INTO ignores VALUES (?, ?)", [player, other.id])
}

pub fn ignores(db: &Db, player: PlayerId, other: Option<PlayerId>) -> Result<bool> {
    db.exists("SELECT 1 FROM ignores WHERE player_id = ? AND ignored_id = ?", params![player, other])
}

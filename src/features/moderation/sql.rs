//! Imposing and lifting bans and mutes.

use rusqlite::params;

use crate::base::refusal::{Code, Result, refuse};
use crate::db::{Db, Removal, Sql};
use crate::model::{Penalty, PlayerId, Sanction, Target};
use crate::players::{self};

/// Replaces any like it on the same target. `thrown_out` are those online whom it covers.
pub fn impose(db: &Db, sanction: Sanction, thrown_out: Vec<PlayerId>) -> Result<()> {
    let Sanction { penalty, target, until, reason, new_guests } = &sanction;
    let banned = banned_player(db, &sanction)?;
    let hidden = banned.filter(|_| until.is_none());
    let from = new_guests.map(|guests| guests.from.to_string());
    let after = new_guests.map(|guests| guests.after);
    delete(db, *penalty, target)?;
    db.run(
        "INSERT INTO sanctions (kind, player_id, target, until, reason, hidden_id, guests_from, guests_after)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        params![penalty.name(), target.player(), target.impersonal(), until, reason, hidden, from, after],
    )?;
    if let Some(player) = banned {
        db.each_hook(|hook| hook.player_removed(db, player, Removal::Banned))?;
    }
    for player in thrown_out {
        db.each_hook(|hook| hook.player_removed(db, player, Removal::ThrownOut))?;
    }
    Ok(())
}

pub fn lift(db: &Db, penalty: Penalty, target: &Target) -> Result<()> {
    if delete(db, penalty, target)? == 0 {
        refuse(Code::NoSanction, format!("There is no {} on {target}.", penalty.name()))?;
    }
    Ok(())
}

fn banned_player(db: &Db, sanction: &Sanction) -> Result<Option<PlayerId>> {
    match (sanction.penalty, &sanction.target) {
        (Penalty::Ban, Target::Key(key)) => players::key_owner(db, key),
        (Penalty::Ban, target) => Ok(target.player()),
        (Penalty::Mute, _) => Ok(None),
    }
}

fn delete(db: &Db, penalty: Penalty, target: &Target) -> Result<usize> {
    let sql = "DELETE FROM sanctions WHERE kind = ? AND player_id IS ? AND target IS ?";
    db.run(sql, params![penalty.name(), target.player(), target.impersonal()])
}

//! Keys that programs play with.

use crate::base::refusal::Result;
use crate::db::{Db, Sql};
use crate::model::PlayerId;

pub fn is_program(db: &Db, player: PlayerId) -> Result<bool> {
    db.exists("SELECT 1 FROM players WHERE id = ? AND program", [player])
}

/// For good. What may be very many scores is left to `tidy`.
pub fn make_program(db: &Db, player: PlayerId) -> Result<()> {
    if db.run("UPDATE players SET program = 1 WHERE id = ? AND NOT program", [player])? == 0 {
        return Ok(());
    }
    db.online.concern(player);
    db.note_renamed(player)?;
    db.each_hook(|hook| hook.became_program(db, player))
}

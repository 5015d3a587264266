//! News. An item is written in the same transaction as its cause.

use rusqlite::params;

use super::model::{Happening, Item, Stored};
use crate::base::calendar::Time;
use crate::base::refusal::Result;
use crate::db::{Db, Json, Sql, SqlHooks};
use crate::model::{PlayerId, label};

/// Older items are deleted.
const KEPT: u32 = 50;

const COLUMNS: &str = "SELECT player_id, news.id, at, read, game, variant, name, kind, detail, program
                       FROM news LEFT JOIN players ON players.id = other_id";
const OF_PLAYER: &str = "WHERE player_id = ? ORDER BY news.id DESC";

pub struct Hooks;

impl SqlHooks for Hooks {
    fn players_tables(&self) -> &'static [&'static str] {
        &["news"]
    }

    fn player_renamed(&self, db: &Db, player: PlayerId) -> Result<()> {
        let sql = "SELECT DISTINCT player_id FROM news WHERE other_id = ?";
        db.all(sql, [player], |row| row.get(0).map(|told| db.online.concern(told))).map(drop)
    }

    fn keys_joined(&self, db: &Db, former: PlayerId, player: PlayerId) -> Result<()> {
        db.change("DELETE FROM news WHERE player_id = ? AND other_id = ?", [former, player])
    }

    fn deal_pruned(&self, db: &Db, deal: i64) -> Result<()> {
        db.change("UPDATE news SET deal_id = NULL WHERE deal_id = ?", [deal])
    }
}

pub fn mark_read(db: &Db, ids: &[i64]) -> Result<()> {
    for id in ids {
        let reader = db.value("UPDATE news SET read = 1 WHERE id = ? RETURNING player_id", [id])?;
        reader.into_iter().for_each(|reader| db.online.concern(reader));
    }
    Ok(())
}

/// Newest first.
pub fn of_player(db: &Db, player: PlayerId) -> Result<Vec<Stored>> {
    select(db, OF_PLAYER, player.0)
}

/// Everyone's, oldest first.
pub fn after(db: &Db, id: i64) -> Result<Vec<Stored>> {
    select(db, "WHERE news.id > ? ORDER BY news.id", id)
}

pub fn last_id(db: &Db) -> Result<i64> {
    Ok(db.value("SELECT max(id) FROM news", [])?.unwrap_or(0))
}

fn select(db: &Db, condition: &str, parameter: i64) -> Result<Vec<Stored>> {
    type Columns = (PlayerId, i64, Time, bool, String, String, Option<String>, String, String, Option<bool>);
    let mut items = Vec::new();
    for row in db.all(&format!("{COLUMNS} {condition}"), [parameter], |row| row.try_into())? {
        let (player, id, at, read, game, variant, name, kind, detail, program): Columns = row;
        let other = name.zip(program).map(|(name, program)| label(&name, program));
        let variant = db.catalog.find(&game, Some(&variant))?;
        items.push(Stored { id, player, at, read, variant, other, kind, detail });
    }
    Ok(items)
}

/// A guest who has gone is told nothing, having no key to come back with.
pub fn tell<T: Happening>(db: &Db, player: PlayerId, item: Item<T>) -> Result<()> {
    let has_key = db.exists("SELECT 1 FROM keys WHERE player_id = ?", [player])?;
    if !has_key && db.online.connected.get(&player).is_none() {
        return Ok(());
    }
    db.online.concern(player);
    let (game, variant) = item.variant.ids();
    db.run(
        "INSERT OR IGNORE INTO news (player_id, at, game, variant, other_id, deal_id, kind, detail)
         SELECT id, ?, ?, ?, ?, ?, ?, ? FROM players WHERE id = ? AND NOT erased",
        params![db.now, game, variant, item.other, item.deal, T::KIND, Json(&item.what), player],
    )?;
    let sql =
        "DELETE FROM news WHERE id IN (SELECT id FROM news WHERE player_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)";
    db.change(sql, params![player, KEPT])
}

/// For an item that asks for something which can no longer be done.
pub fn withdraw(db: &Db, deal: i64, kind: &str) -> Result<()> {
    db.change("UPDATE news SET read = 1 WHERE deal_id = ? AND kind = ?", params![deal, kind])
}

pub fn was_told<T: Happening>(db: &Db, player: PlayerId, is_it: impl Fn(T) -> bool) -> Result<bool> {
    let sql = "SELECT detail FROM news WHERE player_id = ? AND kind = ?";
    Ok(db.all(sql, params![player, T::KIND], |row| row.get(0))?.into_iter().any(|Json(told)| is_it(told)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_use_indexes() {
        crate::db::assert_indexed(&[&format!("SELECT * FROM news {OF_PLAYER}")]);
    }
}

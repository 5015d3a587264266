//! News. An item is written in the same transaction as its cause.

use rusqlite::params;

use super::model::{Happening, News};
use crate::base::refusal::Refusal;
use crate::db::{Db, Hooks, Json, Removal, Result, Sql, Store, Weight};
use crate::model::PlayerId;
use crate::rules::Discipline;

/// Older items are deleted.
const KEPT: u32 = 50;

const COLUMNS: &str = "SELECT player_id, news.id, at, read, game, variant, name, detail
                       FROM news LEFT JOIN players ON players.id = other_id";
const OF_PLAYER: &str = "WHERE player_id = ? ORDER BY news.id DESC";

pub struct Item {
    pub discipline: Discipline,
    pub other: Option<PlayerId>,
    pub deal: Option<i64>,
    pub what: Happening,
}

pub struct Tables;

impl Hooks for Tables {
    fn player_removed(&self, db: &Db, player: PlayerId, why: Removal) -> Result<()> {
        if why == Removal::Erased {
            db.run("DELETE FROM news WHERE player_id = ?", [player])?;
        }
        Ok(())
    }

    fn keys_joined(&self, db: &Db, former: PlayerId, player: PlayerId) -> Result<()> {
        db.run("DELETE FROM news WHERE player_id = ? AND other_id = ?", [former, player])?;
        db.change("UPDATE OR IGNORE news SET player_id = ? WHERE player_id = ?", [player, former])
    }

    fn deal_pruned(&self, db: &Db, deal: i64) -> Result<()> {
        db.change("UPDATE news SET deal_id = NULL WHERE deal_id = ?", [deal])
    }
}

impl Store {
    /// Newest first.
    pub async fn news(&self, player: PlayerId) -> Result<Vec<News>, Refusal> {
        self.read(move |db| of_player(db, player)).await
    }

    pub async fn last_news(&self) -> Result<i64, Refusal> {
        self.read(|db| Ok(db.value("SELECT max(id) FROM news", [])?.unwrap_or(0))).await
    }

    /// Everyone's, oldest first.
    pub async fn news_after(&self, id: i64) -> Result<Vec<(PlayerId, News)>, Refusal> {
        self.read(move |db| select(db, "WHERE news.id > ? ORDER BY news.id", id)).await
    }

    pub async fn mark_read(&self, ids: Vec<i64>) -> Result<(), Refusal> {
        if ids.is_empty() {
            return Ok(());
        }
        let mark = |db: &Db, id| db.change("UPDATE news SET read = 1 WHERE id = ?", [id]);
        self.write(Weight::Light, move |db| ids.into_iter().try_for_each(|id| mark(db, id))).await
    }
}

pub fn of_player(db: &Db, player: PlayerId) -> Result<Vec<News>> {
    Ok(select(db, OF_PLAYER, player.0)?.into_iter().map(|(_, news)| news).collect())
}

fn select(db: &Db, condition: &str, parameter: i64) -> Result<Vec<(PlayerId, News)>> {
    let mut items = Vec::new();
    for row in db.all(&format!("{COLUMNS} {condition}"), [parameter], |row| row.try_into())? {
        let (player, id, at, read, game, variant, other, Json(what)): (_, _, _, _, String, String, _, _) = row;
        let discipline = db.catalog.find(&game, Some(&variant))?;
        items.push((player, News { id, at, read, discipline, other, what }));
    }
    Ok(items)
}

/// A guest who has gone is told nothing, having no key to come back with.
pub fn tell(db: &Db, player: PlayerId, item: Item) -> Result<()> {
    let has_key = db.exists("SELECT 1 FROM keys WHERE player_id = ?", [player])?;
    if !has_key && db.online.connected.get(&player).is_none() {
        return Ok(());
    }
    let (game, variant) = item.discipline.ids();
    db.run(
        "INSERT OR IGNORE INTO news (player_id, at, game, variant, other_id, deal_id, kind, detail)
         SELECT id, ?, ?, ?, ?, ?, ?, ? FROM players WHERE id = ? AND NOT erased",
        params![db.now, game, variant, item.other, item.deal, item.what.kind(), Json(&item.what), player],
    )?;
    let sql =
        "DELETE FROM news WHERE id IN (SELECT id FROM news WHERE player_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)";
    db.change(sql, params![player, KEPT])
}

/// For an item that asks for something which can no longer be done.
pub fn withdraw(db: &Db, deal: i64, kind: &str) -> Result<()> {
    db.change("UPDATE news SET read = 1 WHERE deal_id = ? AND kind = ?", params![deal, kind])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_use_indexes() {
        crate::db::assert_indexed(&[&format!("SELECT * FROM news {OF_PLAYER}")]);
    }
}

//! News. An item is written in the same transaction as its cause.

use rusqlite::params;

use super::error::Result;
use super::handle::{Db, Store};
use super::sql::{Json, Sql};
use super::writer::Weight;
use crate::base::refusal::Refusal;
use crate::model::{Happening, News, PlayerId};
use crate::rules::Discipline;

/// Older items are deleted.
const KEPT: u32 = 50;

const COLUMNS: &str = "SELECT player_id, news.id, at, read, game, variant, name, detail
                       FROM news LEFT JOIN players ON players.id = other_id";
pub(super) const OF_PLAYER: &str = "WHERE player_id = ? ORDER BY news.id DESC";

pub(super) struct Item {
    pub discipline: Discipline,
    pub other: Option<PlayerId>,
    pub deal: Option<i64>,
    pub what: Happening,
}

impl Store {
    /// Newest first.
    pub async fn news(&self, player: PlayerId) -> Result<Vec<News>, Refusal> {
        self.read(move |db| of_player(db, player)).await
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

pub(super) fn of_player(db: &Db, player: PlayerId) -> Result<Vec<News>> {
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

pub(super) fn last_id(db: &Db) -> Result<i64> {
    Ok(db.value("SELECT max(id) FROM news", [])?.unwrap_or(0))
}

/// A guest who has gone is told nothing, having no key to come back with.
pub(super) fn tell(db: &Db, player: PlayerId, item: Item) -> Result<()> {
    let has_key = db.exists("SELECT 1 FROM keys WHERE player_id = ?", [player])?;
    if !has_key && db.visitors.connected.get(&player).is_none() {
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

//! Deals: the seed and setup that the runs of a daily or of a dare share, and that are sealed until it closes.

use rusqlite::params;

use super::error::Result;
use super::handle::{Db, Store};
use super::sql::Sql;
use crate::base::calendar::{Day, Time};
use crate::base::refusal::Refusal;
use crate::model::{Deal, MatchId};
use crate::rules::Header;

/// For a query on `matches`.
pub(super) const IS_SEALED: &str = "EXISTS (SELECT 1 FROM deals WHERE deals.id = deal_id AND deals.seed IS NOT NULL)";

impl Store {
    /// The deal that keeps a match sealed, if one does.
    pub async fn seal_of(&self, id: MatchId) -> Result<Option<Deal>, Refusal> {
        self.read(move |db| {
            let sql = format!("SELECT day FROM matches WHERE code = ? AND {IS_SEALED}");
            let sealed: Option<Option<Day>> = db.one(&sql, [id], |row| row.get(0))?;
            Ok(sealed.map(|day| day.map_or(Deal::Dare, Deal::Daily)))
        })
        .await
    }
}

/// Makes a deal of this header, and returns its row.
pub(super) fn open(db: &Db, header: &mut Header, day: Option<Day>) -> Result<i64> {
    header.share();
    let (game, variant) = header.discipline.ids();
    db.run(
        "INSERT INTO deals (game, variant, day, closes_at, rules_version, seed, setup) VALUES (?, ?, ?, ?, ?, ?, ?)",
        params![game, variant, day, day.map(Day::closing), header.rules_version, header.seed.0, header.setup],
    )?;
    Ok(db.last_insert_rowid())
}

/// Gives a header the deal's seed and setup. False if the deal has closed.
pub(super) fn share(db: &Db, deal: i64, header: &mut Header) -> Result<bool> {
    let sql = "SELECT rules_version, seed, setup FROM deals WHERE id = ? AND seed IS NOT NULL";
    let Some(dealt) = db.one(sql, [deal], |row| row.try_into())? else { return Ok(false) };
    (header.rules_version, header.seed.0, header.setup) = dealt;
    Ok(true)
}

pub(super) fn set_closing(db: &Db, deal: i64, closing: Option<Time>) -> Result<()> {
    db.change("UPDATE deals SET closes_at = ? WHERE id = ?", params![closing, deal])
}

pub(super) fn has_open_run(db: &Db, deal: i64) -> Result<bool> {
    Ok(db.exists("SELECT 1 FROM matches WHERE deal_id = ? AND ended_at IS NULL", [deal])?)
}

/// Nobody is given the deal again, even if the date should come back. It stays sealed while a run of it is open.
pub(super) fn close(db: &Db, deal: i64) -> Result<()> {
    if has_open_run(db, deal)? {
        return Ok(());
    }
    db.change("UPDATE deals SET rules_version = NULL, seed = NULL, setup = NULL WHERE id = ?", [deal])
}

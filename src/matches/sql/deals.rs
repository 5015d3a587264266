//! Deals: a seed and a setup that several runs share, and that are sealed until the deal closes.

use rusqlite::params;

use super::loading;
use crate::base::calendar::{Day, Time};
use crate::base::refusal::{Refusal, Result};
use crate::db::{ChoreStep, Db, Sql, Store};
use crate::model::{MatchId, Way};
use crate::rules::{Header, Seed, Variant};

/// For a query on `matches`.
pub const IS_SEALED: &str = "EXISTS (SELECT 1 FROM deals WHERE deals.id = deal_id AND deals.seed IS NOT NULL)";

const EXPIRED_RUNS: &str =
    "SELECT code FROM matches WHERE ended_at IS NULL AND deal_id IS NOT NULL AND expires_at <= ?";
const OPEN_RUNS: &str = "SELECT code FROM matches WHERE deal_id = ? AND ended_at IS NULL";
const DUE_DEALS: &str = "SELECT id FROM deals WHERE seed IS NOT NULL AND closes_at <= ?";

impl Store {
    /// Why a match cannot be seen, if its deal is open.
    pub async fn why_sealed(&self, id: MatchId) -> Result<Option<Refusal>> {
        self.read(move |db| {
            if !db.exists(&format!("SELECT 1 FROM matches WHERE code = ? AND {IS_SEALED}"), [&id])? {
                return Ok(None);
            }
            Ok(loading::summary(db, &id)?.fixture.format.way().map(Way::why_sealed))
        })
        .await
    }

    /// A run or a deal has to be ended before the deals can be seen as they now stand.
    pub async fn is_anything_overdue(&self) -> Result<bool> {
        self.read(|db| Ok(db.exists(EXPIRED_RUNS, [db.now])? || db.exists(DUE_DEALS, [db.now])?)).await
    }

    pub async fn expired_runs(&self) -> Result<Vec<MatchId>> {
        self.read(|db| db.all(EXPIRED_RUNS, [db.now], |row| row.get(0))).await
    }

    /// What closes the first so many of the deals that are due.
    pub async fn plan_closing(&self, most: usize) -> Result<Vec<ChoreStep>> {
        self.read(move |db| {
            let sql = format!(
                "{DUE_DEALS} AND NOT EXISTS (SELECT 1 FROM matches WHERE deal_id = deals.id AND ended_at IS NULL)
                 LIMIT ?"
            );
            let mut steps = Vec::new();
            for deal in db.all(&sql, params![db.now, most as i64], |row| row.get(0))? {
                steps.extend(db.steps(|hook| hook.deal_due(db, deal))?);
            }
            Ok(steps)
        })
        .await
    }
}

/// Makes a deal of a run that has just been stored, and returns its id.
pub fn open(db: &Db, run: i64, header: &mut Header, day: Option<Day>, closing: Option<Time>) -> Result<i64> {
    let deal = open_empty(db, header, day, closing)?;
    share(db, deal, run, header)?;
    Ok(deal)
}

/// A deal that has no run yet. Returns its id.
pub fn open_empty(db: &Db, header: &mut Header, day: Option<Day>, closing: Option<Time>) -> Result<i64> {
    header.share();
    let (game, variant) = header.variant.ids();
    db.run(
        "INSERT INTO deals (game, variant, day, closes_at, rules_version, seed, setup) VALUES (?, ?, ?, ?, ?, ?, ?)",
        params![game, variant, day, closing, header.rules_version, header.seed.0, header.setup],
    )?;
    Ok(db.last_insert_rowid())
}

/// What a run of a deal starts from. None if the deal has closed.
pub fn header(db: &Db, deal: i64, variant: Variant) -> Result<Option<Header>> {
    let sql = "SELECT rules_version, seed, setup FROM deals WHERE id = ? AND seed IS NOT NULL";
    let dealt = db.one(sql, [deal], |row| row.try_into())?;
    Ok(dealt.map(|(rules_version, seed, setup)| Header { variant, rules_version, players: 1, seed: Seed(seed), setup }))
}

/// Gives a run that has just been stored the deal's seed and setup. False if the deal has closed.
pub fn share(db: &Db, deal: i64, run: i64, header: &mut Header) -> Result<bool> {
    let Some(dealt) = self::header(db, deal, header.variant)? else { return Ok(false) };
    *header = dealt;
    let sql = "UPDATE matches SET deal_id = ?, rules_version = ?, seed = ?, setup = ? WHERE id = ?";
    db.run(sql, params![deal, header.rules_version, header.seed.0, header.setup, run])?;
    Ok(true)
}

pub fn set_closing(db: &Db, deal: i64, closing: Option<Time>) -> Result<()> {
    db.change("UPDATE deals SET closes_at = ? WHERE id = ?", params![closing, deal])
}

pub fn open_runs(db: &Db, deal: i64) -> Result<Vec<MatchId>> {
    db.all(OPEN_RUNS, [deal], |row| row.get(0))
}

/// Nobody is given the deal again, even if the date should come back. It stays sealed while a run of it is open.
pub fn close(db: &Db, deal: i64) -> Result<()> {
    if db.exists(OPEN_RUNS, [deal])? {
        return Ok(());
    }
    db.change("UPDATE deals SET rules_version = NULL, seed = NULL, setup = NULL WHERE id = ?", [deal])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_use_indexes() {
        crate::db::assert_indexed(&[EXPIRED_RUNS, DUE_DEALS]);
    }
}

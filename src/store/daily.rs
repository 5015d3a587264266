//! The daily deal, and who has had their attempt at it.

use rusqlite::params;

use super::error::Result;
use super::handle::{Db, Store};
use super::sql::Sql;
use super::writer::Weight;
use crate::base::calendar::Day;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::game::Header;
use crate::model::{MatchId, PlayerId};

impl Store {
    pub async fn has_attempted(&self, player: PlayerId, day: Day) -> Result<bool, Refusal> {
        self.read(move |db| has_attempted(db, player, day)).await
    }

    /// Nobody is given this deal again, even if the date should come back.
    pub async fn retire_deal(&self, day: Day) -> Result<(), Refusal> {
        if self.read(move |db| Ok(db.exists("SELECT 1 FROM daily_setups WHERE day = ?", [day])?)).await? {
            self.write(Weight::Lasting, move |db| db.change("DELETE FROM daily_setups WHERE day = ?", [day])).await?;
        }
        Ok(())
    }

    pub async fn open_runs(&self, day: Day) -> Result<Vec<MatchId>, Refusal> {
        let sql = "SELECT code FROM matches WHERE ended_at IS NULL AND expires_at <= ? AND day = ?";
        self.read(move |db| Ok(db.all(sql, params![day.closing(), day], |row| row.get(0))?)).await
    }
}

fn has_attempted(db: &Db, player: PlayerId, day: Day) -> Result<bool> {
    let sql = "SELECT 1 FROM keys CROSS JOIN daily_attempts USING (fingerprint) WHERE player_id = ? AND day = ?";
    Ok(db.exists(sql, params![player, day])?)
}

/// Uses up the player's attempt. The day's first run brings the deal, and `header` is changed to that one.
pub(super) fn attempt(db: &Db, day: Day, player: PlayerId, header: &mut Header) -> Result<()> {
    if has_attempted(db, player, day)? {
        refuse(Code::DailyPlayed, "You have had today's attempt. A new challenge opens at midnight UTC.")?;
    }
    db.run("INSERT INTO daily_attempts SELECT ?, fingerprint FROM keys WHERE player_id = ?", params![day, player])?;
    let offered = params![day, header.rules_version, header.seed.0, header.setup];
    db.run("INSERT OR IGNORE INTO daily_setups VALUES (?, ?, ?, ?)", offered)?;
    let sql = "SELECT rules_version, seed, setup FROM daily_setups WHERE day = ?";
    if let Some(chosen) = db.one(sql, [day], |row| row.try_into())? {
        (header.rules_version, header.seed.0, header.setup) = chosen;
    }
    Ok(())
}

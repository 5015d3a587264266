//! Which bots a player has beaten. It outlasts the matches.

use rusqlite::params;

use crate::base::refusal::Result;
use crate::db::{Db, Sql, SqlHooks};
use crate::model::{Commit, Ending, Fixture, PlayerId};
use crate::rules::Level;

pub struct Hooks;

impl SqlHooks for Hooks {
    fn players_tables(&self) -> &'static [&'static str] {
        &["beaten_bots"]
    }

    fn match_ended(&self, db: &Db, row: i64, _: &Fixture, _: &Commit, _: &mut Ending) -> Result<()> {
        db.change(
            "INSERT OR IGNORE INTO beaten_bots SELECT winner.player_id, game, loser.bot
             FROM matches, seats AS winner, seats AS loser
             WHERE id = ?1 AND winner.match_id = ?1 AND loser.match_id = ?1
             AND winner.verdict = 'won' AND loser.verdict = 'lost' AND loser.bot IS NOT NULL",
            [row],
        )
    }

    fn has_results(&self, db: &Db, player: PlayerId) -> Result<bool> {
        db.exists("SELECT 1 FROM beaten_bots WHERE player_id = ?", [player])
    }
}

/// Easiest first.
pub fn levels(db: &Db, player: PlayerId, game: &str) -> Result<Vec<Level>> {
    let sql = "SELECT bot FROM beaten_bots WHERE player_id = ? AND game = ?";
    let names: Vec<String> = db.all(sql, params![player, game], |row| row.get(0))?;
    Ok(Level::ALL.iter().copied().filter(|level| names.iter().any(|name| name == level.name())).collect())
}

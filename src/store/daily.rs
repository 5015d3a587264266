//! The daily deals: attempts at them, and streaks.

use rusqlite::params;

use super::error::Result;
use super::handle::{Db, Store};
use super::sql::Sql;
use super::{deals, scores};
use crate::base::calendar::Day;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::model::{Attempt, Board, Dailies, Daily, Filter, PlayerId, Streak};
use crate::rules::{Discipline, Header};

pub(super) const STREAK: &str = "SELECT last_day, length, longest, runs FROM streaks WHERE player_id = ?";
const ATTEMPT_OF_KEY: &str = "SELECT 1 FROM daily_attempts WHERE fingerprint = ? AND day = ? AND game = ?";
/// Two are named, and a third shows that there are more.
const WINNERS_LOOKED_AT: u32 = 3;

impl Store {
    /// `key` is the asker's, which may have had an attempt as a player who has been erased.
    pub async fn dailies(&self, player: Option<PlayerId>, key: Option<String>) -> Result<Dailies, Refusal> {
        self.read(move |db| dailies(db, player, key.as_deref())).await
    }
}

pub(super) fn dailies(db: &Db, player: Option<PlayerId>, key: Option<&str>) -> Result<Dailies> {
    let today = db.now.day();
    let yesterday = today.plus(-1);
    let is_yesterday_open = db.now < yesterday.closing();
    let mut games = Vec::new();
    for discipline in db.catalog.dailies() {
        let attempt = match player {
            Some(player) => attempt_of(db, player, discipline, today)?,
            None if db.exists(ATTEMPT_OF_KEY, params![key, today, discipline.about().id])? => Attempt::Used(None),
            None => Attempt::Unused,
        };
        let board = Board { discipline, day: Some(yesterday) };
        let mut yesterdays_winners = scores::top(db, board, Filter::default(), WINNERS_LOOKED_AT)?;
        yesterdays_winners.retain(|score| score.rank == 1 && !is_yesterday_open);
        games.push(Daily { discipline, attempt, yesterdays_winners });
    }
    let streak = player.map_or(Ok(Streak::default()), |player| streak(db, player))?;
    Ok(Dailies { today, is_yesterday_open, streak, games })
}

fn attempt_of(db: &Db, player: PlayerId, discipline: Discipline, day: Day) -> Result<Attempt> {
    if !has_attempted(db, player, discipline, day)? {
        return Ok(Attempt::Unused);
    }
    let sql = "SELECT 1 FROM held_seats JOIN matches ON id = match_id WHERE player_id = ? AND day = ? AND game = ?";
    if db.exists(sql, params![player, day, discipline.about().id])? {
        return Ok(Attempt::Unfinished);
    }
    Ok(Attempt::Used(scores::best(db, Board { discipline, day: Some(day) }, player)?))
}

fn has_attempted(db: &Db, player: PlayerId, discipline: Discipline, day: Day) -> Result<bool> {
    let sql = "SELECT 1 FROM keys CROSS JOIN daily_attempts USING (fingerprint)
               WHERE player_id = ? AND day = ? AND game = ?";
    Ok(db.exists(sql, params![player, day, discipline.about().id])?)
}

/// Uses up the player's attempt, and returns the deal.
/// The day's first run brings it, and later headers are changed to it.
pub(super) fn attempt(db: &Db, day: Day, player: PlayerId, header: &mut Header) -> Result<i64> {
    if has_attempted(db, player, header.discipline, day)? {
        refuse(Code::DailyPlayed, "You have had today's attempt. A new challenge opens at midnight UTC.")?;
    }
    let game = header.discipline.about().id;
    let sql = "INSERT INTO daily_attempts SELECT fingerprint, ?, ? FROM keys WHERE player_id = ?";
    db.run(sql, params![day, game, player])?;
    let Some(deal) = db.value("SELECT id FROM deals WHERE day = ? AND game = ?", params![day, game])? else {
        return deals::open(db, header, Some(day));
    };
    if !deals::share(db, deal, header)? {
        refuse(Code::DailyPlayed, format!("The challenge of {day} has closed."))?;
    }
    Ok(deal)
}

fn streak(db: &Db, player: PlayerId) -> Result<Streak> {
    let row = db.one(STREAK, [player], |row| row.try_into())?;
    Ok(row.map_or_else(Streak::default, |(last_day, length, longest, runs)| Streak { last_day, length, longest, runs }))
}

/// Counts a run that was played to its end, and returns the days in a row.
pub(super) fn extend_streak(db: &Db, player: PlayerId, day: Day) -> Result<u32> {
    let Streak { last_day, length, longest, runs } = streak(db, player)?.after_run_of(day);
    db.run("INSERT OR REPLACE INTO streaks VALUES (?, ?, ?, ?, ?)", params![player, last_day, length, longest, runs])?;
    Ok(length)
}

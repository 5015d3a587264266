//! The daily deals: attempts at them, and streaks.

use rusqlite::params;

use super::model::{Attempt, Dailies, Daily, DailyClosed, DailyRun, Streak, closing};
use crate::base::calendar::Day;
use crate::base::refusal::{Code, Result, refuse};
use crate::db::{ChoreStep, Db, Dealing, Sql, SqlHooks, StoredFormat, step};
use crate::features::boards::{self, Board, Filter, Score};
use crate::features::feed::{self, Event, Kind, PLAYER};
use crate::features::news::{self, Item};
use crate::matches::deals;
use crate::model::{Commit, Ending, Fixture, Format, PlayerId, Share};
use crate::rules::{Catalog, Difficulty, Header, Reason, Seat, Variant};

const STREAK: &str = "SELECT last_day, length, longest, runs FROM streaks WHERE player_id = ?";
const ATTEMPT_OF_KEY: &str = "SELECT 1 FROM daily_attempts WHERE fingerprint = ? AND day = ? AND game = ?";
/// Two are named, and a third shows that there are more.
const WINNERS_LOOKED_AT: u32 = 3;

pub struct Hooks;

impl SqlHooks for Hooks {
    /// A key's attempts stay until their day closes, or erasing would buy another.
    fn players_tables(&self) -> &'static [&'static str] {
        &["streaks"]
    }

    /// Dailies grow harder through the week.
    fn dealing(&self, db: &Db, variant: Variant, format: &Format, _: Option<PlayerId>) -> Result<Option<Dealing>> {
        let Some(&DailyRun(day)) = format.downcast() else { return Ok(None) };
        let shared = deal_of(db, day, variant)?.map_or(Ok(None), |deal| deals::header(db, deal, variant))?;
        Ok(Some(shared.map_or(Dealing::New(Difficulty::nearest(day.since_monday())), Dealing::Shared)))
    }

    fn match_began(&self, db: &Db, row: i64, fixture: &Fixture, header: &mut Header) -> Result<()> {
        daily_run(fixture).map_or(Ok(()), |(day, player)| attempt(db, day, player, row, header))
    }

    fn match_ended(&self, db: &Db, _: i64, fixture: &Fixture, _: &Commit, ending: &mut Ending) -> Result<()> {
        let Some((day, player)) = daily_run(fixture).filter(|_| ending.result.reason == Reason::Finished) else {
            return Ok(());
        };
        let days = extend_streak(db, player, day)?;
        let streak = (days > 1).then(|| format!("{days} days in a row"));
        ending.earned[Seat::FIRST].extend(streak.clone());
        ending.share = Some(Share { note: streak, ..share(day, fixture.variant) });
        Ok(())
    }

    fn describe_ending(&self, _: &Db, _: i64, fixture: &Fixture, ending: &mut Ending) -> Result<()> {
        if let Some((day, _)) = daily_run(fixture) {
            ending.share.get_or_insert_with(|| share(day, fixture.variant));
        }
        Ok(())
    }

    fn format_of(&self, _: &Db, stored: &StoredFormat) -> Result<Option<Format>> {
        Ok(stored.day.map(DailyRun).map(Format::of))
    }

    /// Everyone is told their place, and nobody twice.
    fn deal_due(&self, db: &Db, deal: i64) -> Result<Vec<ChoreStep>> {
        let sql = "SELECT game, variant, day FROM deals WHERE id = ? AND day IS NOT NULL";
        let found: Option<(String, String, Day)> = db.one(sql, [deal], |row| row.try_into())?;
        let Some((game, variant, day)) = found else { return Ok(Vec::new()) };
        let variant = db.catalog.find(&game, Some(&variant))?;
        let mut steps = tell_final_places(db, deal, variant, day)?;
        steps.extend(forget_attempts(db, variant.about().id, day)?);
        steps.push(step(move |db| deals::close(db, deal)));
        Ok(steps)
    }

    /// Or the new key, with the old one unlinked, would be a second attempt.
    fn key_added(&self, db: &Db, player: PlayerId, key: &str) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO daily_attempts
                   SELECT ?1, day, game FROM keys CROSS JOIN daily_attempts USING (fingerprint) WHERE player_id = ?2";
        db.change(sql, params![key, player])
    }

    fn has_results(&self, db: &Db, player: PlayerId) -> Result<bool> {
        db.exists(STREAK, [player])
    }
}

/// `key` is the asker's, which may have had an attempt as a player who has been erased.
pub fn today(db: &Db, catalog: Catalog, player: Option<PlayerId>, key: Option<&str>) -> Result<Dailies> {
    let today = db.now.day();
    let yesterday = today.plus(-1);
    let is_yesterday_open = db.now < closing(yesterday);
    let mut games = Vec::new();
    for variant in boards::daily_variants(catalog) {
        let attempt = match player {
            Some(player) => attempt_of(db, player, variant, today)?,
            None if db.exists(ATTEMPT_OF_KEY, params![key, today, variant.about().id])? => Attempt::Used(None),
            None => Attempt::Unused,
        };
        let board = Board { variant, day: Some(yesterday) };
        let mut yesterdays_winners = Vec::new();
        if !is_yesterday_open {
            yesterdays_winners = boards::top(db, board, Filter::default(), WINNERS_LOOKED_AT)?;
            yesterdays_winners.retain(|score| score.rank == 1);
        }
        games.push(Daily { variant, attempt, yesterdays_winners });
    }
    let streak = player.map_or(Ok(Streak::default()), |player| streak(db, player))?;
    Ok(Dailies { today, is_yesterday_open, streak, games })
}

fn attempt_of(db: &Db, player: PlayerId, variant: Variant, day: Day) -> Result<Attempt> {
    if !has_attempted(db, player, variant, day)? {
        return Ok(Attempt::Unused);
    }
    let sql = "SELECT 1 FROM held_seats JOIN matches ON id = match_id WHERE player_id = ? AND day = ? AND game = ?";
    if db.exists(sql, params![player, day, variant.about().id])? {
        return Ok(Attempt::Unfinished);
    }
    Ok(Attempt::Used(boards::best(db, Board { variant, day: Some(day) }, player)?))
}

fn has_attempted(db: &Db, player: PlayerId, variant: Variant, day: Day) -> Result<bool> {
    let sql = "SELECT 1 FROM keys CROSS JOIN daily_attempts USING (fingerprint)
               WHERE player_id = ? AND day = ? AND game = ?";
    db.exists(sql, params![player, day, variant.about().id])
}

/// Uses up the player's attempt. The day's first run brings the deal, and later runs are changed to it.
fn attempt(db: &Db, day: Day, player: PlayerId, run: i64, header: &mut Header) -> Result<()> {
    if has_attempted(db, player, header.variant, day)? {
        refuse(Code::DailyPlayed, "You have had today's attempt. A new challenge opens at midnight UTC.")?;
    }
    let game = header.variant.about().id;
    let sql = "INSERT INTO daily_attempts SELECT fingerprint, ?, ? FROM keys WHERE player_id = ?";
    db.run(sql, params![day, game, player])?;
    let Some(deal) = deal_of(db, day, header.variant)? else {
        return deals::open(db, run, header, Some(day), Some(closing(day))).map(drop);
    };
    if !deals::share(db, deal, run, header)? {
        refuse(Code::DailyPlayed, format!("The challenge of {day} has closed."))?;
    }
    Ok(())
}

fn deal_of(db: &Db, day: Day, variant: Variant) -> Result<Option<i64>> {
    db.value("SELECT id FROM deals WHERE day = ? AND game = ?", params![day, variant.about().id])
}

pub fn streak(db: &Db, player: PlayerId) -> Result<Streak> {
    let row = db.one(STREAK, [player], |row| row.try_into())?;
    Ok(row.map_or_else(Streak::default, |(last_day, length, longest, runs)| Streak { last_day, length, longest, runs }))
}

/// Counts a run that was played to its end, and returns the days in a row.
fn extend_streak(db: &Db, player: PlayerId, day: Day) -> Result<u32> {
    let Streak { last_day, length, longest, runs } = streak(db, player)?.after_run_of(day);
    db.run("INSERT OR REPLACE INTO streaks VALUES (?, ?, ?, ?, ?)", params![player, last_day, length, longest, runs])?;
    Ok(length)
}

fn daily_run(fixture: &Fixture) -> Option<(Day, PlayerId)> {
    Some((fixture.format.downcast::<DailyRun>()?.0, fixture.holders().next()?.1))
}

fn share(day: Day, variant: Variant) -> Share {
    let heading = format!("Arcade daily {day}: {}", variant.title());
    let game = variant.about().id;
    Share { heading, note: None, command: format!("play {game} --daily"), path: format!("/daily/{game}") }
}

fn tell_final_places(db: &Db, deal: i64, variant: Variant, day: Day) -> Result<Vec<ChoreStep>> {
    let scores = boards::top(db, Board { variant, day: Some(day) }, Filter::default(), u32::MAX)?;
    let of = scores.len() as u32;
    let tell = |&Score { player, rank: place, .. }: &Score| {
        // Those who share a place fill the rows from it on.
        let shared_with = scores.partition_point(|score| score.rank <= place) as u32 - place;
        let what = DailyClosed { day, place, of, shared_with };
        step(move |db| news::tell(db, player, Item { variant, other: None, deal: Some(deal), what }))
    };
    let mut steps: Vec<_> = scores.iter().map(tell).collect();
    let event = closed(variant, day, &scores);
    steps.push(step(move |db| feed::tell(db, event)));
    Ok(steps)
}

fn closed(variant: Variant, day: Day, scores: &[Score]) -> Event {
    let outcome = match scores {
        [] => "Nobody finished it.".into(),
        [first, others @ ..] => {
            let verb = if others.first().is_some_and(|second| second.rank == 1) { "shared first place" } else { "won" };
            format!("{PLAYER} {verb} with {}, in a field of {}.", variant.unit.of(first.score), scores.len())
        }
    };
    let text = format!("The daily {} of {day} has closed. {outcome}", variant.title());
    let event = Event::new(Kind::DailyClosed, format!("{} {day}", variant.about().id), text);
    Event { player: scores.first().map(|first| first.player), path: Some(share(day, variant).path), ..event }
}

/// They are all that is kept of a key whose player has been erased.
fn forget_attempts(db: &Db, game: &'static str, day: Day) -> Result<Vec<ChoreStep>> {
    const DELETE: &str = "DELETE FROM daily_attempts WHERE fingerprint = ? AND day = ? AND game = ?";
    let forget = |key: String| step(move |db| db.change(DELETE, params![key, day, game]));
    let sql = "SELECT fingerprint FROM daily_attempts WHERE day = ? AND game = ?";
    db.all(sql, params![day, game], |row| row.get(0).map(forget))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_use_indexes() {
        crate::db::assert_indexed(&[STREAK]);
    }
}

//! What a finished match adds to its players' cabinets. Entering one twice earns no feat twice.

use rusqlite::params;

use super::model::{ALL_ROUNDER, GRAND_MASTER};
use crate::base::calendar::{Day, Time};
use crate::base::refusal::Result;
use crate::db::{Db, Sql};
use crate::model::{Commit, Fixture, Kind, PlayerId, SeatResult, Side};
use crate::rules::{Condition, Feat, Level, Medal, Reason, Seat};

/// Matches may be entered out of order, and the earliest is the one that earned it.
const AWARD: &str = "INSERT INTO feats VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
    SET earned_at = excluded.earned_at, match_code = excluded.match_code WHERE excluded.earned_at < earned_at";

/// Only the ranked play of a person with a key counts, and at one keyboard nobody knows whose hand it was.
pub fn contenders(fixture: &Fixture) -> impl Iterator<Item = (Seat, PlayerId)> {
    let counts = fixture.ranked && fixture.terms.host.is_none();
    fixture
        .holders()
        .filter(move |&(seat, _)| counts && fixture.seats[seat].player().is_some_and(|own| own.kind() == Kind::Key))
}

/// Nothing goes in for a player who has been erased meanwhile, or has become a program.
fn present_contenders(db: &Db, fixture: &Fixture) -> Result<Vec<(Seat, PlayerId)>> {
    let mut present = Vec::new();
    for (seat, player) in contenders(fixture) {
        if db.exists("SELECT 1 FROM players WHERE id = ? AND NOT erased AND NOT program", [player])? {
            present.push((seat, player));
        }
    }
    Ok(present)
}

pub fn enter_feats(db: &Db, fixture: &Fixture, last: &Commit, ended_at: Time) -> Result<()> {
    let was_played_out = last.end.as_ref().is_some_and(|(result, _)| result.reason == Reason::Finished);
    let day = fixture.terms.day.filter(|_| was_played_out);
    let game = fixture.variant.about().id;
    for (seat, player) in present_contenders(db, fixture)? {
        let shown = &last.feats[seat];
        if let Some(day) = day {
            let counts = shown.iter().any(|feat| feat.condition == Some(Condition::SevenDaysInARow));
            db.run("INSERT OR IGNORE INTO dailies_played VALUES (?, ?, ?, ?)", params![player, day, game, counts])?;
        }
        let mut awarded = 0;
        for feat in shown {
            let is_earned = match feat.condition {
                None => true,
                Some(Condition::BeatingTheHardBot) => has_beaten_hard_bot(fixture, last, seat),
                Some(Condition::SevenDaysInARow) => day.map_or(Ok(false), |day| ends_a_week(db, player, game, day))?,
            };
            if is_earned {
                awarded += db.run(AWARD, params![player, feat.id, ended_at, fixture.id])?;
            }
        }
        if awarded > 0 {
            award_across_games(db, player, ALL_ROUNDER, |_| true)?;
            award_across_games(db, player, GRAND_MASTER, |feat| feat.condition == Some(Condition::BeatingTheHardBot))?;
            db.online.concern(player);
        }
    }
    Ok(())
}

fn has_beaten_hard_bot(fixture: &Fixture, last: &Commit, seat: Seat) -> bool {
    last.seat_results.is_some_and(|results| results[seat] == SeatResult::Won)
        && fixture.seats[seat.other()] == Side::Bot(Level::Hard)
}

fn ends_a_week(db: &Db, player: PlayerId, game: &str, day: Day) -> Result<bool> {
    let sql = "SELECT count(*) FROM dailies_played
               WHERE player_id = ? AND day BETWEEN ? AND ? AND game = ? AND counts_for_feat";
    Ok(db.value(sql, params![player, day.plus(-6), day, game])? == Some(7))
}

/// For one that needs a feat that `counts` from each game that has any. It is earned with the last of them.
fn award_across_games(db: &Db, player: PlayerId, spanning: Feat, counts: fn(&Feat) -> bool) -> Result<()> {
    let sql = "SELECT feat, earned_at, match_code FROM feats WHERE player_id = ? ORDER BY earned_at";
    let held: Vec<(String, Time, String)> = db.all(sql, [player], |row| row.try_into())?;
    let wanted = db.catalog.0.iter().map(|game| Vec::from_iter(game.feats().into_iter().filter(counts)));
    let first_held = |feats: Vec<Feat>| held.iter().find(|(id, ..)| feats.iter().any(|feat| feat.id == id));
    let firsts: Option<Vec<_>> = wanted.filter(|feats| !feats.is_empty()).map(first_held).collect();
    match firsts.into_iter().flatten().max_by_key(|(_, at, _)| at) {
        Some((_, at, by)) => db.change(AWARD, params![player, spanning.id, at, by]),
        None => Ok(()),
    }
}

pub fn may_have_won_a_medal(fixture: &Fixture, last: &Commit) -> bool {
    fixture.variant.game.has_medals() && contenders(fixture).any(|(seat, _)| last.standings[seat].qualifies)
}

/// To be called once for a match.
pub fn enter_medals(db: &Db, fixture: &Fixture, medals: [Option<Medal>; 2]) -> Result<()> {
    for (seat, player) in present_contenders(db, fixture)? {
        if let Some(medal) = medals[seat] {
            let sql = "INSERT INTO medals VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET won = won + 1";
            db.run(sql, params![player, medal.name()])?;
            db.online.concern(player);
        }
    }
    Ok(())
}

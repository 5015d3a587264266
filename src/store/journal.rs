//! Appending to a match, and ending it.

use std::sync::Arc;

use rusqlite::params;

use super::daring::{self, EndedRun};
use super::error::{Error, Result};
use super::handle::{Db, Store};
use super::ratings::{self, Side};
use super::sql::Sql;
use super::writer::Weight;
use super::{daily, loading, scores, tournaments};
use crate::base::refusal::{Code, Refusal};
use crate::model::{Deal, Ending, Fate, Fixture, MatchId, PlayerId, RunResult, SeatResult, has_forfeited_early};
use crate::rules::{Entry, Hash, MatchResult, Progress, Reason, Seat, Standing};

/// One step of a match. With the last, the result, scores and ratings go in the same transaction.
pub struct Commit {
    /// The entry, and its number from 1. A number that is taken fails the commit.
    pub entry: Option<(u32, Entry)>,
    pub standings: Vec<Standing>,
    pub everyone_has_moved: bool,
    /// What a match of two comes to, once it is over.
    pub seat_results: Option<[SeatResult; 2]>,
    pub has_given_up_early: bool,
    /// How far a run alone has come.
    pub reach: i64,
    pub end: Option<(MatchResult, Hash)>,
}

impl Commit {
    /// `next` is the match after the step.
    pub fn of(next: &Progress, entry: Option<Entry>) -> Self {
        Self {
            entry: entry.map(|entry| (next.seq(), entry)),
            standings: next.seats().map(|seat| next.standing(seat)).collect(),
            everyone_has_moved: next.everyone_has_moved(),
            seat_results: next.is_over().then(|| SeatResult::of_both(next)).flatten(),
            has_given_up_early: has_forfeited_early(next, Seat::FIRST),
            reach: next.reach(),
            end: next.result().map(|result| (result.clone(), next.digest(&result))),
        }
    }
}

impl Store {
    pub async fn commit(&self, fixture: Arc<Fixture>, commit: Commit) -> Result<Option<Ending>, Refusal> {
        let weight = if commit.end.is_some() { Weight::Lasting } else { Weight::Light };
        self.write(weight, move |db| {
            let id = unfinished_row(db, &fixture.id)?;
            if let Some((seq, entry)) = &commit.entry {
                db.run("INSERT INTO entries VALUES (?, ?, ?, ?)", params![id, seq, entry.seat.number(), entry.text])?;
            }
            for (_, player) in fixture.holders().filter(|&(seat, _)| !commit.standings[seat].in_play) {
                release(db, id, player)?;
            }
            let Some((result, digest)) = &commit.end else { return Ok(None) };
            close(db, id, result, *digest)?;
            let ending = Ending::bare(result.clone(), *digest);
            award(db, id, &fixture, &commit, ending).map(Some)
        })
        .await
    }

    /// Whether a move would be taken now. It writes an entry and takes it out again.
    pub async fn try_appending(&self, code: MatchId) -> Result<(), Refusal> {
        self.write(Weight::Light, move |db| {
            let id: Option<i64> = db.value("SELECT id FROM matches WHERE code = ?", [code])?;
            db.run("INSERT INTO entries VALUES (?, 0, 0, '')", [id])?;
            db.change("DELETE FROM entries WHERE match_id = ? AND seq = 0", [id])
        })
        .await
    }

    /// Aborts a match that cannot go on, keeping its journal as it is.
    pub async fn void_match(&self, code: MatchId) -> Result<(), Refusal> {
        self.write(Weight::Lasting, move |db| {
            let id = unfinished_row(db, &code)?;
            let players: Option<u8> = db.value("SELECT count(*) FROM seats WHERE match_id = ?", [id])?;
            let result = MatchResult::void(players.unwrap_or(0).into());
            let stored = loading::load(db, &code);
            let digest =
                stored.map_or(Hash([0; 32]), |stored| result.digest(stored.header.commitment(), &stored.entries));
            for player in db.all("SELECT player_id FROM held_seats WHERE match_id = ?", [id], |row| row.get(0))? {
                release(db, id, player)?;
            }
            close(db, id, &result, digest)?;
            daring::void_run(db, id)
        })
        .await
    }

    /// Counts a tournament's match for whoever leads it. Its players may play on, but for no more points.
    pub async fn count_as_it_stands(&self, code: MatchId) -> Result<(), Refusal> {
        self.write(Weight::Light, move |db| {
            let Some(id) = db.value("SELECT id FROM matches WHERE code = ? AND ended_at IS NULL", [&code])? else {
                return Ok(());
            };
            let stored = match loading::load(db, &code) {
                // A match that cannot be read must not keep the tournament from its end.
                Err(Error::Refused(_)) => return Ok(()),
                loaded => loaded?,
            };
            let progress = Progress::replay(&stored.header, &stored.entries, |_| {}).ok();
            let results = progress.as_ref().and_then(SeatResult::of_both);
            results.map_or(Ok(()), |results| tournaments::count_result(db, id, results))
        })
        .await
    }

    /// Starts the wait for a match's player afresh.
    pub async fn keep_match(&self, fixture: Arc<Fixture>) -> Result<(), Refusal> {
        let sql = "UPDATE matches SET expires_at = ? WHERE code = ? AND ended_at IS NULL";
        self.write(Weight::Light, move |db| db.change(sql, params![fixture.terms.expiry.time(db.now), fixture.id]))
            .await
    }
}

fn unfinished_row(db: &Db, code: &MatchId) -> Result<i64> {
    let id = db.value("SELECT id FROM matches WHERE code = ? AND ended_at IS NULL", [code])?;
    Ok(id.ok_or_else(|| Refusal::new(Code::MatchOver, "The match is over."))?)
}

fn close(db: &Db, id: i64, result: &MatchResult, digest: Hash) -> Result<()> {
    let sql = "UPDATE matches SET ended_at = ?, result = ?, digest = ? WHERE id = ?";
    db.change(sql, params![db.now, serde_json::json!(result).to_string(), digest.0, id])
}

/// Frees a player's seat. A match that they had set aside for this one is theirs again.
fn release(db: &Db, id: i64, player: PlayerId) -> Result<()> {
    db.run(
        "UPDATE held_seats SET match_id = set_aside, set_aside = NULL WHERE player_id = ? AND match_id = ?
         AND EXISTS (SELECT 1 FROM matches WHERE matches.id = set_aside AND ended_at IS NULL)",
        params![player, id],
    )?;
    db.change("DELETE FROM held_seats WHERE player_id = ? AND match_id = ?", params![player, id])
}

/// Enters all that follows from a result, and adds it to the ending.
fn award(db: &Db, id: i64, fixture: &Fixture, commit: &Commit, mut ending: Ending) -> Result<Ending> {
    scores::award(db, id, fixture, &commit.standings, &mut ending)?;
    let result = &ending.result;
    let holders: Vec<_> = fixture.holders().collect();
    if let Some(results) = commit.seat_results {
        tournaments::count_result(db, id, results)?;
        if result.reason != Reason::Aborted {
            record_verdicts(db, id, results)?;
        }
    }
    // A win has to be played for, or fresh keys could resign a player to the top.
    let is_rated = fixture.terms.rated && commit.everyone_has_moved && result.reason != Reason::Aborted;
    match (fixture.terms.deal, &holders[..]) {
        (None, &[first, second]) if is_rated => {
            let sides = [first, second].map(|(seat, player)| Side { row: id, seat, player });
            let winner = result.winner.map(|seat| sides[seat].player);
            ending.ratings = ratings::update(db, fixture.discipline.about().id, sides, winner)?;
        }
        (Some(Deal::Daily(day)), &[(_, player)]) if result.reason == Reason::Finished => {
            ending.streak = Some(daily::extend_streak(db, player, day)?);
        }
        (Some(Deal::Dare), &[(_, player)]) => {
            let run = EndedRun {
                row: id,
                player,
                result: run_result(fixture, commit, result.reason),
                has_moved: commit.everyone_has_moved,
                has_expired: matches!(result.reason, Reason::Abandoned | Reason::Aborted),
            };
            ending.ratings[0] = daring::end_run(db, fixture, &run)?;
            ending.dare = loading::dare_of(db, id, fixture)?;
        }
        _ => {}
    }
    Ok(ending)
}

fn run_result(fixture: &Fixture, commit: &Commit, reason: Reason) -> RunResult {
    let standing = &commit.standings[Seat::FIRST];
    let (fate, merit) = match reason {
        Reason::Finished if standing.qualifies => (Fate::Finished, scores::merit(fixture.discipline, standing)),
        Reason::Finished => (Fate::Lost, -commit.reach),
        _ => (Fate::GivenUp, 0),
    };
    RunResult { fate, merit, score: standing.score, gave_up_early: commit.has_given_up_early }
}

fn record_verdicts(db: &Db, id: i64, results: [SeatResult; 2]) -> Result<()> {
    let [first, second] = results.map(SeatResult::on_profile);
    db.run("UPDATE seats SET verdict = iif(seat = 0, ?, ?) WHERE match_id = ?", params![first, second, id])?;
    db.change(
        "INSERT OR IGNORE INTO beaten_bots SELECT winner.player_id, game, loser.bot
         FROM matches, seats AS winner, seats AS loser WHERE id = ?1 AND winner.match_id = ?1 AND loser.match_id = ?1
         AND winner.verdict = 'won' AND loser.verdict = 'lost' AND loser.bot IS NOT NULL",
        [id],
    )
}

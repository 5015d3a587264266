//! Appending to a match, and ending it.

use std::sync::Arc;

use rusqlite::params;

use super::error::Result;
use super::handle::{Db, Store};
use super::sql::Sql;
use super::writer::Weight;
use super::{loading, ratings, scores};
use crate::base::refusal::{Code, Refusal};
use crate::game::{Entry, Hash, MatchResult, Reason, Seat, Standing};
use crate::model::{Ending, Fixture, MatchId};

/// One step of a match. With the last, the result, scores and ratings go in the same transaction.
pub struct Commit {
    /// The entry, and its number from 1. A number that is taken fails the commit.
    pub entry: Option<(u32, Entry)>,
    pub standings: Vec<Standing>,
    pub everyone_has_moved: bool,
    pub end: Option<(MatchResult, Hash)>,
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
                db.run("DELETE FROM held_seats WHERE player_id = ? AND match_id = ?", params![player, id])?;
            }
            let Some((result, digest)) = commit.end else { return Ok(None) };
            close(db, id, &result, digest)?;
            record_verdicts(db, id, &result)?;
            let places = scores::award(db, id, &fixture, &commit.standings)?;
            // A win has to be played for, or fresh keys could resign a player to the top.
            let ratings =
                if commit.everyone_has_moved { ratings::update(db, id, &fixture, &result)? } else { [None; 2] };
            Ok(Some(Ending { result, digest, places, ratings }))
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
            db.run("DELETE FROM held_seats WHERE match_id = ?", [id])?;
            close(db, id, &result, digest)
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

fn record_verdicts(db: &Db, id: i64, result: &MatchResult) -> Result<()> {
    if result.scores.len() == 2 && result.reason != Reason::Aborted {
        let sql =
            "UPDATE seats SET verdict = CASE WHEN ?2 IS NULL THEN 'drew' WHEN ?2 = seat THEN 'won' ELSE 'lost' END
                   WHERE match_id = ?1";
        db.run(sql, params![id, result.winner.map(Seat::number)])?;
    }
    Ok(())
}

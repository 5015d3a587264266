//! Appending to a match, and ending it.

use std::sync::Arc;

use rusqlite::params;

use super::{loading, turnout};
use crate::base::refusal::{Code, Refusal, Result};
use crate::db::{Db, Sql, Store, Weight};
use crate::model::{Commit, Ending, Fixture, MatchId, PlayerId, SeatResult};
use crate::rules::{Hash, MatchResult, Reason};

impl Store {
    pub async fn commit(&self, fixture: Arc<Fixture>, commit: Commit) -> Result<Option<Ending>> {
        let weight = if commit.end.is_some() { Weight::Lasting } else { Weight::Light };
        self.write(weight, move |db| {
            let id = unfinished_row(db, &fixture.id)?;
            if let Some((seq, entry)) = &commit.entry {
                db.run("INSERT INTO entries VALUES (?, ?, ?, ?)", params![id, seq, entry.seat.number(), entry.text])?;
                turnout::note_entry(db, id, &fixture, entry)?;
            }
            for (_, player) in fixture.holders().filter(|&(seat, _)| !commit.standings[seat].in_play) {
                release(db, id, player)?;
            }
            let Some((result, digest)) = &commit.end else { return Ok(None) };
            close(db, id, result, *digest)?;
            if let Some(results) = commit.seat_results.filter(|_| result.reason != Reason::Aborted) {
                record_verdicts(db, id, results)?;
            }
            let mut ending = Ending::new(result.clone(), *digest);
            db.each_hook(|hook| hook.match_ended(db, id, &fixture, &commit, &mut ending))?;
            db.each_hook(|hook| hook.describe_ending(db, id, &fixture, &mut ending))?;
            Ok(Some(ending))
        })
        .await
    }

    /// Whether a move would be taken now. It writes an entry and takes it out again.
    pub async fn try_appending(&self, code: MatchId) -> Result<()> {
        self.write(Weight::Light, move |db| {
            let id: Option<i64> = db.value("SELECT id FROM matches WHERE code = ?", [code])?;
            db.run("INSERT INTO entries VALUES (?, 0, 0, '')", [id])?;
            db.change("DELETE FROM entries WHERE match_id = ? AND seq = 0", [id])
        })
        .await
    }

    /// Aborts a match that cannot go on, keeping its journal as it is.
    pub async fn void_match(&self, code: MatchId) -> Result<()> {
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
            db.each_hook(|hook| hook.match_voided(db, id))
        })
        .await
    }

    /// Starts the wait for a match's player afresh.
    pub async fn keep_match(&self, fixture: Arc<Fixture>) -> Result<()> {
        let sql = "UPDATE matches SET expires_at = ? WHERE code = ? AND ended_at IS NULL";
        self.write(Weight::Light, move |db| db.change(sql, params![fixture.terms.expiry.time(db.now), fixture.id]))
            .await
    }
}

fn unfinished_row(db: &Db, code: &MatchId) -> Result<i64> {
    let id = db.value("SELECT id FROM matches WHERE code = ? AND ended_at IS NULL", [code])?;
    id.ok_or_else(|| Refusal::new(Code::MatchOver, "The match is over."))
}

fn close(db: &Db, id: i64, result: &MatchResult, digest: Hash) -> Result<()> {
    let sql = "UPDATE matches SET ended_at = ?, result = ?, digest = ? WHERE id = ?";
    db.change(sql, params![db.now, serde_json::json!(result).to_string(), digest.0, id])
}

/// Frees a player's seat. A match that they had set aside for this one is theirs again.
fn release(db: &Db, id: i64, player: PlayerId) -> Result<()> {
    db.online.concern(player);
    db.run(
        "UPDATE held_seats SET match_id = set_aside, set_aside = NULL WHERE player_id = ? AND match_id = ?
         AND EXISTS (SELECT 1 FROM matches WHERE matches.id = set_aside AND ended_at IS NULL)",
        params![player, id],
    )?;
    db.change("DELETE FROM held_seats WHERE player_id = ? AND match_id = ?", params![player, id])
}

fn record_verdicts(db: &Db, id: i64, results: [SeatResult; 2]) -> Result<()> {
    let [first, second] = results.map(SeatResult::on_profile);
    db.change("UPDATE seats SET verdict = iif(seat = 0, ?, ?) WHERE match_id = ?", params![first, second, id])
}

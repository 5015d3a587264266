//! Leaderboards: awarding, listing, ranking, and the stack of resets.

use rusqlite::params;

use super::audit::Act;
use super::error::Result;
use super::handle::{Db, Store};
use super::sql::Sql;
use super::writer::Weight;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::game::{Seat, Standing, Unit};
use crate::model::{Best, Board, Fixture, MatchId, PlayerId, Score};

/// More than a match can have turns, so that they only break ties.
const TURNS_SCALE: i64 = 1 << 16;

pub(super) const VISIBLE_SHEETS: &str =
    "SELECT id FROM sheets WHERE game = ? AND variant = ? AND day IS ? AND reset_id IS NULL ORDER BY id";
pub(super) const BEST_OF_SHEET: &str = "
    SELECT merit, name, guest, score, turns, code, at FROM scores
    JOIN players ON players.id = player_id JOIN matches ON matches.id = match_id
    WHERE sheet_id = ? ORDER BY merit, scores.id LIMIT ?";
pub(super) const BEST_OF_PLAYER: &str = "SELECT merit, sheet_id, ties_ahead, score FROM scores WHERE player_id = ? AND sheet_id = ? ORDER BY merit, id LIMIT 1";
pub(super) const SCORES_BEFORE: &str = "SELECT sum(scores) FROM merit_counts WHERE sheet_id = ? AND merit < ?";

/// Which boards a reset clears. A field that is None takes them all.
#[derive(Clone, Copy)]
pub struct Scope {
    pub game: Option<&'static str>,
    pub variant: Option<&'static str>,
    pub daily: Option<bool>,
    pub ratings: bool,
}

/// How many scores each board holds, by its game and variant.
pub type Counts = Vec<(String, u32)>;

const IN_SCOPE: &str = "reset_id IS NULL AND game = coalesce(?1, game) AND variant = coalesce(?2, variant)
                        AND coalesce(?3 = (day IS NOT NULL), 1)";

impl Store {
    pub async fn top(&self, board: Board, limit: u32) -> Result<Vec<Score>, Refusal> {
        self.read(move |db| top(db, board, limit)).await
    }

    pub async fn best(&self, board: Board, player: PlayerId) -> Result<Option<Best>, Refusal> {
        self.read(move |db| best(db, board, player)).await
    }

    /// The scores, and the number of ratings, that a reset would take.
    pub async fn preview_reset(&self, scope: Scope) -> Result<(Counts, u32), Refusal> {
        self.read(move |db| {
            let ratings = db.value("SELECT count(*) FROM ratings WHERE game = coalesce(?, game)", [scope.game])?;
            Ok((counts(db, IN_SCOPE, params![scope.game, scope.variant, scope.daily])?, ratings.unwrap_or(0)))
        })
        .await
    }

    pub async fn reset(&self, scope: Scope, act: Act) -> Result<(), Refusal> {
        self.write(Weight::Lasting, move |db| {
            let depth: i64 = db.value("SELECT max(reset_id) FROM sheets", [])?.unwrap_or(0);
            // A reset that hides nothing is not pushed.
            if !counts(db, IN_SCOPE, params![scope.game, scope.variant, scope.daily])?.is_empty() {
                let hide = format!("UPDATE sheets SET reset_id = ?4 WHERE {IN_SCOPE}");
                db.run(&hide, params![scope.game, scope.variant, scope.daily, depth + 1])?;
            }
            if scope.ratings {
                db.run("DELETE FROM ratings WHERE game = coalesce(?, game)", [scope.game])?;
            }
            act.log(db)
        })
        .await
    }

    /// Returns what came back.
    pub async fn undo_reset(&self, act: Act) -> Result<Counts, Refusal> {
        self.write(Weight::Lasting, move |db| {
            let depth: Option<i64> = db.value("SELECT max(reset_id) FROM sheets", [])?;
            let depth = depth.ok_or_else(|| Refusal::new(Code::NoReset, "There is no reset to undo."))?;
            let restored = counts(db, "reset_id = ?", [depth])?;
            db.run("UPDATE sheets SET reset_id = NULL WHERE reset_id = ?", [depth])?;
            act.log(db).map(|()| restored)
        })
        .await
    }

    /// Returns how many scores went.
    pub async fn strike(&self, code: MatchId, act: Act) -> Result<usize, Refusal> {
        self.write(Weight::Lasting, move |db| {
            let id: Option<i64> = db.value("SELECT id FROM matches WHERE code = ?", [&code])?;
            if id.is_none() {
                refuse(Code::UnknownMatch, format!("No match has the id {code}."))?;
            }
            match db.run("DELETE FROM scores WHERE match_id = ?", [id])? {
                0 => refuse(Code::NoScores, format!("Match {code} holds no score."))?,
                struck => act.log(db).map(|()| struck),
            }
        })
        .await
    }
}

fn counts(db: &Db, sheets: &str, params: impl rusqlite::Params) -> Result<Counts> {
    let sql = format!(
        "SELECT game || ' ' || iif(day IS NULL, variant, 'daily') AS board, sum(scores) AS total
         FROM sheets JOIN merit_counts ON sheet_id = id WHERE {sheets} GROUP BY board HAVING total > 0"
    );
    Ok(db.all(&sql, params, |row| row.try_into())?)
}

/// Oldest first, which is also the order of their scores in time.
fn sheets(db: &Db, board: Board) -> Result<Vec<i64>> {
    let (game, variant) = board.discipline.ids();
    Ok(db.all(VISIBLE_SHEETS, params![game, variant, board.day], |row| row.get(0))?)
}

pub(super) fn top(db: &Db, board: Board, limit: u32) -> Result<Vec<Score>> {
    let mut scores: Vec<(i64, Score)> = Vec::new();
    for sheet in sheets(db, board)? {
        scores.extend(db.all(BEST_OF_SHEET, params![sheet, limit], |row| {
            let (merit, name, guest, score, turns, match_id, at) = row.try_into()?;
            Ok((merit, Score { rank: 0, name, guest, score, turns, match_id, at }))
        })?);
    }
    // A stable sort, so that the older of two equal scores stays first.
    scores.sort_by_key(|&(merit, _)| merit);
    Ok((1..=limit).zip(scores).map(|(rank, (_, score))| Score { rank, ..score }).collect())
}

fn rank(db: &Db, sheets: &[i64], (merit, own_sheet, ties_ahead): (i64, i64, u32)) -> Result<u32> {
    let ahead = |&sheet: &i64| db.value::<u32>(SCORES_BEFORE, [sheet, merit + i64::from(sheet < own_sheet)]);
    Ok(1 + ties_ahead + sheets.iter().map(|sheet| Ok(ahead(sheet)?.unwrap_or(0))).sum::<Result<u32>>()?)
}

pub(super) fn best(db: &Db, board: Board, player: PlayerId) -> Result<Option<Best>> {
    let sheets = sheets(db, board)?;
    let mut bests: Vec<(i64, i64, u32, i64)> = Vec::new();
    for sheet in &sheets {
        bests.append(&mut db.all(BEST_OF_PLAYER, params![player, sheet], |row| row.try_into())?);
    }
    let ranked = |(merit, sheet, ties, score)| Ok(Best { score, rank: rank(db, &sheets, (merit, sheet, ties))? });
    bests.into_iter().min().map(ranked).transpose()
}

/// Enters the scores that a finished match has earned, and returns their places.
pub(super) fn award(db: &Db, match_id: i64, fixture: &Fixture, standings: &[Standing]) -> Result<[Option<u32>; 2]> {
    let Some(board) = fixture.terms.scored else { return Ok([None; 2]) };
    let merit = |&Standing { score, turns, .. }: &Standing| {
        (if board.discipline.variant.unit == Unit::Turns { score } else { -score }) * TURNS_SCALE + i64::from(turns)
    };
    let mut seats: Vec<_> = Seat::all(standings.len()).filter(|&seat| standings[seat].qualifies).collect();
    // The better goes in first, so that the other cannot push it from the place that it is told.
    seats.sort_by_key(|&seat| merit(&standings[seat]));
    let mut places = [None; 2];
    for (seat, player) in seats.into_iter().filter_map(|seat| Some((seat, fixture.seats[seat].person()?.id))) {
        let mut sheets = sheets(db, board)?;
        if sheets.is_empty() {
            let (game, variant) = board.discipline.ids();
            db.run("INSERT INTO sheets (game, variant, day) VALUES (?, ?, ?)", params![game, variant, board.day])?;
            sheets.push(db.last_insert_rowid());
        }
        let sheet = sheets[sheets.len() - 1];
        let standing = &standings[seat];
        let ties =
            db.value("SELECT scores FROM merit_counts WHERE sheet_id = ? AND merit = ?", [sheet, merit(standing)])?;
        let key = (merit(standing), sheet, ties.unwrap_or(0));
        // Nothing goes in for a player who was erased while the match went on.
        let entered = db.run(
            "INSERT INTO scores (sheet_id, match_id, player_id, score, turns, merit, ties_ahead, at)
             SELECT ?, ?, id, ?, ?, ?, ?, ? FROM players WHERE id = ? AND NOT erased",
            params![sheet, match_id, standing.score, standing.turns, key.0, key.2, db.now, player],
        )?;
        places[seat] = (entered > 0).then(|| rank(db, &sheets, key)).transpose()?;
    }
    Ok(places)
}

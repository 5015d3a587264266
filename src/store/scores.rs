//! Leaderboards: awarding, listing, ranking and striking.

use std::cmp::Ordering;
use std::collections::HashSet;

use rusqlite::params;

use super::audit::Act;
use super::error::Result;
use super::handle::{Db, Store};
use super::news::{self, Item};
use super::sanctions::is_hidden;
use super::sql::Sql;
use super::writer::Weight;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::model::{Best, Board, Ending, Filter, Fixture, Happening, MatchId, PlayerId, Score, TOP_FIVE};
use crate::rules::{Discipline, Seat, Standing, Unit};

/// More than a match can have turns, so that they only break ties.
const TURNS_SCALE: i64 = 1 << 16;

pub(super) const VISIBLE_SHEETS: &str =
    "SELECT id FROM sheets WHERE game = ? AND variant = ? AND day IS ? AND reset_id IS NULL ORDER BY id";
/// Each of these gives the first ?3 of sheet ?1 in month ?2, which is empty for all time.
pub(super) const BEST_OF_SHEET: &str = "SELECT id FROM scores WHERE sheet_id = ?1 AND ?2 = ''
    AND NOT EXISTS (SELECT 1 FROM sanctions WHERE hidden_id = scores.player_id) ORDER BY merit, id LIMIT ?3";
pub(super) const BEST_OF_MONTH: &str = "SELECT id FROM scores WHERE sheet_id = ?1 AND month = ?2
    AND NOT EXISTS (SELECT 1 FROM sanctions WHERE hidden_id = scores.player_id) ORDER BY merit, id LIMIT ?3";
pub(super) const BEST_OF_EACH: &str = "SELECT score_id FROM bests WHERE sheet_id = ?1 AND month = ?2
    AND NOT EXISTS (SELECT 1 FROM sanctions WHERE hidden_id = bests.player_id) ORDER BY merit, score_id LIMIT ?3";
pub(super) const BEST_OF_PLAYER: &str = "SELECT merit, sheet_id, ties_ahead, score FROM scores
                                         WHERE player_id = ? AND sheet_id = ? ORDER BY merit, id LIMIT 1";
/// Two bans can hide one player, who is counted once.
pub(super) const HIDDEN_AHEAD: &str = "SELECT count(*)
    FROM sanctions AS ban CROSS JOIN scores INDEXED BY scores_of_player ON scores.player_id = hidden_id
    WHERE hidden_id > 0 AND sheet_id = ?1 AND merit <= ?2 AND (merit < ?2 OR ties_ahead < ?3)
    AND NOT EXISTS (SELECT 1 FROM sanctions WHERE hidden_id = ban.hidden_id AND id < ban.id)";
pub(super) const STRUCK_AHEAD: &str =
    "SELECT count(*) FROM struck_scores WHERE sheet_id = ? AND merit = ? AND ties_ahead < ?";
pub(super) const SCORES_BEFORE: &str = "SELECT sum(scores) FROM merit_counts WHERE sheet_id = ? AND merit < ?";

impl Store {
    pub async fn top(&self, board: Board, filter: Filter, limit: u32) -> Result<Vec<Score>, Refusal> {
        self.read(move |db| top(db, board, filter, limit)).await
    }

    pub async fn best(&self, board: Board, player: PlayerId) -> Result<Option<Best>, Refusal> {
        self.read(move |db| best(db, board, player)).await
    }

    /// Who has a score from a match, and what it is. There is at least one.
    pub async fn scores_of_match(&self, code: MatchId) -> Result<Vec<(String, i64)>, Refusal> {
        self.read(move |db| of_match(db, &code)).await
    }

    /// Returns how many scores went.
    pub async fn strike(&self, code: MatchId, act: Act) -> Result<usize, Refusal> {
        self.write(Weight::Lasting, move |db| {
            let struck = of_match(db, &code)?.len();
            db.run("DELETE FROM scores WHERE match_id = (SELECT id FROM matches WHERE code = ?)", [&code])?;
            act.log(db)?;
            Ok(struck)
        })
        .await
    }
}

fn of_match(db: &Db, code: &MatchId) -> Result<Vec<(String, i64)>> {
    let id: Option<i64> = db.value("SELECT id FROM matches WHERE code = ?", [code])?;
    if id.is_none() {
        refuse(Code::UnknownMatch, format!("No match has the id {code}."))?;
    }
    let sql = "SELECT name, score FROM scores JOIN players ON players.id = player_id
               WHERE match_id = ? ORDER BY scores.id";
    let scores = db.all(sql, [id], |row| row.try_into())?;
    if scores.is_empty() {
        refuse(Code::NoScores, format!("Match {code} holds no score."))?;
    }
    Ok(scores)
}

/// Oldest first, which is also the order of their scores in time.
fn sheets(db: &Db, board: Board) -> Result<Vec<i64>> {
    let (game, variant) = board.discipline.ids();
    Ok(db.all(VISIBLE_SHEETS, params![game, variant, board.day], |row| row.get(0))?)
}

pub(super) fn top(db: &Db, board: Board, filter: Filter, limit: u32) -> Result<Vec<Score>> {
    let month = filter.month.map_or(String::new(), |month| month.to_string());
    let chosen = match filter {
        Filter { best: true, .. } => BEST_OF_EACH,
        Filter { month: Some(_), .. } => BEST_OF_MONTH,
        _ => BEST_OF_SHEET,
    };
    let sql = format!(
        "SELECT merit, scores.id, player_id, name, guest, score, turns, code, at FROM scores
         JOIN players ON players.id = player_id JOIN matches ON matches.id = match_id WHERE scores.id IN ({chosen})"
    );
    let mut scores: Vec<((i64, i64), Score)> = Vec::new();
    for sheet in sheets(db, board)? {
        scores.extend(db.all(&sql, params![sheet, month, limit], |row| {
            let (merit, age, player, name, guest, score, turns, match_id, at) = row.try_into()?;
            Ok(((merit, age), Score { rank: 0, player, name, guest, score, turns, match_id, at }))
        })?);
    }
    scores.sort_by_key(|&(order, _)| order);
    let mut listed = HashSet::new();
    scores.retain(|(_, score)| !filter.best || listed.insert(score.player));
    let merits: Vec<_> = scores.iter().map(|&((merit, _), _)| merit).collect();
    let ranked = (1..=limit).zip(scores).map(|(row, ((merit, _), score))| {
        let first_equal = merits.partition_point(|&better| better < merit) as u32 + 1;
        Score { rank: if board.shares_places() { first_equal } else { row }, ..score }
    });
    Ok(ranked.collect())
}

/// Lower is better, whatever the game counts.
pub(super) fn merit(discipline: Discipline, &Standing { score, turns, .. }: &Standing) -> i64 {
    let counted = if discipline.variant.unit == Unit::Turns { score } else { -score };
    counted * TURNS_SCALE + i64::from(turns)
}

/// Where a score stands on its board, in an order in which the better comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    merit: i64,
    sheet: i64,
    /// How many scores of the same merit its sheet had been given before it, struck ones included.
    ties_ahead: u32,
}

fn rank(db: &Db, board: Board, sheets: &[i64], own: Position) -> Result<u32> {
    let mut ahead = 0;
    for &sheet in sheets {
        // Ahead are the scores of a lower merit than this, and so many ties.
        let (merit, ties) = match sheet.cmp(&own.sheet) {
            _ if board.shares_places() => (own.merit, 0),
            Ordering::Less => (own.merit + 1, 0),
            Ordering::Equal => (own.merit, own.ties_ahead),
            Ordering::Greater => (own.merit, 0),
        };
        let better: u32 = db.value(SCORES_BEFORE, [sheet, merit])?.unwrap_or(0);
        let struck: u32 = db.value(STRUCK_AHEAD, params![sheet, merit, ties])?.unwrap_or(0);
        let hidden: u32 = db.value(HIDDEN_AHEAD, params![sheet, merit, ties])?.unwrap_or(0);
        ahead += better + ties - struck - hidden;
    }
    Ok(ahead + 1)
}

pub(super) fn best(db: &Db, board: Board, player: PlayerId) -> Result<Option<Best>> {
    if is_hidden(db, player)? {
        return Ok(None);
    }
    let sheets = sheets(db, board)?;
    let mut bests: Vec<(Position, i64)> = Vec::new();
    for sheet in &sheets {
        bests.extend(db.one(BEST_OF_PLAYER, params![player, sheet], |row| {
            let (merit, sheet, ties_ahead, score) = row.try_into()?;
            Ok((Position { merit, sheet, ties_ahead }, score))
        })?);
    }
    let Some((position, score)) = bests.into_iter().min() else { return Ok(None) };
    Ok(Some(Best { score, rank: rank(db, board, &sheets, position)? }))
}

/// Enters the scores that a finished match has earned, and adds their places to its ending.
pub(super) fn award(
    db: &Db,
    match_id: i64,
    fixture: &Fixture,
    standings: &[Standing],
    ending: &mut Ending,
) -> Result<()> {
    let Some(board) = fixture.terms.scored else { return Ok(()) };
    let merit = |standing| merit(board.discipline, standing);
    let mut seats: Vec<_> = Seat::all(standings.len()).filter(|&seat| standings[seat].qualifies).collect();
    // The better goes in first, so that the other cannot push it from the place that it is told.
    seats.sort_by_key(|&seat| merit(&standings[seat]));
    let Ending { places, earlier_bests, .. } = ending;
    for (seat, player) in seats.into_iter().filter_map(|seat| Some((seat, fixture.seats[seat].person()?.id))) {
        earlier_bests[seat] = best(db, board, player)?;
        let mut sheets = sheets(db, board)?;
        if sheets.is_empty() {
            let (game, variant) = board.discipline.ids();
            db.run("INSERT INTO sheets (game, variant, day) VALUES (?, ?, ?)", params![game, variant, board.day])?;
            sheets.push(db.last_insert_rowid());
        }
        let sheet = sheets[sheets.len() - 1];
        let standing = &standings[seat];
        let merit = merit(standing);
        let sql = "SELECT scores + struck FROM merit_counts WHERE sheet_id = ? AND merit = ?";
        let ties_ahead = db.value(sql, [sheet, merit])?.unwrap_or(0);
        // Nothing goes in for a player who was erased while the match went on.
        let entered = db.run(
            "INSERT INTO scores (sheet_id, match_id, player_id, score, turns, merit, ties_ahead, at)
             SELECT ?, ?, id, ?, ?, ?, ?, ? FROM players WHERE id = ? AND NOT erased",
            params![sheet, match_id, standing.score, standing.turns, merit, ties_ahead, db.now, player],
        )?;
        if entered == 0 || is_hidden(db, player)? {
            continue;
        }
        let place = rank(db, board, &sheets, Position { merit, sheet, ties_ahead })?;
        places[seat] = Some(place);
        // A daily's board tells only its final places.
        if board.day.is_none() && place <= TOP_FIVE {
            tell_of_lost_place(db, board, player)?;
        }
    }
    Ok(())
}

fn tell_of_lost_place(db: &Db, board: Board, newcomer: PlayerId) -> Result<()> {
    let sixth = top(db, board, Filter::default(), TOP_FIVE + 1)?.into_iter().nth(TOP_FIVE as usize);
    let Some(lost) = sixth.filter(|score| score.player != newcomer) else { return Ok(()) };
    let what = Happening::PlaceLost { score: lost.score };
    news::tell(db, lost.player, Item { discipline: board.discipline, other: Some(newcomer), deal: None, what })
}

//! Listing a board, and finding a score's rank without counting every better one.

use std::cmp::Ordering;
use std::collections::HashSet;

use rusqlite::params;

use super::model::{Best, Board, Filter, PersonalBest, Score};
use crate::base::refusal::Result;
use crate::db::{Db, Sql};
use crate::model::PlayerId;
use crate::players::is_hidden;
use crate::rules::{Standing, Variant};

/// More than a match can have turns, so that they only break ties.
const TURNS_SCALE: i64 = 1 << 16;

const VISIBLE_SHEETS: &str =
    "SELECT id FROM sheets WHERE game = ? AND variant = ? AND day IS ? AND reset_id IS NULL ORDER BY id";
/// Each of these gives the first ?3 of sheet ?1 in month ?2, which is empty for all time.
const BEST_OF_SHEET: &str = "SELECT id FROM scores WHERE sheet_id = ?1 AND ?2 = ''
    AND NOT EXISTS (SELECT 1 FROM sanctions WHERE hidden_id = scores.player_id) ORDER BY merit, id LIMIT ?3";
const BEST_OF_MONTH: &str = "SELECT id FROM scores WHERE sheet_id = ?1 AND month = ?2
    AND NOT EXISTS (SELECT 1 FROM sanctions WHERE hidden_id = scores.player_id) ORDER BY merit, id LIMIT ?3";
const BEST_OF_EACH: &str = "SELECT score_id FROM bests WHERE sheet_id = ?1 AND month = ?2
    AND NOT EXISTS (SELECT 1 FROM sanctions WHERE hidden_id = bests.player_id) ORDER BY merit, score_id LIMIT ?3";
const BEST_OF_PLAYER: &str = "SELECT merit, sheet_id, ties_ahead, score FROM scores
                                         WHERE player_id = ? AND sheet_id = ? ORDER BY merit, id LIMIT 1";
const BEST_EVER: &str = "SELECT bests.merit, score, day FROM bests CROSS JOIN sheets ON sheets.id = bests.sheet_id
    CROSS JOIN scores ON scores.id = score_id
    WHERE bests.player_id = ? AND bests.month = '' AND game = ? AND variant = ? AND reset_id IS NULL";
/// Two bans can hide one player, who is counted once.
const HIDDEN_AHEAD: &str = "SELECT count(*)
    FROM sanctions AS ban CROSS JOIN scores INDEXED BY scores_of_player ON scores.player_id = hidden_id
    WHERE hidden_id > 0 AND sheet_id = ?1 AND merit <= ?2 AND (merit < ?2 OR ties_ahead < ?3)
    AND NOT EXISTS (SELECT 1 FROM sanctions WHERE hidden_id = ban.hidden_id AND id < ban.id)";
const STRUCK_AHEAD: &str = "SELECT count(*) FROM struck_scores WHERE sheet_id = ? AND merit = ? AND ties_ahead < ?";
const SCORES_BEFORE: &str = "SELECT sum(scores) FROM merit_counts WHERE sheet_id = ? AND merit < ?";

/// Oldest first, which is also the order of their scores in time.
pub fn sheets(db: &Db, board: Board) -> Result<Vec<i64>> {
    let (game, variant) = board.variant.ids();
    db.all(VISIBLE_SHEETS, params![game, variant, board.day], |row| row.get(0))
}

pub fn top(db: &Db, board: Board, filter: Filter, limit: u32) -> Result<Vec<Score>> {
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
pub fn merit(variant: Variant, &Standing { score, turns, .. }: &Standing) -> i64 {
    let counted = if variant.unit.is_fewer_better() { score } else { -score };
    counted * TURNS_SCALE + i64::from(turns)
}

/// Where a score stands on its board, in an order in which the better comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub merit: i64,
    pub sheet: i64,
    /// How many scores of the same merit its sheet had been given before it, struck ones included.
    pub ties_ahead: u32,
}

pub fn rank(db: &Db, board: Board, sheets: &[i64], own: Position) -> Result<u32> {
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

pub fn best(db: &Db, board: Board, player: PlayerId) -> Result<Option<Best>> {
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

/// On any of a variant's boards, a day's included.
pub fn personal_best(db: &Db, variant: Variant, player: PlayerId) -> Result<Option<PersonalBest>> {
    let (game, variant) = variant.ids();
    let bests = db.all(BEST_EVER, params![player, game, variant], |row| {
        let (merit, score, day) = row.try_into()?;
        Ok(PersonalBest { merit, score, day })
    })?;
    Ok(bests.into_iter().min_by_key(|best| (best.merit, best.day)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_use_indexes() {
        crate::db::assert_indexed(&[
            BEST_OF_SHEET,
            BEST_OF_MONTH,
            BEST_OF_EACH,
            BEST_OF_PLAYER,
            BEST_EVER,
            SCORES_BEFORE,
            STRUCK_AHEAD,
            HIDDEN_AHEAD,
            VISIBLE_SHEETS,
        ]);
    }
}

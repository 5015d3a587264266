//! Scores: entering, striking and pruning them.

use std::collections::HashSet;

use rusqlite::params;

use super::model::{Board, Filter, PlaceLost, TOP_FIVE};
use super::ranking::{self, Position, personal_best, rank, top};
use crate::base::refusal::{Code, Result, refuse};
use crate::db::{ChoreStep, Db, Pruning, Sql, SqlHooks, step};
use crate::features::feed::{self, Event, Kind, PLAYER};
use crate::features::news::{self, Item};
use crate::matches::IS_SEALED;
use crate::model::{Commit, Ending, Fixture, MatchId, PlayerId};
use crate::players::is_hidden;
use crate::rules::{Seat, Standing};

pub struct Hooks;

impl SqlHooks for Hooks {
    fn players_tables(&self) -> &'static [&'static str] {
        &["bests"]
    }

    fn match_ended(&self, db: &Db, row: i64, fixture: &Fixture, last: &Commit, ending: &mut Ending) -> Result<()> {
        if fixture.terms.scored { award(db, row, fixture, &last.standings, ending) } else { Ok(()) }
    }

    /// A match stays for as long as it holds a score.
    fn prune(&self, db: &Db, plan: &mut Pruning) -> Result<()> {
        let surplus = db.all(&surplus_scores(), params![plan.before, plan.keep_top], |row| row.get(0))?;
        let going: HashSet<i64> = surplus.iter().copied().collect();
        for (score, row) in db.all("SELECT id, match_id FROM scores", [], |row| <(i64, i64)>::try_from(row))? {
            if !going.contains(&score) {
                plan.matches.remove(&row);
            }
        }
        plan.rows.push(("score", surplus.into_iter().map(|score| step(move |db| delete_score(db, score))).collect()));
        Ok(())
    }

    fn became_program(&self, db: &Db, player: PlayerId) -> Result<()> {
        db.change("DELETE FROM bests WHERE player_id = ?", [player])
    }

    /// A player who is erased, or becomes a program, may have very many scores.
    fn tidy(&self, db: &Db) -> Result<Vec<ChoreStep>> {
        const DELETE: &str =
            "DELETE FROM scores WHERE id = ? AND (SELECT erased OR program FROM players WHERE id = player_id)";
        let sql = "SELECT scores.id FROM players CROSS JOIN scores ON player_id = players.id WHERE erased OR program";
        db.all(sql, [], |row| row.get(0).map(|score: i64| step(move |db| db.change(DELETE, [score]))))
    }

    fn mirror(&self, db: &Db) -> Result<Option<String>> {
        let top_five = top(db, Board::of(db.catalog.featured()), Filter::default(), TOP_FIVE)?;
        Ok(Some(top_five.iter().map(|score| format!("{} {}\n", score.name, score.score)).collect()))
    }
}

/// Returns how many scores went.
pub fn strike(db: &Db, code: MatchId) -> Result<usize> {
    let struck = of_match(db, &code)?.len();
    db.run("DELETE FROM scores WHERE match_id = (SELECT id FROM matches WHERE code = ?)", [&code])?;
    feed::withdraw(db, code.as_str())?;
    Ok(struck)
}

/// Who has a score from a match, and what it is. There is at least one.
pub fn of_match(db: &Db, code: &MatchId) -> Result<Vec<(String, i64)>> {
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

/// Enters the scores that a finished match has earned, and adds their places to its ending.
fn award(db: &Db, match_id: i64, fixture: &Fixture, standings: &[Standing], ending: &mut Ending) -> Result<()> {
    let board = Board { variant: fixture.variant, day: fixture.terms.day };
    let merit = |standing| ranking::merit(board.variant, standing);
    let mut seats: Vec<_> = Seat::all(standings.len()).filter(|&seat| standings[seat].qualifies).collect();
    // The better goes in first, so that the other cannot push it from the place that it is told.
    seats.sort_by_key(|&seat| merit(&standings[seat]));
    let person = |seat: Seat| Some((seat, fixture.seats[seat].player().filter(|player| !player.program)?.id));
    for (seat, player) in seats.into_iter().filter_map(person) {
        let earlier = personal_best(db, board.variant, player)?;
        let mut sheets = ranking::sheets(db, board)?;
        if sheets.is_empty() {
            let (game, variant) = board.variant.ids();
            db.run("INSERT INTO sheets (game, variant, day) VALUES (?, ?, ?)", params![game, variant, board.day])?;
            sheets.push(db.last_insert_rowid());
        }
        let sheet = sheets[sheets.len() - 1];
        let standing = &standings[seat];
        let merit = merit(standing);
        let sql = "SELECT scores + struck FROM merit_counts WHERE sheet_id = ? AND merit = ?";
        let ties_ahead = db.value(sql, [sheet, merit])?.unwrap_or(0);
        // Nothing goes in for a program, nor for a player who was erased while the match went on.
        let entered = db.run(
            "INSERT INTO scores (sheet_id, match_id, player_id, score, turns, merit, ties_ahead, at)
             SELECT ?, ?, id, ?, ?, ?, ?, ? FROM players WHERE id = ? AND NOT erased AND NOT program",
            params![sheet, match_id, standing.score, standing.turns, merit, ties_ahead, db.now, player],
        )?;
        if entered == 0 || is_hidden(db, player)? {
            continue;
        }
        let place = rank(db, board, &sheets, Position { merit, sheet, ties_ahead })?;
        ending.earned[seat].extend(board.earned(place, merit, earlier));
        // A daily's board tells only its final places.
        if board.day.is_none() && place <= TOP_FIVE {
            tell_of_lost_place(db, board, player)?;
        }
        if board.day.is_none() && place == 1 {
            feed::tell(db, top_score(fixture, player, standing.score))?;
        }
    }
    Ok(())
}

fn top_score(Fixture { id, variant, .. }: &Fixture, player: PlayerId, score: i64) -> Event {
    let text = format!("{PLAYER} has the top score at {}: {}.", variant.title(), variant.unit.of(score));
    Event { player: Some(player), path: Some(format!("/m/{id}")), ..Event::new(Kind::TopScore, id, text) }
}

fn tell_of_lost_place(db: &Db, board: Board, newcomer: PlayerId) -> Result<()> {
    let sixth = top(db, board, Filter::default(), TOP_FIVE + 1)?.into_iter().nth(TOP_FIVE as usize);
    let Some(lost) = sixth.filter(|score| score.player != newcomer) else { return Ok(()) };
    let what = PlaceLost { score: lost.score };
    news::tell(db, lost.player, Item { variant: board.variant, other: Some(newcomer), deal: None, what })
}

/// Scores from before ?1 that are below place ?2 in their month, and so for all time too, and are not a player's best.
/// Hidden sheets and hidden players have their own places, because `undo` and `unban` may bring them back.
/// On a daily's board every score is its player's best, so that saves none.
fn surplus_scores() -> String {
    format!(
        "SELECT placed.id FROM (
             SELECT scores.*, rank() OVER (
                 PARTITION BY sheet_id, month, player_id IN (SELECT hidden_id FROM sanctions WHERE hidden_id > 0)
                 ORDER BY merit, iif(day IS NULL, scores.id, 0)) AS place
             FROM scores JOIN sheets ON sheets.id = sheet_id WHERE ?2 IS NOT NULL
         ) AS placed JOIN matches ON matches.id = match_id
         WHERE place > ?2 AND at < ?1 AND NOT {IS_SEALED} AND (matches.day IS NOT NULL OR NOT EXISTS (
             SELECT 1 FROM bests WHERE bests.player_id = placed.player_id AND bests.sheet_id = placed.sheet_id
             AND bests.month = '' AND score_id = placed.id))"
    )
}

/// A deleted score leaves its number for the equal scores after it. With none after it, that can go too.
fn delete_score(db: &Db, id: i64) -> Result<()> {
    let sql = "DELETE FROM scores WHERE id = ? RETURNING sheet_id, merit";
    let Some((sheet, merit)) = db.one(sql, [id], |row| <(i64, i64)>::try_from(row))? else { return Ok(()) };
    let needless = db.run(
        "DELETE FROM struck_scores WHERE sheet_id = ?1 AND merit = ?2 AND ties_ahead > coalesce(
             (SELECT ties_ahead FROM scores WHERE sheet_id = ?1 AND merit = ?2 ORDER BY id DESC LIMIT 1), -1)",
        [sheet, merit],
    )?;
    let sql = "UPDATE merit_counts SET struck = struck - ? WHERE sheet_id = ? AND merit = ?";
    db.change(sql, [needless as i64, sheet, merit])
}

//! Glicko-2 ratings, one for each player and game. Every match is a rating period of its own.

use std::time::Duration;

use rusqlite::params;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::model::{Rated, Rating};
use crate::base::calendar::{Day, Time};
use crate::base::refusal::Result;
use crate::db::{ChoreStep, Db, Sql, SqlHooks, Store, step};
use crate::model::{Commit, Ending, Fixture, PlayerId};
use crate::players::{is_hidden, is_program};
use crate::rules::{Reason, Seat};

/// A rating less certain than this is provisional.
const PROVISIONAL_DEVIATION: f64 = 110.0;
/// After this many in a UTC day, the same two players' matches move no ratings.
const RATED_MATCHES_A_PAIR: u32 = 5;
/// Absence makes a rating less certain by so many rating periods a day, as on lichess.
const PERIODS_A_DAY: f64 = 0.21436;
/// From Glicko-2's own scale, on which volatility is given, to rating points.
const SCALE: f64 = 173.7178;

const STRONGEST: &str = "SELECT rating, deviation, volatility, at, name
    FROM ratings JOIN players ON id = player_id WHERE game = ? AND program = ?
    AND NOT EXISTS (SELECT 1 FROM sanctions WHERE hidden_id = players.id) ORDER BY rating DESC";
/// The number is the one in the index `settled_ratings`.
const STRONGEST_SETTLED: &str = "SELECT rating, deviation, volatility, at, name
    FROM ratings JOIN players ON id = player_id WHERE game = ? AND program = ? AND deviation <= 110
    AND NOT EXISTS (SELECT 1 FROM sanctions WHERE hidden_id = players.id) ORDER BY rating DESC";

pub struct Hooks;

impl SqlHooks for Hooks {
    fn players_tables(&self) -> &'static [&'static str] {
        &["ratings"]
    }

    fn match_ended(&self, db: &Db, row: i64, fixture: &Fixture, last: &Commit, ending: &mut Ending) -> Result<()> {
        // A win has to be played for, or fresh keys could resign a player to the top.
        let is_rated = fixture.terms.rated && last.everyone_has_moved && ending.result.reason != Reason::Aborted;
        let holders: Vec<_> = fixture.holders().collect();
        let (true, &[first, second]) = (is_rated, &holders[..]) else { return Ok(()) };
        let sides = [first, second].map(|(seat, player)| RatedSeat { row, seat, player });
        update(db, fixture.variant.about().id, sides, ending.result.winner.map(|seat| sides[seat].player))
    }

    fn describe_ending(&self, db: &Db, row: i64, _: &Fixture, ending: &mut Ending) -> Result<()> {
        let sql = "SELECT rating_before, rating_after FROM seats WHERE match_id = ? ORDER BY seat";
        for (earned, change) in ending.earned.iter_mut().zip(db.all(sql, [row], |row| row.try_into())?) {
            if let (Some::<f64>(before), Some::<f64>(after)) = change {
                earned.push(format!("rating {after:.0} ({:+.0})", after.round() - before.round()));
            }
        }
        Ok(())
    }

    fn became_program(&self, db: &Db, player: PlayerId) -> Result<()> {
        db.change("DELETE FROM ratings WHERE player_id = ?", [player])
    }

    fn has_results(&self, db: &Db, player: PlayerId) -> Result<bool> {
        db.exists("SELECT 1 FROM ratings WHERE player_id = ?", [player])
    }

    fn refers_to(&self, db: &Db, player: PlayerId) -> Result<bool> {
        self.has_results(db, player)
    }

    fn tidy(&self, db: &Db) -> Result<Vec<ChoreStep>> {
        let sql = "SELECT DISTINCT day FROM rated_pairs WHERE day < ? - 1";
        let forget = |day: Day| step(move |db| db.change("DELETE FROM rated_pairs WHERE day = ?", [day]));
        db.all(sql, [db.now.day()], |row| row.get(0).map(forget))
    }
}

/// Of one game, or of all.
pub async fn delete_ratings(store: &Store, game: Option<&'static str>) -> Result<()> {
    let sql = "SELECT player_id, game FROM ratings WHERE game = coalesce(?, game)";
    let ratings: Vec<(PlayerId, String)> = store.read(move |db| db.all(sql, [game], |row| row.try_into())).await?;
    let sql = "DELETE FROM ratings WHERE player_id = ? AND game = ?";
    store.in_slices(ratings, move |db, rating| db.run(sql, rating)).await?;
    store.settle().await
}

/// The established ratings, and after them the provisional ones.
pub async fn ratings(store: &Store, game: &'static str, of_programs: bool, limit: u32) -> Result<Vec<Rated>> {
    store
        .read(move |db| {
            let mut listed = Vec::new();
            for (sql, provisional) in [(STRONGEST_SETTLED, false), (STRONGEST, true)] {
                let mut statement = db.prepare_cached(sql)?;
                let mut rows = statement.query(params![game, of_programs])?;
                while listed.len() < limit as usize
                    && let Some(row) = rows.next()?
                {
                    let rating = shown(read_rating(row, db.now)?);
                    if rating.provisional == provisional {
                        listed.push(Rated { rank: listed.len() as u32 + 1, name: row.get("name")?, rating });
                    }
                }
            }
            Ok(listed)
        })
        .await
}

fn shown(rating: Glicko2Rating) -> Rating {
    Rating { rating: rating.rating.round() as i64, provisional: rating.deviation > PROVISIONAL_DEVIATION }
}

/// A stored rating, as it stands now.
fn read_rating(row: &rusqlite::Row, now: Time) -> rusqlite::Result<Glicko2Rating> {
    let stored = Glicko2Rating { rating: row.get(0)?, deviation: row.get(1)?, volatility: row.get(2)? };
    Ok(after_absence(stored, now.since(row.get(3)?)))
}

/// It never grows less certain than a newcomer's.
fn after_absence(rating: Glicko2Rating, absence: Duration) -> Glicko2Rating {
    let periods = absence.as_secs_f64() / 86_400.0 * PERIODS_A_DAY;
    let deviation = rating.deviation.hypot(rating.volatility * SCALE * periods.sqrt());
    Glicko2Rating { deviation: deviation.min(Glicko2Rating::new().deviation), ..rating }
}

fn stored(db: &Db, player: PlayerId, game: &str) -> Result<Option<Glicko2Rating>> {
    let sql = "SELECT rating, deviation, volatility, at FROM ratings WHERE player_id = ? AND game = ?";
    db.one(sql, params![player, game], |row| read_rating(row, db.now))
}

pub fn of_player(db: &Db, player: PlayerId, game: &str) -> Result<Option<Rating>> {
    if is_hidden(db, player)? {
        return Ok(None);
    }
    Ok(stored(db, player, game)?.map(shown))
}

fn after_period(rating: &Glicko2Rating, results: &[(Glicko2Rating, Outcomes)]) -> Glicko2Rating {
    glicko2_rating_period(rating, results, &Glicko2Config { tau: 0.5, ..Glicko2Config::new() })
}

/// Where one of two rated players sat: both in one duel, or each in their own run of one deal.
#[derive(Clone, Copy)]
pub struct RatedSeat {
    pub row: i64,
    pub seat: Seat,
    pub player: PlayerId,
}

/// Only results between two people with keys count, or between two programs.
pub fn update(db: &Db, game: &str, sides: [RatedSeat; 2], winner: Option<PlayerId>) -> Result<()> {
    let players = sides.map(|side| side.player);
    let has_key = |player| db.exists("SELECT 1 FROM keys WHERE player_id = ?", [player]);
    if !has_key(players[0])? || !has_key(players[1])? || is_program(db, players[0])? != is_program(db, players[1])? {
        return Ok(());
    }
    let sql = "INSERT INTO rated_pairs VALUES (?1, min(?2, ?3), max(?2, ?3), 1)
               ON CONFLICT DO UPDATE SET matches = matches + 1 RETURNING matches";
    if db.value(sql, params![db.now.day(), players[0], players[1]])? > Some(RATED_MATCHES_A_PAIR) {
        return Ok(());
    }
    let before = [stored(db, players[0], game)?, stored(db, players[1], game)?].map(Option::unwrap_or_default);
    for (own, RatedSeat { row, seat, player }) in sides.into_iter().enumerate() {
        let outcome = match winner {
            None => Outcomes::DRAW,
            Some(winner) if winner == player => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
        };
        let after = after_period(&before[own], &[(before[1 - own], outcome)]);
        let rating = params![player, game, after.rating, after.deviation, after.volatility, db.now];
        db.run("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)", rating)?;
        let sql = "UPDATE seats SET rating_before = ?, rating_after = ? WHERE match_id = ? AND seat = ?";
        db.run(sql, params![before[own].rating, after.rating, row, seat.number()])?;
    }
    Ok(())
}

/// Of one game, or of all.
pub fn how_many(db: &Db, game: Option<&str>) -> Result<u32> {
    Ok(db.value("SELECT count(*) FROM ratings WHERE game = coalesce(?, game)", [game])?.unwrap_or(0))
}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_use_indexes() {
        crate::db::assert_indexed(&[STRONGEST, STRONGEST_SETTLED]);
    }

    #[test]
    fn a_year_away_takes_a_deviation_from_60_to_110() {
        let settled = Glicko2Rating { rating: 1700.0, deviation: 60.0, volatility: 0.06 };
        let after = |days: u64| after_absence(settled, Duration::from_secs(days * 86_400)).deviation;
        assert!((after(365) - 110.0).abs() < 0.01, "{}", after(365));
        assert_eq!([after(0), after(36_500)], [60.0, 350.0]);
    }

    /// From Mark Glickman's "Example of the Glicko-2 system", which rounds as it goes.
    #[test]
    fn glickmans_worked_example() {
        let rating = |rating, deviation| Glicko2Rating { rating, deviation, volatility: 0.06 };
        let results = [
            (rating(1400.0, 30.0), Outcomes::WIN),
            (rating(1550.0, 100.0), Outcomes::LOSS),
            (rating(1700.0, 300.0), Outcomes::LOSS),
        ];
        let after = after_period(&rating(1500.0, 200.0), &results);
        assert!((after.rating - 1464.06).abs() < 0.02, "{after:?}");
        assert!((after.deviation - 151.52).abs() < 0.01 && (after.volatility - 0.05999).abs() < 0.00001, "{after:?}");
    }
}

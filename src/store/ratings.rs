//! Glicko-2 ratings, one for each player and game. Every match is a rating period of its own.

use rusqlite::params;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::error::Result;
use super::handle::{Db, Store};
use super::sql::Sql;
use crate::base::refusal::Refusal;
use crate::game::{MatchResult, Reason, Seat};
use crate::model::{Fixture, PlayerId, Rated, Rating, RatingChange};

/// A rating less certain than this is provisional.
const PROVISIONAL_DEVIATION: f64 = 110.0;
/// After this many in a UTC day, the same two players' matches move no ratings.
const RATED_MATCHES_A_PAIR: u32 = 5;

pub(super) const STRONGEST: &str = "SELECT name, rating, deviation FROM ratings JOIN players ON id = player_id
                                    WHERE game = ? ORDER BY rating DESC LIMIT ?";

impl Store {
    pub async fn ratings(&self, game: &'static str, limit: u32) -> Result<Vec<Rated>, Refusal> {
        let rows: Vec<(String, f64, f64)> =
            self.read(move |db| Ok(db.all(STRONGEST, params![game, limit], |row| row.try_into())?)).await?;
        let rated = |(rank, (name, rating, deviation))| Rated { rank, name, rating: shown(rating, deviation) };
        Ok((1..).zip(rows).map(rated).collect())
    }
}

fn shown(rating: f64, deviation: f64) -> Rating {
    Rating { rating: rating.round() as i64, provisional: deviation > PROVISIONAL_DEVIATION }
}

fn stored(db: &Db, player: PlayerId, game: &str) -> Result<Option<Glicko2Rating>> {
    let sql = "SELECT rating, deviation, volatility FROM ratings WHERE player_id = ? AND game = ?";
    Ok(db.one(sql, params![player, game], |row| <(f64, f64, f64)>::try_from(row).map(Into::into))?)
}

pub(super) fn of_player(db: &Db, player: PlayerId, game: &str) -> Result<Option<Rating>> {
    Ok(stored(db, player, game)?.map(|stored| shown(stored.rating, stored.deviation)))
}

fn after_period(rating: &Glicko2Rating, results: &[(Glicko2Rating, Outcomes)]) -> Glicko2Rating {
    glicko2_rating_period(rating, results, &Glicko2Config { tau: 0.5, ..Glicko2Config::new() })
}

/// Returns each seat's rating before and after, if the match counts.
pub(super) fn update(
    db: &Db,
    match_id: i64,
    fixture: &Fixture,
    result: &MatchResult,
) -> Result<[Option<RatingChange>; 2]> {
    let mut changes = [None; 2];
    let players: Vec<_> = fixture.holders().map(|(_, player)| player).collect();
    let has_key = |player| db.exists("SELECT 1 FROM keys WHERE player_id = ?", [player]);
    if !fixture.terms.rated || result.reason == Reason::Aborted || !has_key(players[0])? || !has_key(players[1])? {
        return Ok(changes);
    }
    let sql = "INSERT INTO rated_pairs VALUES (?1, min(?2, ?3), max(?2, ?3), 1)
               ON CONFLICT DO UPDATE SET matches = matches + 1 RETURNING matches";
    if db.value(sql, params![db.now.day(), players[0], players[1]])? > Some(RATED_MATCHES_A_PAIR) {
        return Ok(changes);
    }
    let game = fixture.discipline.about().id;
    let before = [stored(db, players[0], game)?, stored(db, players[1], game)?].map(Option::unwrap_or_default);
    for seat in Seat::all(2) {
        let outcome =
            result.winner.map_or(Outcomes::DRAW, |winner| if winner == seat { Outcomes::WIN } else { Outcomes::LOSS });
        let after = after_period(&before[seat], &[(before[seat.other()], outcome)]);
        let row = params![players[seat], game, after.rating, after.deviation, after.volatility];
        db.run("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", row)?;
        let sql = "UPDATE seats SET rating_before = ?, rating_after = ? WHERE match_id = ? AND seat = ?";
        db.run(sql, params![before[seat].rating, after.rating, match_id, seat.number()])?;
        changes[seat] = Some(RatingChange { before: before[seat].rating, after: after.rating });
    }
    Ok(changes)
}

#[cfg(test)]
mod tests {
    use super::*;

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

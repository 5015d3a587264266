//! What players' matches add up to.

use serde::Serialize;

use crate::base::calendar::Time;
use crate::base::refusal::Result;
use crate::db::{Db, Sql, Store};
use crate::model::PlayerId;

const VERDICTS: &str = "SELECT count(*) FILTER (WHERE verdict = 'won'),
    count(*) FILTER (WHERE verdict = 'lost'), count(*) FILTER (WHERE verdict = 'drew') FROM seats WHERE player_id = ?";
const PRUNED_VERDICTS: &str = "SELECT wins, losses, draws FROM pruned_matches WHERE player_id = ?";

#[derive(Default)]
pub struct Results {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

/// A player, as an operator's list has them.
#[derive(Serialize)]
pub struct Listed {
    pub name: String,
    pub guest: bool,
    pub program: bool,
    pub keys: u32,
    pub matches: u32,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub last_played: Option<Time>,
}

impl Store {
    /// Everyone who is stored and not erased, by name.
    pub async fn players(&self) -> Result<Vec<Listed>> {
        let sql = "SELECT name, guest, program, (SELECT count(*) FROM keys WHERE player_id = players.id) AS keys,
                       coalesce(pruned.matches, 0) + count(match_id),
                       coalesce(pruned.wins, 0) + count(*) FILTER (WHERE verdict = 'won'),
                       coalesce(pruned.losses, 0) + count(*) FILTER (WHERE verdict = 'lost'),
                       coalesce(pruned.draws, 0) + count(*) FILTER (WHERE verdict = 'drew'),
                       (SELECT max(at) FROM (
                           SELECT pruned.last_played AS at UNION ALL SELECT started_at FROM matches
                           WHERE id = (SELECT max(match_id) FROM seats WHERE player_id = players.id)))
                   FROM players LEFT JOIN pruned_matches AS pruned ON pruned.player_id = players.id
                   LEFT JOIN seats ON seats.player_id = players.id WHERE NOT erased
                   GROUP BY players.id HAVING guest OR keys > 0 ORDER BY name COLLATE NOCASE, players.id";
        let read = |row: &rusqlite::Row| {
            let (name, guest, program, keys, matches, wins, losses, draws, last_played) = row.try_into()?;
            Ok(Listed { name, guest, program, keys, matches, wins, losses, draws, last_played })
        };
        self.read(move |db| db.all(sql, [], read)).await
    }
}

pub fn results_of(db: &Db, player: PlayerId) -> Result<Results> {
    let mut results = Results::default();
    for sql in [VERDICTS, PRUNED_VERDICTS] {
        let (wins, losses, draws): (u32, u32, u32) = db.one(sql, [player], |row| row.try_into())?.unwrap_or_default();
        results.wins += wins;
        results.losses += losses;
        results.draws += draws;
    }
    Ok(results)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_use_indexes() {
        crate::db::assert_indexed(&[VERDICTS]);
    }
}

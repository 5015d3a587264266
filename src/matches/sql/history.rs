//! Lists of finished matches.

use rusqlite::params;

use super::deals::IS_SEALED;
use super::loading;
use crate::base::calendar::Time;
use crate::base::refusal::Result;
use crate::db::{Db, Sql, Store};
use crate::model::{MatchId, Played, PlayerId};

/// For recent results, so that they cost the same however many matches are unfinished or sealed.
const MATCHES_LOOKED_AT: u32 = 200;
/// ?4 says that the player is the one who asks.
/// While its deal is open, a run that is on no day's board keeps its score from others.
const RECENT: &str = "SELECT code, ended_at FROM seats JOIN matches ON id = match_id
    WHERE player_id = ?1 AND ended_at IS NOT NULL
    AND (?4 OR NOT EXISTS (SELECT 1 FROM deals WHERE deals.id = deal_id
                           AND deals.seed IS NOT NULL AND deals.day IS NULL))
    ORDER BY match_id DESC LIMIT ?2 OFFSET ?3";

impl Store {
    /// Newest first. `is_own` says that the player is the one who asks.
    pub async fn history(&self, player: PlayerId, is_own: bool, skip: u32, limit: u32) -> Result<Vec<Played>> {
        self.read(move |db| {
            let recent = db.all(RECENT, params![player, limit, skip, is_own], |row| row.try_into())?;
            Ok(recent.into_iter().filter_map(|(code, at)| played(db, &code, at)).collect())
        })
        .await
    }

    /// Anyone's that were played out and can be replayed, newest first. A ghost is shown by its rival.
    pub async fn recent_results(&self, limit: usize) -> Result<Vec<Played>> {
        let sql = format!(
            "SELECT id, code, ended_at FROM matches WHERE id > (SELECT max(id) FROM matches) - {MATCHES_LOOKED_AT}
             AND result ->> 'reason' = 'finished' AND NOT {IS_SEALED} ORDER BY ended_at DESC, id DESC"
        );
        self.read(move |db| {
            let mut results = Vec::new();
            for (row, code, at) in db.all(&sql, [], |row| row.try_into())? {
                if results.len() < limit && !db.any_hook(|hook| hook.is_a_ghost(db, row))? {
                    results.extend(played(db, &code, at));
                }
            }
            Ok(results)
        })
        .await
    }
}

/// None if it cannot be read, which is no reason to hide the others.
pub fn played(db: &Db, code: &MatchId, at: Time) -> Option<Played> {
    let summary = loading::summary(db, code).ok()?;
    Some(Played { fixture: summary.fixture, ending: summary.ending?, at })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_use_indexes() {
        crate::db::assert_indexed(&[RECENT]);
    }
}

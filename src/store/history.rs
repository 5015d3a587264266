//! What a player has done: their finished matches, and the profile that sums them up.

use rusqlite::params;

use super::deals::IS_SEALED;
use super::error::Result;
use super::handle::{Db, Store};
use super::sql::Sql;
use super::{daily, loading, ratings, scores};
use crate::base::calendar::Time;
use crate::base::refusal::Refusal;
use crate::model::{Board, MatchId, Played, PlayerId, Profile};
use crate::rules::Level;

/// For recent results, so that they cost the same however many matches are unfinished or sealed.
const MATCHES_LOOKED_AT: u32 = 200;
/// ?4 says that the player is the one who asks.
/// To others, the score of a dare that is open would be ahead of its ghost.
pub(super) const RECENT: &str = "SELECT code, ended_at FROM seats JOIN matches ON id = match_id
    WHERE player_id = ?1 AND ended_at IS NOT NULL
    AND (?4 OR NOT EXISTS (SELECT 1 FROM deals WHERE deals.id = deal_id
                           AND deals.seed IS NOT NULL AND deals.day IS NULL))
    ORDER BY match_id DESC LIMIT ?2 OFFSET ?3";
pub(super) const VERDICTS: &str = "SELECT count(*) FILTER (WHERE verdict = 'won'),
    count(*) FILTER (WHERE verdict = 'lost'), count(*) FILTER (WHERE verdict = 'drew') FROM seats WHERE player_id = ?";
const PRUNED_VERDICTS: &str = "SELECT wins, losses, draws FROM pruned_matches WHERE player_id = ?";

impl Store {
    /// Newest first. `is_own` says that the player is the one who asks.
    pub async fn history(&self, player: PlayerId, is_own: bool, skip: u32, limit: u32) -> Result<Vec<Played>, Refusal> {
        self.read(move |db| played(db, RECENT, params![player, limit, skip, is_own])).await
    }

    /// Anyone's that were played out and can be replayed, newest first. A dare is shown by its answer.
    pub async fn recent_results(&self, limit: u32) -> Result<Vec<Played>, Refusal> {
        let sql = format!(
            "SELECT code, ended_at FROM matches WHERE id > (SELECT max(id) FROM matches) - {MATCHES_LOOKED_AT}
             AND result ->> 'reason' = 'finished' AND NOT {IS_SEALED}
             AND NOT EXISTS (SELECT 1 FROM dares WHERE first_run = id AND second_run IS NOT NULL)
             ORDER BY ended_at DESC, id DESC LIMIT ?"
        );
        self.read(move |db| played(db, &sql, [limit])).await
    }

    pub async fn profile(&self, player: PlayerId) -> Result<Profile, Refusal> {
        self.read(move |db| {
            let mut profile = Profile::default();
            for sql in [VERDICTS, PRUNED_VERDICTS] {
                let (wins, losses, draws): (u32, u32, u32) =
                    db.one(sql, [player], |row| row.try_into())?.unwrap_or_default();
                profile.wins += wins;
                profile.losses += losses;
                profile.draws += draws;
            }
            for about in db.catalog.0.iter().map(|game| game.about()) {
                profile.ratings.extend(ratings::of_player(db, player, about.id)?.map(|rating| (about, rating)));
                profile.bots_beaten.push((about, bots_beaten(db, player, about.id)?));
            }
            for discipline in db.catalog.disciplines() {
                profile.bests.extend(scores::best(db, Board::of(discipline), player)?.map(|best| (discipline, best)));
            }
            Ok(Profile { dailies: daily::dailies(db, Some(player), None)?, ..profile })
        })
        .await
    }
}

fn played(db: &Db, sql: &str, params: impl rusqlite::Params) -> Result<Vec<Played>> {
    let recent: Vec<(MatchId, Time)> = db.all(sql, params, |row| row.try_into())?;
    // One unreadable match is no reason to hide the others.
    let played = |(code, at)| {
        let summary = loading::summary(db, &code).ok()?;
        Some(Played { fixture: summary.fixture, ending: summary.ending?, at })
    };
    Ok(recent.into_iter().filter_map(played).collect())
}

fn bots_beaten(db: &Db, player: PlayerId, game: &str) -> Result<Vec<Level>> {
    let sql = "SELECT bot FROM beaten_bots WHERE player_id = ? AND game = ?";
    let names: Vec<String> = db.all(sql, params![player, game], |row| row.get(0))?;
    Ok(Level::ALL.iter().copied().filter(|level| names.iter().any(|name| name == level.name())).collect())
}

//! What a player has done: their finished matches, and the profile that sums them up.

use rusqlite::params;

use super::error::Result;
use super::handle::Store;
use super::sql::Sql;
use super::{loading, ratings, scores};
use crate::base::calendar::Time;
use crate::base::refusal::Refusal;
use crate::model::{Board, MatchId, Played, PlayerId, Profile};

pub(super) const RECENT: &str = "SELECT code, ended_at FROM seats JOIN matches ON id = match_id
                                 WHERE player_id = ? AND ended_at IS NOT NULL ORDER BY match_id DESC LIMIT ? OFFSET ?";
pub(super) const VERDICTS: &str = "SELECT total(verdict = 'won'), total(verdict = 'lost'), total(verdict = 'drew')
                                   FROM seats WHERE player_id = ?";

impl Store {
    /// Newest first.
    pub async fn history(&self, player: PlayerId, skip: u32, limit: u32) -> Result<Vec<Played>, Refusal> {
        self.read(move |db| {
            let recent: Vec<(MatchId, Time)> = db.all(RECENT, params![player, limit, skip], |row| row.try_into())?;
            // One unreadable match is no reason to hide the others.
            let played = |(code, at)| {
                let summary = loading::summary(db, &code).ok()?;
                Some(Played { fixture: summary.fixture, ending: summary.ending?, at })
            };
            Ok(recent.into_iter().filter_map(played).collect())
        })
        .await
    }

    pub async fn profile(&self, player: PlayerId) -> Result<Profile, Refusal> {
        self.read(move |db| {
            let (wins, losses, draws): (f64, f64, f64) =
                db.one(VERDICTS, [player], |row| row.try_into())?.unwrap_or_default();
            let mut profile =
                Profile { wins: wins as u32, losses: losses as u32, draws: draws as u32, ..Profile::default() };
            for about in db.catalog.0.iter().map(|game| game.about()) {
                profile.ratings.extend(ratings::of_player(db, player, about.id)?.map(|rating| (about, rating)));
            }
            for discipline in db.catalog.disciplines() {
                profile.bests.extend(scores::best(db, Board::of(discipline), player)?.map(|best| (discipline, best)));
            }
            Ok(profile)
        })
        .await
    }
}

//! Keeping cabinets, and reading one.

use std::collections::{BTreeSet, HashMap};

use rusqlite::params;

use super::earning::{contenders, enter_feats, may_have_won_a_medal};
use super::model::{Cabinet, Calendar, Earned, Trophy, every_feat, within_reach};
use crate::base::refusal::Result;
use crate::db::{Db, Pruning, Sql, SqlHooks};
use crate::features::{boards, dailies};
use crate::model::{Commit, Ending, Fixture, Player, PlayerId};
use crate::players::{is_hidden, results_of};
use crate::rules::{Catalog, Medal, Variant};

const FEATS_OF_MATCH: &str = "SELECT feat FROM feats WHERE player_id = ? AND match_code = ?";
const FEATS: &str = "SELECT feat, earned_at, match_code, EXISTS (SELECT 1 FROM matches WHERE code = match_code)
                     FROM feats WHERE player_id = ?";
const DAYS: &str = "SELECT day FROM dailies_played WHERE player_id = ? AND day >= ?";
const LAST_GAME: &str =
    "SELECT game FROM seats JOIN matches ON id = match_id WHERE player_id = ? ORDER BY match_id DESC LIMIT 1";

pub struct Hooks;

impl SqlHooks for Hooks {
    fn players_tables(&self) -> &'static [&'static str] {
        &["feats", "medals", "dailies_played"]
    }

    fn match_ended(&self, db: &Db, row: i64, fixture: &Fixture, last: &Commit, _: &mut Ending) -> Result<()> {
        if may_have_won_a_medal(fixture, last) {
            db.run("INSERT INTO unjudged_matches VALUES (?)", [row])?;
        }
        enter_feats(db, fixture, last, db.now)
    }

    fn describe_ending(&self, db: &Db, _: i64, fixture: &Fixture, ending: &mut Ending) -> Result<()> {
        for (seat, player) in contenders(fixture) {
            let ids: Vec<String> = db.all(FEATS_OF_MATCH, params![player, fixture.id], |row| row.get(0))?;
            let feats = every_feat(db.catalog).map(|(_, feat)| feat);
            ending.feats[seat] = feats.filter(|feat| ids.iter().any(|id| id == feat.id)).collect();
        }
        Ok(())
    }

    /// A match stays until what it earned is known.
    fn prune(&self, db: &Db, plan: &mut Pruning) -> Result<()> {
        let unjudged =
            BTreeSet::<i64>::from_iter(db.all("SELECT match_id FROM unjudged_matches", [], |row| row.get(0))?);
        plan.matches.retain(|row| !unjudged.contains(row));
        plan.pairs.retain(|pair| pair.iter().all(|row| !unjudged.contains(row)));
        Ok(())
    }
}

pub fn cabinet(db: &Db, owner: Option<Player>, offered: Catalog) -> Result<Cabinet> {
    let player = owner.as_ref().map_or(PlayerId::NOBODY, |owner| owner.id);
    let trophies = trophies(db, player)?;
    let last_played: Option<String> = db.value(LAST_GAME, [player])?;
    let today = db.now.day();
    let days = db.all(DAYS, params![player, Calendar::first_day(today)], |row| row.get(0))?.into_iter().collect();
    Ok(Cabinet {
        owner,
        results: results_of(db, player)?,
        next: within_reach(&trophies, last_played.as_deref(), offered),
        trophies,
        medals: medals(db, player)?,
        bests: bests(db, player)?,
        calendar: Calendar { today, streak: dailies::streak(db, player)?, days },
    })
}

pub fn trophies(db: &Db, player: PlayerId) -> Result<Vec<Trophy>> {
    let rows = db.all(FEATS, [player], |row| {
        let (id, at, by, can_be_replayed) = row.try_into()?;
        Ok((id, Earned { at, by, can_be_replayed }))
    })?;
    let mut earned = HashMap::<String, _>::from_iter(rows);
    Ok(every_feat(db.catalog).map(|(game, feat)| Trophy { game, feat, earned: earned.remove(feat.id) }).collect())
}

/// Gold first.
pub fn medals(db: &Db, player: PlayerId) -> Result<[(Medal, u32); 3]> {
    let mut medals = Medal::ALL.map(|medal| (medal, 0));
    medals.reverse();
    for (medal, won) in &mut medals {
        let sql = "SELECT won FROM medals WHERE player_id = ? AND medal = ?";
        *won = db.value(sql, params![player, medal.name()])?.unwrap_or(0);
    }
    Ok(medals)
}

/// A ban that hides a player's scores hides these too.
fn bests(db: &Db, player: PlayerId) -> Result<Vec<(Variant, i64)>> {
    let mut bests = Vec::new();
    if !is_hidden(db, player)? {
        for variant in db.catalog.variants() {
            bests.extend(boards::personal_best(db, variant, player)?.map(|best| (variant, best.score)));
        }
    }
    Ok(bests)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_use_indexes() {
        crate::db::assert_indexed(&[FEATS_OF_MATCH, FEATS, DAYS, LAST_GAME]);
    }
}

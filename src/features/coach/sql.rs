//! The matches by which a player's form is judged, and what their reviews found.

use rusqlite::params;

use crate::base::refusal::Result;
use crate::db::{Sql, Store, Weight};
use crate::matches::IS_SEALED;
use crate::model::{MatchId, PlayerId};
use crate::rules::Variant;

/// How far back they are looked for.
const MATCHES_LOOKED_AT: u32 = 100;

pub struct RecentMatch {
    pub id: MatchId,
    pub variant: Variant,
    /// None until it has been reviewed.
    pub lapse: Option<f64>,
}

/// A player's latest matches of skill that were played out and are not sealed, newest first.
pub async fn recent_matches(store: &Store, player: PlayerId) -> Result<Vec<RecentMatch>> {
    let sql = format!(
        "SELECT code, game, variant, lapse FROM
         (SELECT match_id, lapse FROM seats WHERE player_id = ? ORDER BY match_id DESC LIMIT {MATCHES_LOOKED_AT})
         JOIN matches ON id = match_id WHERE result ->> 'reason' = 'finished' AND NOT {IS_SEALED} ORDER BY id DESC"
    );
    store
        .read(move |db| {
            let rows: Vec<(MatchId, String, String, Option<f64>)> = db.all(&sql, [player], |row| row.try_into())?;
            let recent = |(id, game, variant, lapse): (MatchId, String, String, _)| {
                let variant = db.catalog.find(&game, Some(&variant)).ok().filter(|found| found.rated)?;
                Some(RecentMatch { id, variant, lapse })
            };
            Ok(rows.into_iter().filter_map(recent).collect())
        })
        .await
}

pub async fn keep_lapse(store: &Store, id: MatchId, player: PlayerId, lapse: f64) -> Result<()> {
    let sql = "UPDATE seats SET lapse = ? WHERE match_id = (SELECT id FROM matches WHERE code = ?) AND player_id = ?";
    store.write(Weight::Light, move |db| db.change(sql, params![lapse, id, player])).await
}

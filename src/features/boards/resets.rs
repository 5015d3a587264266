//! Resetting leaderboards, and the stack by which a reset is undone. Scores are counted beside the writer, not on it.

use rusqlite::params;

use crate::base::refusal::{Code, Result, refuse};
use crate::db::{Db, Sql, Store, Weight};
use crate::features::ratings;
use crate::players::Act;

/// Which boards a reset clears. A field that is None takes them all.
#[derive(Clone, Copy)]
pub struct Scope {
    pub game: Option<&'static str>,
    pub variant: Option<&'static str>,
    pub daily: Option<bool>,
    pub ratings: bool,
}

/// How many scores each board holds, by its game and variant.
pub type Counts = Vec<(String, u32)>;

const IN_SCOPE: &str = "reset_id IS NULL AND game = coalesce(?1, game) AND variant = coalesce(?2, variant)
                        AND coalesce(?3 = (day IS NOT NULL), 1)";

const LAST_RESET: &str = "reset_id = (SELECT max(reset_id) FROM sheets)";

/// The scores, and the number of ratings, that a reset would take.
pub async fn preview_reset(store: &Store, scope: Scope) -> Result<(Counts, u32)> {
    store
        .read(move |db| {
            Ok((
                counts(db, IN_SCOPE, params![scope.game, scope.variant, scope.daily])?,
                ratings::how_many(db, scope.game)?,
            ))
        })
        .await
}

pub async fn reset(store: &Store, scope: Scope, act: Act) -> Result<()> {
    store
        .write(Weight::Lasting, move |db| {
            let depth: i64 = db.value("SELECT max(reset_id) FROM sheets", [])?.unwrap_or(0);
            let any = format!("SELECT 1 FROM sheets CROSS JOIN scores ON sheet_id = sheets.id WHERE {IN_SCOPE}");
            // A reset that hides nothing is not pushed.
            if db.exists(&any, params![scope.game, scope.variant, scope.daily])? {
                let hide = format!("UPDATE sheets SET reset_id = ?4 WHERE {IN_SCOPE}");
                db.run(&hide, params![scope.game, scope.variant, scope.daily, depth + 1])?;
            }
            act.log(db)
        })
        .await?;
    if scope.ratings { ratings::delete_ratings(store, scope.game).await } else { Ok(()) }
}

/// Returns what came back.
pub async fn undo_reset(store: &Store, act: Act) -> Result<Counts> {
    let restored = store.read(|db| counts(db, LAST_RESET, [])).await?;
    store
        .write(Weight::Lasting, move |db| {
            if db.run(&format!("UPDATE sheets SET reset_id = NULL WHERE {LAST_RESET}"), [])? == 0 {
                refuse(Code::NoReset, "There is no reset to undo.")?;
            }
            act.log(db)
        })
        .await?;
    Ok(restored)
}

fn counts(db: &Db, sheets: &str, params: impl rusqlite::Params) -> Result<Counts> {
    let sql = format!(
        "SELECT game || ' ' || iif(day IS NULL, variant, 'daily') AS board, sum(scores) AS total
         FROM sheets JOIN merit_counts ON sheet_id = id WHERE {sheets} GROUP BY board HAVING total > 0"
    );
    db.all(&sql, params, |row| row.try_into())
}

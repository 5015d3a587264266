//! Resetting leaderboards, and the stack by which a reset is undone. Scores are counted beside the writer, not on it.

use rusqlite::params;

use crate::base::refusal::{Code, Result, refuse};
use crate::db::{Db, Sql, Store};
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
pub fn preview_reset(db: &Db, scope: Scope) -> Result<(Counts, u32)> {
    let scores = counts(db, IN_SCOPE, params![scope.game, scope.variant, scope.daily])?;
    Ok((scores, ratings::how_many(db, scope.game)?))
}

pub async fn reset(store: &Store, scope: Scope, act: Act) -> Result<()> {
    store.write_logged(act, move |db| hide_sheets(db, scope)).await?;
    if scope.ratings { ratings::delete_ratings(store, scope.game).await } else { Ok(()) }
}

fn hide_sheets(db: &Db, Scope { game, variant, daily, .. }: Scope) -> Result<()> {
    let depth: i64 = db.value("SELECT max(reset_id) FROM sheets", [])?.unwrap_or(0);
    let any = format!("SELECT 1 FROM sheets CROSS JOIN scores ON sheet_id = sheets.id WHERE {IN_SCOPE}");
    // A reset that hides nothing is not pushed.
    if db.exists(&any, params![game, variant, daily])? {
        db.run(&format!("UPDATE sheets SET reset_id = ?4 WHERE {IN_SCOPE}"), params![game, variant, daily, depth + 1])?;
    }
    Ok(())
}

/// Returns what came back.
pub async fn undo_reset(store: &Store, act: Act) -> Result<Counts> {
    let restored = store.read(|db| counts(db, LAST_RESET, [])).await?;
    let show_again = |db: &Db| match db.run(&format!("UPDATE sheets SET reset_id = NULL WHERE {LAST_RESET}"), [])? {
        0 => refuse(Code::NoReset, "There is no reset to undo."),
        _ => Ok(restored),
    };
    store.write_logged(act, show_again).await
}

fn counts(db: &Db, sheets: &str, params: impl rusqlite::Params) -> Result<Counts> {
    let sql = format!(
        "SELECT game || ' ' || iif(day IS NULL, variant, 'daily') AS board, sum(scores) AS total
         FROM sheets JOIN merit_counts ON sheet_id = id WHERE {sheets} GROUP BY board HAVING total > 0"
    );
    db.all(&sql, params, |row| row.try_into())
}

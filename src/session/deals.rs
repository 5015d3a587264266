//! Keeping deals sealed until they close, and closing them on time.

use super::arcade::{Arcade, Guarded};
use crate::base::refusal::Result;
use crate::model::MatchId;

/// Upkeep does this every few minutes. So does whatever shows a deal, which may have fallen due since.
pub async fn close_overdue(arcade: &Arcade) -> Result<()> {
    if arcade.store.overdue().await?.is_nothing() {
        return Ok(());
    }
    // A whole lobby may notice at once, and only the first has to do it.
    let _closing = arcade.lock(Guarded::Closing).await;
    let overdue = arcade.store.overdue().await?;
    for run in &overdue.runs {
        // If one cannot be ended, its deal stays sealed and the others still close.
        drop(arcade.matches.abandon(run, None).await);
    }
    if overdue.has_deals { arcade.store.close_due_deals().await } else { Ok(()) }
}

/// For a list, which can show what the store holds even while that cannot be written.
pub async fn close_overdue_if_possible(arcade: &Arcade) {
    drop(close_overdue(arcade).await);
}

/// A run of a deal is shown only once nobody can play that deal.
pub async fn check_unsealed(arcade: &Arcade, id: &MatchId) -> Result<()> {
    if arcade.store.why_sealed(id.clone()).await?.is_none() {
        return Ok(());
    }
    close_overdue(arcade).await?;
    arcade.store.why_sealed(id.clone()).await?.map_or(Ok(()), Err)
}

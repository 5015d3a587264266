//! Dealing, keeping shared deals sealed until they close, and closing them on time.

use std::sync::Arc;

use futures_util::FutureExt;
use tokio::sync::watch;

use super::arcade::{Arcade, Guarded};
use crate::base::cores::{apart, meter};
use crate::base::refusal::Result;
use crate::db::Dealing;
use crate::model::{Format, MatchId, PlayerId};
use crate::rules::{Difficulty, Header, Seed, Variant};

/// Up to this many runs, or steps of closing, take no longer than a page may take to open.
const QUICK: usize = 200;

/// Tells whether a closing is a long one, until it ends or is cut off.
struct Length<'a>(&'a watch::Sender<bool>);

impl Length<'_> {
    fn note(&self, steps: usize) {
        self.0.send_modify(|is_long| *is_long |= steps > QUICK);
    }
}

impl Drop for Length<'_> {
    fn drop(&mut self) {
        self.0.send_replace(false);
    }
}

/// What a new match starts from. A deal that takes a search is made apart, where it holds up no move.
pub async fn deal(
    arcade: &Arcade,
    variant: Variant,
    format: Format,
    player: Option<PlayerId>,
    players: usize,
) -> Result<Header> {
    if !variant.has_difficulty {
        return Ok(Header::generate(variant, players, Seed::random()));
    }
    let asked = arcade.store.read(move |db| db.ask_hooks(|hook| hook.dealing(db, variant, &format, player)));
    match asked.await?.unwrap_or(Dealing::New(Difficulty::default())) {
        Dealing::Shared(header) => Ok(header),
        Dealing::New(difficulty) => {
            apart(move || Ok(Header::generate_at(difficulty, variant, players, Seed::random()))).await
        }
    }
}

/// Upkeep does this every few minutes. So does whatever shows a deal, which may have fallen due since.
pub async fn close_overdue(arcade: &Arcade) -> Result<()> {
    if !arcade.store.is_anything_overdue().await? {
        return Ok(());
    }
    // A whole lobby may notice at once, and only the first has to do it.
    let _closing = arcade.lock(Guarded::Closing).await;
    let length = Length(&arcade.is_closing_long);
    let runs = arcade.store.expired_runs().await?;
    length.note(runs.len());
    for run in &runs {
        // If one cannot be ended, its deal stays sealed and the others still close.
        drop(arcade.matches.abandon(run, None).await);
    }
    // The first few show whether there are many, before all of them are looked at.
    for most in [QUICK + 1, usize::MAX >> 1] {
        let steps = arcade.store.plan_closing(most).await?;
        length.note(steps.len());
        arcade.store.take_steps(steps).await?;
    }
    Ok(())
}

/// For a list. If there is much to close, or the store cannot be written, it shows what the store holds meanwhile.
pub async fn close_overdue_if_quick(arcade: &Arc<Arcade>) {
    let mut is_long = arcade.is_closing_long.subscribe();
    if *is_long.borrow() || arcade.store.is_anything_overdue().await != Ok(true) {
        return;
    }
    let for_task = arcade.clone();
    let closing = arcade.tasks.spawn(async move { drop(close_overdue(&for_task).await) }.boxed());
    tokio::select! {
        _ = closing => {}
        _ = is_long.wait_for(|&is_long| is_long) => {}
    }
}

/// A run of a deal is shown only once nobody can play that deal.
pub async fn check_unsealed(arcade: &Arcade, id: &MatchId) -> Result<()> {
    if arcade.store.why_sealed(id.clone()).await?.is_none() {
        return Ok(());
    }
    meter::for_everyone(close_overdue(arcade)).await?;
    arcade.store.why_sealed(id.clone()).await?.map_or(Ok(()), Err)
}

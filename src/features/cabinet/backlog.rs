//! Judging finished matches in the background: for their medals, which take bots to work out, and for the feats of
//! those that were stored before there were any.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::earning::{enter_feats, enter_medals, may_have_won_a_medal};
use crate::base::calendar::Time;
use crate::base::cores::apart;
use crate::base::refusal::{Code, Result};
use crate::db::{ChoreStep, Sql, step};
use crate::features::coach::shared_review;
use crate::matches::unplayable;
use crate::model::{Commit, MatchId, StoredMatch};
use crate::rules::Progress;
use crate::session::Arcade;

/// The oldest, so that feats are earned in order, and the newest, so that today's medals do not wait for all those.
const NEXT_UNJUDGED: &str = "SELECT id, code, ended_at FROM matches WHERE id IN (
    SELECT * FROM (SELECT match_id FROM unjudged_matches ORDER BY match_id LIMIT 60)
    UNION SELECT * FROM (SELECT match_id FROM unjudged_matches ORDER BY match_id DESC LIMIT 4)) ORDER BY id";
/// It rests so many times as long as it has worked, and so takes a quarter of a core at most.
const REST: u32 = 3;
/// Results come in crowds, and one look does for them all.
const PAUSE: Duration = Duration::from_secs(1);

pub async fn work_off(arcade: Arc<Arcade>) {
    let mut changes = arcade.store.changes();
    loop {
        // After a failure, which the store has logged, the next result shows that it works again.
        while judge_some(&arcade).await.is_ok_and(|judged| judged > 0) {}
        if changes.changed().await.is_err() {
            return;
        }
        tokio::time::sleep(PAUSE).await;
    }
}

/// Returns how many.
async fn judge_some(arcade: &Arc<Arcade>) -> Result<usize> {
    let next: Vec<(i64, MatchId, Time)> =
        arcade.store.read(|db| db.all(NEXT_UNJUDGED, [], |row| row.try_into())).await?;
    let mut steps = Vec::new();
    for (row, id, ended_at) in next {
        let began = Instant::now();
        let entry = match judge(arcade.clone(), id, ended_at).await {
            Ok(entry) => Some(entry),
            Err(failure) if failure.code == Code::StoreFailed => return Err(failure),
            Err(refusal) => {
                tracing::warn!(cause = %refusal, "a stored match cannot be judged for feats and medals");
                None
            }
        };
        steps.push(step(move |db| {
            let was_unjudged = db.run("DELETE FROM unjudged_matches WHERE match_id = ?", [row])? > 0;
            entry.filter(|_| was_unjudged).map_or(Ok(()), |enter| enter(db))
        }));
        tokio::time::sleep(began.elapsed() * REST).await;
    }
    let judged = steps.len();
    arcade.store.take_steps(steps).await?;
    Ok(judged)
}

/// Returns what enters its feats and medals.
async fn judge(arcade: Arc<Arcade>, id: MatchId, ended_at: Time) -> Result<ChoreStep> {
    let stored = arcade.store.load_match(id).await?;
    apart(move || {
        let last = last_step_of(&stored)?;
        let may_have_won = may_have_won_a_medal(&stored.fixture, &last);
        let medals = if may_have_won { shared_review(&arcade, &stored, true)?.medals } else { [None; 2] };
        Ok(step(move |db| {
            enter_feats(db, &stored.fixture, &last, ended_at)?;
            enter_medals(db, &stored.fixture, medals)
        }))
    })
    .await
}

fn last_step_of(StoredMatch { fixture, header, entries, ending, .. }: &StoredMatch) -> Result<Commit> {
    let mut progress = Progress::replay(header, entries, |_| {}).map_err(|cause| unplayable(&fixture.id, &cause))?;
    ending.iter().for_each(|ending| progress.conclude(&ending.result));
    Ok(Commit::of(&progress, None))
}

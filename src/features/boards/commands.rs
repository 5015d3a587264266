//! What can be asked about the boards.

use std::sync::Arc;

use serde_json::json;

use super::model::{Best, Board, Filter, Leaderboard, Score};
use super::ranking;
use crate::base::calendar::Day;
use crate::base::refusal::Result;
use crate::db::Store;
use crate::model::fields;
use crate::players::is_hidden;
use crate::rules::Variant;
use crate::session::{Arcade, Pending, Section, Session, SessionHooks, Subject};

pub struct Hooks;

impl SessionHooks for Hooks {
    fn profile<'a>(&self, store: &'a Store, Subject { player, .. }: Subject) -> Pending<'a, Section> {
        Box::pin(store.read(move |db| {
            let (mut bests, mut daily_bests) = (Vec::new(), Vec::new());
            for variant in db.catalog.variants() {
                bests.extend(ranking::best(db, Board::of(variant), player)?.map(|best| (variant, best)));
                if variant.daily && !is_hidden(db, player)? {
                    let best = ranking::personal_best(db, variant, player)?;
                    daily_bests.extend(best.and_then(|best| Some((variant, best.score, best.day?))));
                }
            }
            Ok(section(&bests, &daily_bests))
        }))
    }
}

pub async fn leaderboard(store: &Store, board: Board, filter: Filter, limit: u32) -> Result<Leaderboard> {
    let entries = store.read(move |db| ranking::top(db, board, filter, limit)).await?;
    Ok(Leaderboard { board, filter, limit, entries })
}

pub async fn look_up(arcade: Arc<Arcade>, (board, filter, limit): (Board, Filter, u32)) -> Result<Leaderboard> {
    leaderboard(&arcade.store, board, filter, limit).await
}

/// The first so many scores of a whole board.
pub async fn first(arcade: Arc<Arcade>, (board, limit): (Board, u32)) -> Result<Arc<[Score]>> {
    Ok(leaderboard(&arcade.store, board, Filter::default(), limit).await?.entries.into())
}

pub async fn own_best(session: Arc<Session>, board: Board) -> Result<Option<Best>> {
    let Some(player) = session.identity().id() else { return Ok(None) };
    session.arcade.store.read(move |db| ranking::best(db, board, player)).await
}

/// `daily_bests` are those made in a daily, where no other score of the player's is as good.
fn section(bests: &[(Variant, Best)], daily_bests: &[(Variant, i64, Day)]) -> Section {
    let mut section = Section { heading: "Best scores and ranks", ..Section::default() };
    let mut json = Vec::new();
    for (variant, Best { score, rank }) in bests {
        let title = variant.title();
        section.sentences.push(format!("Best at {title}: {}, ranked {rank}.", variant.unit.of(*score)));
        section.rows.push((title, format!("{score} #{rank}")));
        json.push(json!({"game": variant.about().id, "variant": variant.id, "score": score, "rank": rank}));
    }
    let mut daily_json = Vec::new();
    for (variant, score, day) in daily_bests {
        let title = variant.title();
        section.sentences.push(format!("Best ever at {title}: {}, in the daily of {day}.", variant.unit.of(*score)));
        section.rows.push((title, format!("{score} daily")));
        daily_json
            .push(json!({"game": variant.about().id, "variant": variant.id, "score": score, "day": day.to_string()}));
    }
    Section { fields: fields(json!({"bests": json, "daily_bests": daily_json})), ..section }
}

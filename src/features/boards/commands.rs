//! What can be asked about the boards.

use std::sync::Arc;

use serde_json::json;

use super::model::{Best, Board, Filter, Leaderboard, Score};
use super::ranking;
use crate::base::refusal::Result;
use crate::db::Store;
use crate::model::fields;
use crate::rules::Discipline;
use crate::session::{Pending, Presence, Section, SessionHooks, Subject};

pub struct Hooks;

impl SessionHooks for Hooks {
    fn profile<'a>(&self, store: &'a Store, Subject { player, .. }: Subject) -> Pending<'a, Section> {
        Box::pin(store.read(move |db| {
            let mut bests = Vec::new();
            for discipline in db.catalog.disciplines() {
                bests.extend(ranking::best(db, Board::of(discipline), player)?.map(|best| (discipline, best)));
            }
            Ok(section(&bests))
        }))
    }
}

pub async fn leaderboard(store: &Store, board: Board, filter: Filter, limit: u32) -> Result<Leaderboard> {
    let entries = store.read(move |db| ranking::top(db, board, filter, limit)).await?;
    Ok(Leaderboard { board, filter, limit, entries })
}

pub async fn look_up(presence: Arc<Presence>, board: Board, filter: Filter, limit: u32) -> Result<Leaderboard> {
    leaderboard(&presence.arcade.store, board, filter, limit).await
}

/// The first so many scores of a whole board.
pub async fn first(presence: Arc<Presence>, board: Board, limit: u32) -> Result<Vec<Score>> {
    Ok(look_up(presence, board, Filter::default(), limit).await?.entries)
}

pub async fn own_best(presence: Arc<Presence>, board: Board) -> Result<Option<Best>> {
    let Some(player) = presence.identity().id() else { return Ok(None) };
    presence.arcade.store.read(move |db| ranking::best(db, board, player)).await
}

fn section(bests: &[(Discipline, Best)]) -> Section {
    let mut section = Section { heading: "Best scores and ranks", ..Section::default() };
    let mut json = Vec::new();
    for (discipline, Best { score, rank }) in bests {
        let (game, variant) = discipline.ids();
        let title = discipline.title();
        section.sentences.push(format!("Best at {title}: {}, ranked {rank}.", discipline.variant.unit.of(*score)));
        section.rows.push((title, format!("{score} #{rank}")));
        json.push(json!({"game": game, "variant": variant, "score": score, "rank": rank}));
    }
    Section { fields: fields(json!({"bests": json})), ..section }
}

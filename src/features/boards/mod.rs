//! Leaderboards, and the Top 5.

mod commands;
mod html;
mod model;
mod naming;
mod orders;
mod page;
mod ranking;
mod resets;
mod sql;
mod table;
#[cfg(test)]
mod tests;
mod words;

pub use commands::first;
pub use html::score_table;
pub use model::{Best, Board, Filter, Score, TOP_FIVE, daily_variants};
pub use naming::daily_of;
pub use orders::{LeaderboardAct, obey};
pub use page::Scores;
pub use ranking::{best, merit, personal_best, top};
pub use table::{clicked_score, draw_scores, draw_top_five};

use std::sync::Arc;

use crate::base::refusal::Result;
use crate::features::feature::Feature;
use crate::features::news::Kinds;
use crate::fronts::{Command, Given, Task};
use crate::session::Session;
use model::PlaceLost;
use naming::BoardWords;

pub fn feature() -> Feature {
    let top = Command::new(
        "top [GAME [VARIANT]] [--limit N] [--daily [--day 2026-12-24]] [--month [2026-12]] [--best]",
        "a leaderboard; --best gives each player one row",
        read_top,
    );
    Feature {
        commands: vec![top],
        sql: &sql::Hooks,
        session: &commands::Hooks,
        line: &words::Hooks,
        screen: &table::Hooks,
        web: &html::Hooks,
    }
}

pub fn news() -> Kinds {
    Kinds::default().with(|_: PlaceLost, variant, _| Scores::route(Board::of(variant)))
}

fn read_top(given: &Given) -> Result<Task> {
    let named = BoardWords {
        game: given.word(0),
        variant: given.word(1),
        daily: given.has("--daily"),
        day: given.value("--day"),
        month: given.value("--month"),
        best: given.has("--best"),
    };
    let (board, filter) = named.find(given.catalog, given.today)?;
    let limit = given.limit_or(TOP_FIVE)?;
    let look_up = move |session: Arc<Session>| commands::look_up(session.arcade.clone(), (board, filter, limit));
    Ok(Task::ask(look_up, |board, _| words::leaderboard(&board)))
}

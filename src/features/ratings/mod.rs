//! Ratings: how strong each player is at each game.

mod commands;
mod model;
mod orders;
mod sql;
mod words;

pub use commands::strongest;
pub use model::Rated;
pub use orders::{RatingsQuestion, obey};
pub use sql::{RatedSeat, delete_ratings, how_many, update};

use std::sync::Arc;

use crate::features::feature::Feature;
use crate::fronts::{Command, Task};
use crate::session::Session;

pub fn feature() -> Feature {
    let ratings = Command::new("ratings GAME [--programs] [--limit N]", "the strongest people, or programs", |given| {
        let game = given.catalog.game(&given.words[0])?.about();
        let (of_programs, limit) = (given.has("--programs"), given.limit()?);
        let strongest =
            async move |session: Arc<Session>| sql::ratings(&session.arcade.store, game.id, of_programs, limit).await;
        Ok(Task::ask(strongest, move |entries, _| words::list(game, of_programs, &entries)))
    });
    Feature { commands: vec![ratings], sql: &sql::Hooks, session: &commands::Hooks, ..Feature::default() }
}

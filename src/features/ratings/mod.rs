//! Ratings: how strong each player is at each game.

mod commands;
mod model;
mod sql;
mod words;

pub use commands::strongest;
pub use model::Rated;
pub use sql::{RatedSeat, delete_ratings, how_many, update};

use std::sync::Arc;

use crate::features::feature::Feature;
use crate::fronts::{Command, Task};
use crate::session::Session;

pub fn feature() -> Feature {
    let ratings = Command::new("ratings GAME [--limit N]", "the strongest players", |given| {
        let game = given.catalog.game(&given.words[0])?.about();
        let limit = given.limit()?;
        let strongest = move |session: Arc<Session>| commands::strongest(session.arcade.clone(), (game, limit));
        Ok(Task::ask(strongest, |entries, _| words::list(game, &entries)))
    });
    Feature { commands: vec![ratings], sql: &sql::Hooks, session: &commands::Hooks, ..Feature::default() }
}

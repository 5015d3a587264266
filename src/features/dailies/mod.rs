//! Dailies: one deal a day at each game, the same for everyone, with one attempt each.

mod commands;
mod html;
mod model;
mod page;
mod sql;
mod words;

pub use model::{Attempt, Dailies, Streak};
pub use page::DailiesPage;
pub use sql::{streak, today};

use crate::features::boards::{self, Board, Scores};
use crate::features::feature::Feature;
use crate::features::news::Kinds;
use crate::fronts::{Command, Task};
use crate::session::Entrance;
use commands::NewRun;
use model::DailyClosed;

pub fn feature() -> Feature {
    let commands = vec![
        Command::new("play GAME [VARIANT] --daily [--name NAME]", "your one attempt at today's deal", |given| {
            let variant = boards::daily_of(given.catalog, &given.words[0], given.word(1))?;
            Ok(Task::Enter(Entrance::by(NewRun(variant), given.name()?)))
        })
        .only_if(|given| given.has("--daily")),
        Command::new("dailies", "today's deals, your streak, and yesterday's winners", |_| {
            Ok(Task::ask(commands::list, |dailies, arcade| words::list(&dailies, arcade.clock.time())))
        }),
    ];
    Feature {
        commands,
        sql: &sql::Hooks,
        session: &commands::Hooks,
        line: &words::Hooks,
        web: &html::Hooks,
        ..Feature::default()
    }
}

pub fn news() -> Kinds {
    Kinds::default().with(|DailyClosed { day, .. }, variant, _| Scores::route(Board { variant, day: Some(day) }))
}

//! Tournaments: arenas, whose entrants are paired until the time is up, and leagues, in which everyone plays everyone.

mod commands;
mod creating;
mod following;
mod following_in_lines;
mod html;
mod league;
mod model;
mod orders;
mod page;
mod running;
mod scoring;
mod series;
mod sql;
mod standings;
mod words;

pub use model::Tournament;
pub use orders::{TournamentAct, obey};
pub use page::list::{Tournaments, play_in};
pub use page::table::ticking_with_time;
pub use sql::open_ones;

use crate::features::feature::Feature;
use crate::features::news::Kinds;
use crate::fronts::screen::Route;
use crate::fronts::{Command, Given, Task};
use crate::session::Entrance;
use commands::{Enter, Watch};
use model::{TournamentEnded, TournamentId};
use page::list;
use words::Setting;

pub fn feature() -> Feature {
    let commands = vec![
        Command::new("tournaments", "those that are coming, running or lately over", |_| {
            Ok(Task::ask(
                |session| commands::list(session.arcade.clone(), ()),
                |all, arcade| words::list(&all, &Setting::of(arcade)),
            ))
        }),
        Command::new("enter TOURNAMENT [--name NAME]", "play in a tournament, match after match", |given| {
            Ok(Task::Enter(Entrance::by(Enter(id(given)), given.name()?)))
        }),
        Command::new("standings TOURNAMENT", "how a tournament stands, or ended", |given| {
            let id = id(given);
            let standings = |session| commands::standings(session, id);
            Ok(Task::ask(standings, |all, arcade| words::standings(&all, &Setting::of(arcade))))
        }),
        Command::new("watch TOURNAMENT", "follow a tournament, or with ssh -t put it on a projector", |given| {
            Ok(Task::Enter(Entrance::by(Watch(id(given)), None)))
        })
        .only_if(|given| id(given).is_whole()),
    ];
    Feature {
        commands,
        sql: &sql::Hooks,
        session: &commands::Hooks,
        line: &following_in_lines::Hooks,
        screen: &list::Hooks,
        web: &html::Hooks,
    }
}

pub fn news() -> Kinds {
    Kinds::default().with(|_: TournamentEnded, _, _| Route::to(|_| Tournaments::default()))
}

fn id(given: &Given) -> TournamentId {
    TournamentId::typed(given.word(0).unwrap_or_default())
}

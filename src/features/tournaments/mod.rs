//! Arena tournaments: entrants are paired again and again until the time is up.

mod arena;
mod commands;
mod director;
mod following;
mod following_in_lines;
mod html;
mod model;
mod orders;
mod page;
mod pairing;
mod sql;
mod standings;
mod tallies;
mod words;

pub use model::Tournament;
pub use orders::{TournamentAct, obey};
pub use page::list::{Tournaments, play_in};
pub use page::table::ticking;
pub use sql::open_ones;

use crate::features::feature::Feature;
use crate::features::news::Kinds;
use crate::fronts::screen::Route;
use crate::fronts::{Command, Given, Task};
use crate::session::Entrance;
use commands::{Enter, Watch};
use model::{TournamentEnded, TournamentId};
use page::list;

pub fn feature() -> Feature {
    let commands = vec![
        Command::new("tournaments", "those that are coming, running or lately over", |_| {
            Ok(Task::ask(
                |session| commands::list(session.arcade.clone(), ()),
                |all, arcade| words::list(&all, Some(&arcade.address), arcade.clock.time()),
            ))
        }),
        Command::new("enter TOURNAMENT [--name NAME]", "play in a tournament, match after match", |given| {
            Ok(Task::Enter(Entrance::by(Enter(id(given)), given.name()?)))
        }),
        Command::new("standings TOURNAMENT", "how a tournament stands, or ended", |given| {
            let id = id(given);
            let standings = |session| commands::standings(session, id);
            Ok(Task::ask(standings, |all, arcade| words::standings(&all, Some(&arcade.address), arcade.clock.time())))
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

//! Dares: one deal for two people, who play it at different times.

mod commands;
mod ending;
mod finding;
mod happenings;
mod html;
mod model;
mod page;
mod sql;
mod words;

pub use commands::{DareFor, entrance};
pub use finding::{has_room, open_to_anyone, waiting_for, was_for_anyone};
pub use model::{Dare, OpenDare, has_dares};
pub use page::DaresPage;

use crate::base::refusal::Result;
use crate::features::feature::Feature;
use crate::features::news::Kinds;
use crate::fronts::{Command, Given, Task};
use crate::model::InviteCode;
use crate::session::Entrance;
use commands::NewDare;
use happenings::{DareSettled, Dared};

pub fn feature() -> Feature {
    let commands = vec![
        Command::new(
            "play GAME [VARIANT] --dare [--invite] [--unranked] [--name NAME]",
            "answer a stranger's dare, or leave one; --invite leaves one for a friend",
            |given| dare(given, 0, if given.has("--invite") { DareFor::Invited } else { DareFor::Anyone }),
        )
        .only_if(|given| given.has("--dare")),
        Command::new(
            "dare NAME GAME [VARIANT] [--unranked] [--name NAME]",
            "play a deal now, for someone to play after you",
            |given| dare(given, 1, DareFor::Named(given.words[0].clone())),
        ),
        Command::new("dares", "the dares that you have left, answered or been sent", |_| {
            Ok(Task::ask(commands::list, |dares, arcade| words::list(&dares, &arcade.address, arcade.clock.time())))
        }),
        Command::new("decline CODE", "turn a dare down", |given| {
            let code = InviteCode::typed(&given.words[0]);
            Ok(Task::change(
                |session| commands::decline(session, code),
                |dare, arcade| words::declined(&dare, &arcade.address),
            ))
        }),
    ];
    Feature {
        commands,
        sql: &sql::Hooks,
        line: &words::Hooks,
        screen: &page::Hooks,
        web: &html::Hooks,
        ..Feature::default()
    }
}

pub fn news() -> Kinds {
    Kinds::default()
        .with(|_: Dared, _, kinds| DaresPage::route(kinds))
        .with(|_: DareSettled, _, kinds| DaresPage::route(kinds))
}

/// The game is named from word `game_at` on.
fn dare(given: &Given, game_at: usize, whom: DareFor) -> Result<Task> {
    let variant = given.variant(game_at)?;
    variant.require("dares", model::has_dares)?;
    Ok(Task::Enter(Entrance::by(NewDare { variant, ranked: !given.has("--unranked"), whom }, given.name()?)))
}

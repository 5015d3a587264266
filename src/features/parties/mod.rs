//! Parties: everyone plays the same deal at the same moment, each on their own board, for a few short rounds.

mod commands;
mod following;
mod following_in_lines;
mod html;
mod leading;
mod live;
mod model;
mod page;
mod running;
mod runs;
mod scoring;
mod sql;
mod standings;
mod words;

pub use commands::start_one;

use std::ops::RangeInclusive;

use crate::base::refusal::{Code, Result, refuse};
use crate::features::dares::has_dares;
use crate::features::feature::Feature;
use crate::fronts::{Command, Given, Task};
use crate::rules::Variant;
use crate::session::Entrance;
use commands::{Join, Start, Watch};
use model::{PartyCode, Plan, Role, code_in};

pub fn feature() -> Feature {
    let commands = vec![
        Command::new(
            "party [GAME [VARIANT]] [--rounds N] [--bots N] [--host-only] [--name NAME]",
            "start a party for up to 200, and lead it; with no game, each in turn",
            start,
        ),
        Command::new("join PARTY [--name NAME]", "come into a party by its five letters, or come back", |given| {
            Ok(Task::Enter(Entrance::by(Join(code(given)), given.name()?)))
        })
        .only_if(|given| given.word(0).and_then(code_in).is_some()),
        Command::new("watch PARTY", "follow a party, or with ssh -t put it on a projector", |given| {
            Ok(Task::Enter(Entrance::by(Watch(code(given)), None)))
        })
        .only_if(|given| code(given).is_whole()),
    ];
    Feature {
        commands,
        sql: &sql::Hooks,
        session: &commands::Hooks,
        line: &following_in_lines::Hooks,
        screen: &page::Hooks,
        web: &html::Hooks,
    }
}

/// The way in that a typed code means, if it is a party's.
pub fn join_by(text: &str) -> Option<Entrance> {
    Some(Entrance::by(Join(code_in(text)?), None))
}

fn code(given: &Given) -> PartyCode {
    PartyCode::typed(given.word(0).unwrap_or_default())
}

fn start(given: &Given) -> Result<Task> {
    let plan = Plan {
        only: given.word(0).map(|_| variant(given)).transpose()?,
        rounds: number(given, "--rounds", model::ROUNDS)?.unwrap_or(model::USUAL_ROUNDS),
        bots: number(given, "--bots", model::BOTS)?.unwrap_or(0),
    };
    let role = if given.has("--host-only") { Role::Host } else { Role::Player };
    Ok(Task::Enter(Entrance::by(Start { plan, role }, given.name()?)))
}

fn variant(given: &Given) -> Result<Variant> {
    let named = given.variant(0)?;
    let variant = model::variant_of(named.game).filter(|_| given.word(1).is_none()).unwrap_or(named);
    variant.require("parties", has_dares)?;
    Ok(variant)
}

fn number(given: &Given, flag: &str, allowed: RangeInclusive<u32>) -> Result<Option<u32>> {
    match given.value(flag).map(str::parse) {
        None => Ok(None),
        Some(Ok(number)) if allowed.contains(&number) => Ok(Some(number)),
        Some(_) => refuse(Code::Usage, format!("{flag} takes a number from {} to {}.", allowed.start(), allowed.end())),
    }
}

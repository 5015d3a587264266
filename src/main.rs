//! Multiplayer games over SSH. docs/architecture.md is the map.

mod app;
mod cli;
mod config;
mod db;
mod doors;
mod features;
mod fronts;
mod house;
mod lobby;
mod matches;
mod model;
mod players;
mod server;
mod session;

use std::process::ExitCode;

#[cfg(test)]
use arcade::testing;
use arcade::{base, games, rules, term};
use base::refusal::Refusal;

fn main() -> ExitCode {
    let Err(error) = cli::run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::from(error.downcast_ref::<Refusal>().map_or(1, |refusal| refusal.code.exit_status()))
}

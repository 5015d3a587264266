//! Multiplayer games over SSH. docs/architecture.md is the map.

mod admin;
mod base;
mod cli;
mod config;
mod game;
mod games;
mod line;
mod lobby;
mod matches;
mod model;
mod server;
mod session;
mod ssh;
mod store;
mod term;
mod tui;

use std::process::ExitCode;

use base::refusal::Refusal;

fn main() -> ExitCode {
    let Err(error) = cli::run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::from(error.downcast_ref::<Refusal>().map_or(1, |refusal| refusal.code.exit_status()))
}

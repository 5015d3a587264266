//! Multiplayer games over SSH. docs/architecture.md is the map.

mod accept;
mod admin;
mod calendar;
mod cli;
mod code;
mod config;
mod data_dir;
mod game;
mod games;
mod lobby;
mod matches;
mod metrics;
mod monitor;
mod player;
mod rate;
mod refusal;
mod server;
mod session;
mod ssh;
mod store;
mod term;
#[cfg(test)]
mod testing;
mod text;
mod timer;

use std::process::ExitCode;

use refusal::Refusal;

fn main() -> ExitCode {
    let Err(error) = cli::run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::from(if error.downcast_ref().is_some_and(Refusal::is_misuse) { 2 } else { 1 })
}

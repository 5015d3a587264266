//! Multiplayer games over SSH. docs/architecture.md is the map.

// The unit tests are a second build of this crate. It is shorter without the server, which tests/ runs instead.
#![cfg_attr(test, allow(dead_code, unused_imports))]

mod app;
mod base;
#[cfg(not(test))]
mod cli;
mod config;
mod db;
mod doors;
mod features;
mod fronts;
mod games;
mod house;
mod lobby;
mod matches;
mod model;
mod players;
mod rules;
#[cfg(not(test))]
mod server;
mod session;
mod term;

use std::process::ExitCode;

use base::refusal::Refusal;

#[cfg(not(test))]
fn main() -> ExitCode {
    let Err(error) = cli::run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::from(error.downcast_ref::<Refusal>().map_or(1, |refusal| refusal.code.exit_status()))
}

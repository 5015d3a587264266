//! Drives the release binary over real SSH on loopback, beside the floor: a bare russh echo server.
//!
//! `cargo bench` gives medians of three runs. `cargo bench -- crowd` runs only the scenarios so named, and
//! with `once` it makes one run. With `quick` it makes one smaller run.
//! `cargo test --bench load` is a tiny run, which shows only that this still works.

mod background;
mod browser;
mod capacity;
mod client;
mod crowd;
mod deep;
mod duel;
mod floods;
mod floor;
#[path = "../../tests/arcade/support/grid.rs"]
#[allow(dead_code, reason = "the tests read more of it")]
mod grid;
mod history;
mod league;
mod lobbies;
mod party;
mod pictures;
mod process;
mod quiet;
mod report;
mod reviews;
mod terminal;
mod tournament;
mod web;

use std::time::{Duration, Instant};

use capacity::Doors;
use report::Report;
use tempfile::TempDir;

/// How big a run is.
#[derive(Clone, Copy)]
pub struct Scale {
    pub small_crowd: usize,
    pub large_crowd: usize,
    /// How many connections flood at once.
    pub swarm: usize,
    pub samples: usize,
    pub idle: Duration,
    pub play: Duration,
    pub move_every: Duration,
    pub histories: [u32; 2],
    /// How many matches are stored while an operator does chores.
    pub archive: u32,
    pub passers_by: usize,
    pub spectators: usize,
    pub longest_match: usize,
    pub programs: usize,
}

const FULL: Scale = Scale {
    small_crowd: 1000,
    large_crowd: 10_000,
    swarm: 240,
    samples: 400,
    idle: Duration::from_secs(10),
    play: Duration::from_secs(60),
    move_every: Duration::from_secs(2),
    histories: [10_000, 100_000],
    archive: 1_000_000,
    passers_by: 100_000,
    spectators: 500,
    longest_match: 19_998,
    programs: 30,
};

const QUICK: Scale = Scale {
    small_crowd: 200,
    large_crowd: 2000,
    swarm: 60,
    samples: 100,
    idle: Duration::from_secs(2),
    play: Duration::from_secs(12),
    move_every: Duration::from_millis(400),
    histories: [1000, 10_000],
    archive: 20_000,
    passers_by: 4000,
    spectators: 100,
    longest_match: 2000,
    programs: 8,
};

const TINY: Scale = Scale {
    small_crowd: 4,
    large_crowd: 20,
    swarm: 3,
    samples: 6,
    idle: Duration::from_millis(100),
    play: Duration::from_secs(1),
    move_every: Duration::from_millis(100),
    histories: [200, 400],
    archive: 400,
    passers_by: 20,
    spectators: 3,
    longest_match: 200,
    programs: 2,
};

/// No scenario may take longer.
const SCENARIO_LIMIT: Duration = Duration::from_secs(1200);
const SCENARIOS: [&str; 26] = [
    "latency",
    "pictures",
    "memory",
    "motion",
    "animation",
    "idle",
    "crowd",
    "overload",
    "lobbies",
    "floods",
    "history",
    "chores",
    "closings",
    "churn",
    "spectators",
    "reviews",
    "tournament",
    "league",
    "party",
    "parties",
    "bots",
    "deep",
    "first-frame",
    "browsers",
    "both-doors",
    "pages",
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    process::raise_descriptor_limit();
    if has(floor::ARGUMENT) {
        return floor::serve();
    }
    let (scale, runs) = match has("--bench") {
        false => (TINY, 1),
        true if has("quick") => (QUICK, 1),
        true => (FULL, if has("once") { 1 } else { 3 }),
    };
    let named: Vec<_> = SCENARIOS.into_iter().filter(|name| has(name)).collect();
    let scenarios = if named.is_empty() { SCENARIOS.into() } else { named };
    let mut report = Report::default();
    let mut archive = None;
    let started = Instant::now();
    for run in 1..=runs {
        for &name in &scenarios {
            eprintln!("[{:4} s] run {run} of {runs}: {name}", started.elapsed().as_secs());
            // One thread for all the clients, which leaves the server a core of a two-core machine.
            let runtime = background::runtime();
            let bounded =
                async { tokio::time::timeout(SCENARIO_LIMIT, scenario(name, scale, &mut archive, &mut report)).await };
            runtime.block_on(bounded).expect("the scenario ends in time");
        }
    }
    print!("{}", report.table());
}

async fn scenario(name: &str, scale: Scale, archive: &mut Option<TempDir>, report: &mut Report) {
    match name {
        "latency" => quiet::latency(scale, report).await,
        "pictures" => pictures::budgets(scale, report).await,
        "memory" => capacity::memory(scale, report).await,
        "motion" => capacity::motion(scale, report).await,
        "animation" => capacity::animation(scale, report).await,
        "idle" => capacity::idle(scale, report).await,
        "crowd" => capacity::all_playing(scale, scale.large_crowd, Doors::Ssh, report).await,
        "overload" => capacity::all_playing(scale, scale.large_crowd * 6 / 5, Doors::Ssh, report).await,
        "lobbies" => lobbies::mixed_crowd(scale, report).await,
        "floods" => floods::bystander(scale, report).await,
        "history" => history::growth(scale, report).await,
        "chores" => history::chores(scale, archive, report).await,
        "closings" => history::closings(scale, archive, report).await,
        "churn" => capacity::churn(scale, report).await,
        "spectators" => quiet::spectators(scale, report).await,
        "deep" => deep::cost(scale, report).await,
        "reviews" => reviews::cost(scale, report).await,
        "tournament" => tournament::arena(scale, report).await,
        "league" => league::of_programs(scale, report).await,
        "party" => party::one_large(scale, report).await,
        "parties" => party::many(scale, report).await,
        "first-frame" => web::first_frame(report).await,
        "browsers" => web::against_ssh(scale, report).await,
        "both-doors" => capacity::all_playing(scale, scale.large_crowd, Doors::Both, report).await,
        "pages" => web::pages(scale, report).await,
        _ => quiet::bots(scale, report).await,
    }
}

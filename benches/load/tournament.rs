//! A large tournament with projectors, against the same crowd in quick matches.

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::task::JoinSet;

use crate::Scale;
use crate::client::Client;
use crate::process::{Server, arcade_command, scratch};
use crate::report::{Report, ms, percentile};

/// One watches for so many who play.
const ENTRANTS_A_WATCHER: usize = 20;
/// A quarter of the crowd's pause, so that each player gets through several races.
const PACE: u32 = 4;

/// From being free to being paired.
struct Wait {
    player: String,
    last_rival: String,
    from: Instant,
    to: Instant,
}

#[derive(Default)]
pub struct Seen {
    moves: Vec<f64>,
    waits: Vec<Wait>,
}

/// Races at the prompt until `end`. `command` is given again after each match, unless it follows them all itself.
pub async fn play(mut client: Client, command: String, think: Duration, end: Instant) -> Seen {
    let mut seen = Seen::default();
    let mut unread = Vec::new();
    let mut rival = String::new();
    let mut free_since = None;
    let mut moved_at = None;
    client.press(&command).await;
    while let Ok((bytes, arrived)) = tokio::time::timeout_at(end.into(), client.bytes()).await {
        unread.extend(bytes);
        let whole = unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let lines: Vec<_> = unread.drain(..whole).collect();
        // Parsing standings would hold up the other clients, who share this thread.
        let lines = str::from_utf8(&lines).unwrap().lines().filter(|line| !line.starts_with(r#"{"event":"standings""#));
        let events: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
        for event in events {
            match event["event"].as_str().unwrap() {
                "waiting" => free_since = Some(arrived),
                "end" if command.starts_with("play") => client.press(&command).await,
                "state" => {
                    seen.moves.extend(moved_at.take().map(|at| ms(arrived - at)));
                    let seat = event["seat"].as_u64().unwrap() as usize;
                    let [player, next] = [seat, 1 - seat].map(|seat| event["players"][seat].to_string());
                    let last_rival = std::mem::replace(&mut rival, next);
                    seen.waits.extend(free_since.take().map(|from| Wait { player, last_rival, from, to: arrived }));
                    if event["moves"][0].is_string() {
                        tokio::time::sleep(think.mul_f64(rand::random_range(0.5..1.5))).await;
                        moved_at = Some(Instant::now());
                        client.press("roll\n").await;
                    }
                }
                kind => assert!(!["error", "refused", "paused"].contains(&kind), "{event}"),
            }
        }
    }
    seen
}

async fn crowd(arcade: &Server, scale: Scale, command: &str) -> Seen {
    let mut clients = Vec::new();
    for id in 0..scale.small_crowd {
        clients.push(Client::connect(arcade, id, false, "--json").await);
    }
    let end = Instant::now() + scale.play;
    let mut players = JoinSet::new();
    for client in clients {
        players.spawn(play(client, format!("{command}\n"), scale.move_every / PACE, end));
    }
    let mut all = Seen::default();
    for seen in players.join_all().await {
        all.moves.extend(seen.moves);
        all.waits.extend(seen.waits);
    }
    all
}

/// The longest that two who had not just met were both free.
fn longest_needless_wait(waits: &[Wait]) -> Duration {
    let overlap = |one: &Wait, other: &Wait| one.to.min(other.to).saturating_duration_since(one.from.max(other.from));
    let could_meet = |one: &Wait, other: &Wait| {
        one.player != other.player && one.last_rival != other.player && other.last_rival != one.player
    };
    let pairs = waits.iter().flat_map(|one| waits.iter().map(move |other| (one, other)));
    pairs
        .filter(|(one, other)| could_meet(one, other))
        .map(|(one, other)| overlap(one, other))
        .max()
        .unwrap_or_default()
}

/// One that has begun. Returns its id.
pub fn create(data: &Path) -> String {
    let created = arcade_command(data, "tournament create boat-race --for 1h --json").output().unwrap();
    let created: Value = serde_json::from_slice(&created.stdout).unwrap();
    created["tournament"].as_str().unwrap().into()
}

pub async fn arena(scale: Scale, report: &mut Report) {
    let data = scratch();
    let outside = crowd(&Server::arcade(data.path(), ""), scale, "play boat-race").await;

    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let id = create(data.path());
    let mut watchers = JoinSet::new();
    for number in 0..scale.small_crowd.div_ceil(ENTRANTS_A_WATCHER) {
        let mut watcher = Client::connect(&arcade, scale.small_crowd + number, true, &format!("watch {id}")).await;
        watchers.spawn(async move {
            loop {
                watcher.bytes().await;
            }
        });
    }
    let inside = crowd(&arcade, scale, &format!("enter {id}")).await;
    let name = format!("{} entrants, {} projectors", scale.small_crowd, watchers.len());
    watchers.shutdown().await;
    report.figure(&format!("{name}: pairings"), "", (inside.waits.len() / 2) as f64, "");
    let longest = ms(longest_needless_wait(&inside.waits));
    report.figure(&format!("{name}: longest that two who could meet were both free"), "ms", longest, "2000 ms");
    for percent in [50, 99] {
        let [inside, outside] = [&inside, &outside].map(|seen| percentile(seen.moves.clone(), percent));
        report.ratio(&format!("{name}: a move, p{percent}, against quick matches"), "ms", inside, outside, "2");
    }
}

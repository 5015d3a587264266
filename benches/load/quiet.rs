//! How fast one player is answered when little else is going on.

use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::task::JoinSet;

use crate::Scale;
use crate::client::Client;
use crate::duel::{Duel, Game};
use crate::process::{Server, scratch};
use crate::report::{Report, ms, percentile};

/// Between samples, so that each finds the server at rest, as a person's key does.
const PAUSE: Duration = Duration::from_millis(3);
const DEFAULT_BOT_PAUSE_MS: f64 = 700.0;

pub async fn median(samples: usize, mut sample: impl AsyncFnMut(usize) -> Duration) -> f64 {
    let mut times = Vec::new();
    for index in 0..samples {
        times.push(ms(sample(index).await));
        tokio::time::sleep(PAUSE).await;
    }
    percentile(times, 50)
}

/// In the lobby, the cursor goes down and up again.
pub async fn key_times(client: &mut Client, samples: usize) -> Vec<f64> {
    let mut times = Vec::new();
    for key in ["\x1b[B", "\x1b[A"].into_iter().cycle().take(samples) {
        times.push(ms(client.round_trip(key).await));
        // A frame that came unasked would otherwise pass for the next key's, and so on for ever.
        client.rest(PAUSE).await;
    }
    times
}

/// Between a player and the next.
pub async fn race(arcade: &Server, id: usize) -> Duel {
    Duel::begin(Game::BoatRace, [Client::in_lobby(arcade, id).await, Client::in_lobby(arcade, id + 1).await]).await
}

pub async fn latency(scale: Scale, report: &mut Report) {
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let floor = Server::floor();
    let mut echoed = Client::echoed(&floor, 0).await;
    let mut player = Client::in_lobby(&arcade, 2).await;
    // Until the picture has come to rest.
    player.rest(Duration::from_millis(600)).await;
    // By turns, so that a slow spell of the machine falls on both.
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..scale.samples / 2 {
        times[0].extend(key_times(&mut echoed, 2).await);
        times[1].extend(key_times(&mut player, 2).await);
    }
    let [echo, key] = times.map(|times| percentile(times, 50));
    report.ratio("Key to frame in the lobby, p50, against the floor", "ms", key, echo, "1.4");
    drop(player);

    let mut race = race(&arcade, 0).await;
    let moved = median(scale.samples, async |_| race.play().await).await;
    report.ratio("Move to the opponent's frame, p50, against the floor", "ms", moved, echo, "10");
    drop(race);

    let mut connect = [Vec::new(), Vec::new()];
    for index in 0..scale.samples {
        // A key that is still here would be asked whether it is a second player.
        arcade.until_metric("sessions", 0).await;
        tokio::time::sleep(PAUSE).await;
        let started = Instant::now();
        let _client = if index % 2 == 0 { Client::in_lobby(&arcade, 2).await } else { Client::echoed(&floor, 2).await };
        connect[index % 2].push(ms(started.elapsed()));
    }
    let [first_frame, first_echo] = connect.map(|times| percentile(times, 50));
    report.ratio("Connect to first frame, p50, against the floor", "ms", first_frame, first_echo, "2");
}

pub async fn spectators(scale: Scale, report: &mut Report) {
    // Short of the fewest moves that a race is likely to take.
    const MOVES: usize = 30;
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let mut race = race(&arcade, 0).await;
    let mut medians = Vec::new();
    for crowd in [0, scale.spectators] {
        let live: Value =
            serde_json::from_str(&Client::connect(&arcade, 2, false, "live --json").await.output().await).unwrap();
        let watch = format!("watch {}", live["matches"][0]["match"].as_str().unwrap());
        let mut watchers = JoinSet::new();
        for id in 0..crowd {
            let mut watcher = Client::connect(&arcade, 2 + id, true, &watch).await;
            watcher.bytes().await;
            watchers.spawn(async move {
                loop {
                    watcher.bytes().await;
                }
            });
        }
        let mut times = Vec::new();
        for _ in 0..MOVES.min(scale.samples) {
            race.rest_until(Instant::now() + scale.move_every / 7).await;
            times.push(ms(race.play().await));
        }
        medians.push(percentile(times, 50));
        race.finish().await;
        race.rematch().await;
    }
    let name = format!("Move to the opponent's frame with {} spectators, p50, against none", scale.spectators);
    report.ratio(&name, "ms", medians[1], medians[0], "");
}

/// Plays the hardest bots with arbitrary moves, and reads their thinking time from the server's metrics.
pub async fn bots(scale: Scale, report: &mut Report) {
    for game in ["boat-race oars", "memory 10", "dungeon"] {
        let data = scratch();
        let arcade = Server::arcade(data.path(), "");
        for id in 0..scale.samples.div_ceil(40) {
            Client::connect(&arcade, id, false, &format!("play {game} --bot hard --json")).await.play_out().await;
        }
        let mean = arcade.metric("bot_seconds_sum") / arcade.metric("bot_seconds_count") * 1000.0;
        report.figure(
            &format!("A hard bot's move in {game}, mean, of its pause"),
            "%",
            mean / DEFAULT_BOT_PAUSE_MS * 100.0,
            "1 %",
        );
    }
}

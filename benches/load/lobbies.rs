//! A crowd as it really is: most sit in the lobby, some play, results come in, and a tournament is on.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use futures_util::future::join_all;

use crate::background::{Background, apart};
use crate::client::{Client, Connection, USUAL};
use crate::crowd::{self, Crowd};
use crate::process::{Server, scratch};
use crate::quiet::key_times;
use crate::report::{Report, percentile};
use crate::{Scale, tournament};

const IN_THE_LOBBY_PERCENT: usize = 70;
/// The crowd's own matches, and the tournament's, bring the results to over 20 a second.
const BOT_RACE_EVERY: Duration = Duration::from_millis(66);
/// Those are the races of so many players in turn.
const BOT_RACERS: u32 = 200;
const ONE_ENTRANT_IN: usize = 100;
const FINISHED: &str = r#"matches_ended_total{reason="finished"}"#;

async fn race_a_bot_in_turn(address: SocketAddr, id: usize, turn: u32) {
    let first = Instant::now() + BOT_RACE_EVERY * turn;
    let mut turns = tokio::time::interval_at(first.into(), BOT_RACE_EVERY * BOT_RACERS);
    loop {
        turns.tick().await;
        Connection::to(address, id).await.client(None, "play boat-race --bot --json").await.play_out().await;
    }
}

/// How long a bystander's keys take while the crowd plays.
async fn keys_meanwhile(scale: Scale, address: SocketAddr, id: usize) -> Vec<f64> {
    // Player number `id` has a name already, so this is their lobby.
    apart(async move || {
        let mut bystander = Connection::to(address, id).await.client(Some(USUAL), "").await;
        bystander.rest(2 * scale.move_every).await;
        let started = Instant::now();
        let mut times = Vec::new();
        while started.elapsed() < scale.play {
            times.extend(key_times(&mut bystander, 2).await);
        }
        times
    })
    .await
}

pub async fn mixed_crowd(scale: Scale, report: &mut Report) {
    let size = scale.large_crowd;
    let sitting = size * IN_THE_LOBBY_PERCENT / 100;
    let entrants = size.div_ceil(ONE_ENTRANT_IN);
    let floor = {
        let scale = Scale { play: scale.play / 3, ..scale };
        let floor = Server::floor();
        let mut typing = Crowd::gather(&floor, size, Client::echoed).await;
        let _sitting = typing.split_off(size - sitting);
        tokio::join!(keys_meanwhile(scale, floor.address, size), typing.type_at_the_floor(scale)).0
    };

    let data = scratch();
    // The bystander, the entrants and the bot racers come on top of the crowd.
    let arcade = Server::arcade(data.path(), &format!("--max-connections {}", size + 1000));
    let enter = format!("enter {}\n", tournament::create(data.path()));
    let mut lobbies = Crowd::mixed(&arcade, size).await;
    let mut crowd = lobbies.split_off(sitting).in_all_games().await;
    let address = arcade.address;
    let others = Background::start(async move || {
        let racers = (1..=BOT_RACERS).map(|turn| race_a_bot_in_turn(address, 2 * size + turn as usize, turn));
        let entrants = (0..entrants).map(async |number| {
            let entrant = Connection::to(address, 3 * size + 1000 + number).await.client(None, "--json").await;
            tournament::play(entrant, enter.clone(), scale.move_every / 4, Instant::now() + 10 * scale.play).await
        });
        tokio::join!(join_all(racers), join_all(entrants));
    });
    let (cpu, finished, started) = (arcade.cpu(), arcade.metric(FINISHED), Instant::now());
    let (keys, played, ()) = tokio::join!(
        keys_meanwhile(scale, address, size),
        crowd::play(scale, &arcade, &mut crowd),
        lobbies.rest(scale.play + 2 * scale.move_every),
    );
    let seconds = started.elapsed().as_secs_f64();
    let name = |what: &str| format!("{size} connected, {sitting} in the lobby: {what}");
    report.figure(&name("results a second"), "", (arcade.metric(FINISHED) - finished) / seconds, "");
    report.figure(&name("CPU, of a core"), "%", (arcade.cpu() - cpu).as_secs_f64() / seconds * 100.0, "");
    for (percent, target) in [(50, ""), (99, "15")] {
        let [ours, floors] = [&keys, &floor].map(|times| percentile(times.clone(), percent));
        report.ratio(&name(&format!("a lobby key, p{percent}, against the floor")), "ms", ours, floors, target);
        let moves = percentile(played.latencies.clone(), percent);
        report.figure(&name(&format!("move to frame, p{percent}")), "ms", moves, "");
    }
    others.stop();
}

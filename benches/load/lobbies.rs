//! A crowd sits in the lobby while results come in, and one of them presses keys.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use futures_util::future::join_all;

use crate::Scale;
use crate::client::{Client, Connection};
use crate::crowd::Crowd;
use crate::floods::Background;
use crate::process::{Server, scratch};
use crate::quiet::key_times;
use crate::report::{Report, percentile};

const RESULT_EVERY: Duration = Duration::from_millis(50);
/// The results are those of so many players in turn.
const PLAYERS: u32 = 200;
const FINISHED: &str = r#"matches_ended_total{reason="finished"}"#;

async fn play_in_turn(address: SocketAddr, id: usize, turn: u32) {
    let mut turns = tokio::time::interval_at((Instant::now() + RESULT_EVERY * turn).into(), RESULT_EVERY * PLAYERS);
    loop {
        turns.tick().await;
        Connection::to(address, id).await.client(None, "play boat-race --bot --json").await.play_out().await;
    }
}

pub async fn with_results(scale: Scale, report: &mut Report) {
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let mut crowd = Crowd::gather(&arcade, scale.lobbies, Client::in_lobby).await;
    let mut bystander = Client::in_lobby(&arcade, scale.lobbies).await;
    let address = arcade.address;
    let results = Background::start(async move || {
        join_all((1..=PLAYERS).map(|turn| play_in_turn(address, scale.lobbies + turn as usize, turn))).await;
    });
    let (cpu, finished, started) = (arcade.cpu(), arcade.metric(FINISHED), Instant::now());
    let pressing = async {
        let mut times = Vec::new();
        while started.elapsed() < scale.play {
            times.extend(key_times(&mut bystander, 2).await);
        }
        times
    };
    let (times, ()) = tokio::join!(pressing, crowd.rest(scale.play));
    let seconds = started.elapsed().as_secs_f64();
    report.figure("Lobbies: results a second", "", (arcade.metric(FINISHED) - finished) / seconds, "");
    report.figure("Lobbies: CPU, of a core", "%", (arcade.cpu() - cpu).as_secs_f64() / seconds * 100.0, "");
    report.figure("Lobbies: a key, p50", "ms", percentile(times.clone(), 50), "");
    report.figure("Lobbies: a key, p99", "ms", percentile(times, 99), "");
    results.stop();
}

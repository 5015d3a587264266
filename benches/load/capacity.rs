//! How many players a machine holds: what each costs, and how they are answered.

use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};

use crate::Scale;
use crate::client::Client;
use crate::crowd::{self, ARRIVING_AT_ONCE, Crowd, Played};
use crate::duel::Game;
use crate::process::{Server, scratch};
use crate::report::{Report, percentile};

pub async fn memory(scale: Scale, report: &mut Report) {
    let data = scratch();
    let size = scale.small_crowd;
    let floor = Crowd::gather(&Server::floor(), size, Client::echoed).await.memory_kib;
    let arcade = Server::arcade(data.path(), "");
    let crowd = Crowd::gather(&arcade, size, Client::in_lobby).await;
    let in_lobby = crowd.memory_kib;
    let name = |place| format!("Memory a session in {place}, at {size}, against the floor");
    report.ratio(&name("the lobby"), "KiB", in_lobby, floor, "1.3");
    let before = arcade.memory_kib();
    let mut duels = crowd.pair_off(&Game::ALL).await;
    for duel in &mut duels {
        for _ in 0..4 {
            duel.play().await;
        }
    }
    let in_match = in_lobby + (arcade.memory_kib() - before) / size as f64;
    report.ratio(&name("a match"), "KiB", in_match, floor, "1.5");
}

/// What motion adds to a move in each game, in a crowd that is small enough to get all of it.
pub async fn motion(scale: Scale, report: &mut Report) {
    let scale = Scale { play: scale.play / 6, ..scale };
    let spell = async |game, flags| {
        let data = scratch();
        let arcade = Server::arcade(data.path(), flags);
        let crowd = Crowd::gather(&arcade, scale.small_crowd, Client::in_lobby).await;
        crowd::play(scale, &arcade, crowd.pair_off(&[game]).await).await
    };
    for game in Game::ALL {
        let still = spell(game, "--motion false").await;
        let moving = spell(game, "").await;
        let name = |what| format!("{}: {what} a move with its animation, against motion off", game.title());
        report.ratio(&name("CPU for"), "ms", moving.cpu_a_move_ms, still.cpu_a_move_ms, "2");
        report.ratio(&name("frames for"), "", moving.frames_a_move, still.frames_a_move, "");
    }
}

async fn all_games(scale: Scale, arcade: &Server, crowd: Crowd, report: &mut Report) -> Played {
    let size = crowd.clients.len();
    let mut duels = crowd.pair_off(&Game::ALL).await;
    crowd::stagger(&mut duels).await;
    let played = crowd::play(scale, arcade, duels).await;
    let mut figure = |what, unit, value, target| report.figure(&format!("{size} playing: {what}"), unit, value, target);
    figure("moves", "", played.latencies.len() as f64, "");
    figure("matches ended", "", played.matches_ended, "");
    figure("moves lost", "", played.moves_lost, "0");
    figure("players dropped", "", played.players_dropped, "0");
    figure("CPU a move", "ms", played.cpu_a_move_ms, "");
    figure("frames a move", "", played.frames_a_move, "");
    figure("animation thinned", "%", played.thinned_percent, if size < scale.large_crowd { "0" } else { "" });
    played
}

/// Half of the large crowd, who should all get their full animation.
pub async fn half_crowd(scale: Scale, report: &mut Report) {
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let size = scale.large_crowd / 2;
    let played =
        all_games(Scale { play: scale.play / 2, ..scale }, &arcade, Crowd::mixed(&arcade, size).await, report).await;
    for percent in [50, 99] {
        let name = format!("{size} playing: move to frame, p{percent}");
        report.figure(&name, "ms", percentile(played.latencies.clone(), percent), "");
    }
}

pub async fn large_crowd(scale: Scale, report: &mut Report) {
    let size = scale.large_crowd;
    let floor = crowd::floor_latencies(Scale { play: scale.play / 2, ..scale }, size).await;
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let mut crowd = Crowd::mixed(&arcade, size).await;
    report.figure(&format!("{size} arriving: CPU for each"), "ms", crowd.connect_ms, "");
    report.figure(&format!("{size} arriving: memory for each"), "KiB", crowd.memory_kib, "");
    // The last arrivals reach every screen within the bulletin's pause, 2 ms for each session.
    crowd.rest(Duration::from_millis(2 * size as u64) + scale.move_every).await;
    let bytes = crowd.bytes_received();
    let cpu = arcade.cpu();
    let started = Instant::now();
    crowd.rest(scale.idle).await;
    let share = (arcade.cpu() - cpu).div_duration_f64(started.elapsed()) * 100.0;
    report.figure(&format!("{size} idle in the lobby: bytes sent"), "", (crowd.bytes_received() - bytes) as f64, "0");
    report.figure(&format!("{size} idle in the lobby: CPU, of a core"), "%", share, "0.5 %");
    let played = all_games(scale, &arcade, crowd, report).await;
    for (percent, target) in [(50, ""), (99, "15")] {
        let [ours, floors] = [&played.latencies, &floor].map(|times| percentile(times.clone(), percent));
        report.ratio(
            &format!("{size} playing: move to frame, p{percent}, against the floor"),
            "ms",
            ours,
            floors,
            target,
        );
    }
}

/// Each is a newcomer, who gives a name, sees the lobby and drops the link.
pub async fn churn(scale: Scale, report: &mut Report) {
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let half = scale.passers_by / 2;
    let mut readings = Vec::new();
    for ids in [0..half, half..2 * half] {
        stream::iter(ids)
            .for_each_concurrent(ARRIVING_AT_ONCE, async |id| drop(Client::in_lobby(&arcade, id).await))
            .await;
        arcade.until_metric("connections", 0).await;
        readings.push([arcade.memory_kib() / 1024.0, arcade.metric("tasks"), arcade.descriptors()]);
    }
    for (index, (what, unit)) in [("Memory", "MiB"), ("Tasks", ""), ("Descriptors", "")].into_iter().enumerate() {
        let name = format!("{what} after {} sessions, against {half}", scale.passers_by);
        report.ratio(&name, unit, readings[1][index], readings[0][index], "level");
    }
}

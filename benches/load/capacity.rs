//! How many players a machine holds: what each costs, and how they are answered.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};

use crate::Scale;
use crate::client::Client;
use crate::crowd::{self, ARRIVING_AT_ONCE, Crowd};
use crate::duel::Game;
use crate::process::{Server, WEB, scratch};
use crate::report::{Report, percentile};

pub async fn memory(scale: Scale, report: &mut Report) {
    let size = scale.small_crowd;
    let floor = Crowd::gather(&Server::floor(), size, Client::echoed).await.memory_kib;
    let name = |place| format!("Memory a session in {place}, at {size}, against the floor");
    for game in Game::ALL {
        let data = scratch();
        let arcade = Server::arcade(data.path(), "");
        let crowd = Crowd::gather(&arcade, size, Client::in_lobby).await;
        let in_lobby = crowd.memory_kib;
        if game == Game::BoatRace {
            report.ratio(&name("the lobby"), "KiB", in_lobby, floor, "1.3");
        }
        let before = arcade.memory_kib();
        let mut duels = crowd.pair_off(&[game]).await;
        for duel in &mut duels {
            for _ in 0..4 {
                duel.play().await;
            }
        }
        let in_match = in_lobby + (arcade.memory_kib() - before) / size as f64;
        report.ratio(&name(game.title()), "KiB", in_match, floor, "1.4");
    }
}

/// What motion adds to a move in each game, in a crowd that is small enough to get all of it.
pub async fn motion(scale: Scale, report: &mut Report) {
    let scale = Scale { play: scale.play / 6, ..scale };
    let spell = async |game, flags| {
        let data = scratch();
        let arcade = Server::arcade(data.path(), flags);
        let crowd = Crowd::gather(&arcade, scale.small_crowd, Client::in_lobby).await;
        crowd::play(scale, &arcade, &mut crowd.pair_off(&[game]).await).await
    };
    for game in Game::ALL {
        let still = spell(game, "--motion false").await;
        let moving = spell(game, "").await;
        let name = |what| format!("{}: {what} a move with its animation, against motion off", game.title());
        report.ratio(&name("CPU for"), "ms", moving.cpu_a_move_ms, still.cpu_a_move_ms, "2");
        report.ratio(&name("frames for"), "", moving.frames_a_move, still.frames_a_move, "");
        report.figure(&format!("{}: animation thinned", game.title()), "%", moving.thinned_percent, "0");
    }
}

/// How many get their full animation: more and more play, up to three quarters of the large crowd.
pub async fn animation(scale: Scale, report: &mut Report) {
    let scale = Scale { play: scale.play / 6, ..scale };
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let mut waiting = Crowd::mixed(&arcade, scale.large_crowd * 3 / 4).await.in_all_games().await;
    // Their head start has filled the machine, and motion takes this long to come back.
    let rested = Instant::now() + 2 * scale.play;
    join_all(waiting.iter_mut().map(|duel| duel.rest_until(rested))).await;
    let matches = waiting.len();
    let mut playing = Vec::new();
    for sixths in 3..=6 {
        playing.extend(waiting.drain(..(matches * sixths).div_ceil(6) - playing.len()));
        let played = crowd::play(scale, &arcade, &mut playing).await;
        let name = |what| format!("{} playing: {what}", 2 * playing.len());
        report.figure(&name("animation thinned"), "%", played.thinned_percent, "0");
        report.figure(&name("frames a move"), "", played.frames_a_move, "");
        report.figure(&name("CPU a move"), "ms", played.cpu_a_move_ms, "");
        report.figure(&name("move to frame, p99"), "ms", percentile(played.latencies, 99), "");
    }
}

pub async fn idle(scale: Scale, report: &mut Report) {
    let size = scale.large_crowd;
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
    report.figure(&format!("{size} idle in the lobby: bytes drawn"), "", (crowd.bytes_received() - bytes) as f64, "0");
    report.figure(&format!("{size} idle in the lobby: CPU, of a core"), "%", share, "0.5 %");
}

#[derive(Clone, Copy, PartialEq)]
pub enum Doors {
    Ssh,
    /// Each match is between a terminal and a browser.
    Both,
}

pub async fn all_playing(scale: Scale, size: usize, doors: Doors, report: &mut Report) {
    let floor = {
        let floor = Server::floor();
        Crowd::gather(&floor, size, Client::echoed)
            .await
            .type_at_the_floor(Scale { play: scale.play / 3, ..scale })
            .await
    };
    let data = scratch();
    let (web, label) = if doors == Doors::Both { (WEB, "playing, half in browsers") } else { ("", "playing") };
    let arcade = Server::arcade(data.path(), &format!("--max-connections {size} {web}"));
    let played = crowd::play(scale, &arcade, &mut Crowd::mixed(&arcade, size).await.in_all_games().await).await;
    let mut figure = |what, unit, value, target| report.figure(&format!("{size} {label}: {what}"), unit, value, target);
    figure("moves", "", played.latencies.len() as f64, "");
    figure("matches ended", "", played.matches_ended, "");
    figure("moves lost", "", played.moves_lost, "0");
    figure("players dropped", "", played.players_dropped, "0");
    figure("CPU a move", "ms", played.cpu_a_move_ms, "");
    figure("frames a move", "", played.frames_a_move, "");
    figure("animation thinned", "%", played.thinned_percent, "");
    for (percent, target) in [(50, ""), (99, "15")] {
        let [ours, floors] = [&played.latencies, &floor].map(|times| percentile(times.clone(), percent));
        report.ratio(
            &format!("{size} {label}: move to frame, p{percent}, against the floor"),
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

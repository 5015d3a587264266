//! Thousands at once: what each costs, and how they are answered.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};

use crate::Scale;
use crate::client::{Client, Race};
use crate::process::{Server, scratch};
use crate::report::{Report, ms, percentile};

const ARRIVING_AT_ONCE: usize = 8;
/// About how many moves a Boat Race lasts.
const RACE_MOVES: usize = 55;

/// A crowd, with the server's memory and CPU for each of them.
async fn gather(
    server: &Server,
    size: usize,
    arrive: impl AsyncFn(&Server, usize) -> Client,
) -> (Vec<Client>, f64, f64) {
    // The first to come also pays for whatever is set up once.
    drop(arrive(server, size).await);
    let memory = server.memory_kib();
    let cpu = server.cpu();
    let crowd: Vec<_> =
        stream::iter(0..size).map(|id| arrive(server, id)).buffer_unordered(ARRIVING_AT_ONCE).collect().await;
    (crowd, (server.memory_kib() - memory) / size as f64, ms(server.cpu() - cpu) / size as f64)
}

/// Runs each on a task of its own, as each would have a machine of its own.
async fn each<T, R: Send + 'static, F: Future<Output = R> + Send + 'static>(
    items: Vec<T>,
    work: impl Fn(usize, T) -> F,
) -> Vec<R> {
    let tasks: Vec<_> = items.into_iter().enumerate().map(|(index, item)| tokio::spawn(work(index, item))).collect();
    join_all(tasks).await.into_iter().map(Result::unwrap).collect()
}

async fn rest(crowd: Vec<Client>, span: Duration) -> Vec<Client> {
    each(crowd, |_, mut client| async move {
        client.rest(span).await;
        client
    })
    .await
}

async fn pair_off(mut crowd: Vec<Client>) -> Vec<Race> {
    let mut races = Vec::new();
    while let (Some(first), Some(second)) = (crowd.pop(), crowd.pop()) {
        races.push(Race::begin([first, second]).await);
    }
    races
}

pub async fn memory(scale: Scale, report: &mut Report) {
    let data = scratch();
    let size = scale.small_crowd;
    let (_, floor, _) = gather(&Server::floor(), size, Client::echoed).await;
    let arcade = Server::arcade(data.path(), "");
    let (crowd, in_lobby, _) = gather(&arcade, size, Client::in_lobby).await;
    report.ratio(
        &format!("Memory a session in the lobby, at {size}, against the floor"),
        "KiB",
        in_lobby,
        floor,
        "1.75",
    );
    let before = arcade.memory_kib();
    let mut races = pair_off(crowd).await;
    for race in &mut races {
        for _ in 0..4 {
            race.play().await;
        }
    }
    let in_match = in_lobby + (arcade.memory_kib() - before) / size as f64;
    report.ratio(&format!("Memory a session in a match, at {size}, against the floor"), "KiB", in_match, floor, "2.25");
}

/// The moments at which one of so many matches moves, spread evenly among the others'.
fn schedule(scale: Scale, start: Instant, index: usize, matches: usize) -> impl Iterator<Item = Instant> {
    let first = start + scale.move_every.mul_f64(index as f64 / matches as f64);
    (0..).map(move |round| first + scale.move_every * round).take_while(move |&moment| moment < start + scale.play)
}

/// Each pair of clients sends as many keys as a match does moves.
async fn floor_latencies(scale: Scale, size: usize) -> Vec<f64> {
    let floor = Server::floor();
    let (crowd, ..) = gather(&floor, size, Client::echoed).await;
    let start = Instant::now() + scale.move_every;
    let typed = each(crowd, |index, mut client| async move {
        let mut times = Vec::new();
        for moment in schedule(scale, start, index / 2, size / 2).skip(index % 2).step_by(2) {
            client.rest_until(moment).await;
            times.push(ms(client.round_trip(" ").await));
        }
        (times, client)
    });
    typed.await.into_iter().flat_map(|(times, _)| times).collect()
}

struct Costs {
    memory: f64,
    connect: f64,
    a_move: f64,
    latencies: Vec<f64>,
}

async fn arcade_costs(scale: Scale, size: usize, mut report: Option<&mut Report>) -> Costs {
    let data = scratch();
    let arcade = Server::arcade(data.path(), "--motion false");
    let (mut crowd, memory, connect) = gather(&arcade, size, Client::in_lobby).await;
    if let Some(report) = &mut report {
        // The last arrivals reach every screen within the bulletin's pause, 2 ms for each session.
        crowd = rest(crowd, Duration::from_millis(2 * size as u64) + scale.move_every).await;
        let received = |crowd: &[Client]| crowd.iter().map(|client| client.bytes_received).sum::<usize>();
        let bytes = received(&crowd);
        let cpu = arcade.cpu();
        let started = Instant::now();
        crowd = rest(crowd, scale.idle).await;
        let share = (arcade.cpu() - cpu).div_duration_f64(started.elapsed()) * 100.0;
        report.figure(&format!("{size} idle in the lobby: bytes sent"), "", (received(&crowd) - bytes) as f64, "0");
        report.figure(&format!("{size} idle in the lobby: CPU, of a core"), "%", share, "0.5 %");
    }
    let mut races = pair_off(crowd).await;
    // Each race is played to a different point first, so that they end and start throughout.
    let head_starts =
        stream::iter(races.iter_mut().enumerate()).for_each_concurrent(4 * ARRIVING_AT_ONCE, async |(index, race)| {
            for _ in 0..index % RACE_MOVES {
                race.play().await;
            }
        });
    head_starts.await;
    let ended = || arcade.metric(r#"matches_ended_total{reason="finished"}"#);
    let start = Instant::now() + scale.move_every;
    let cpu = arcade.cpu();
    let moves = arcade.metric("moves_total");
    let ended_before = ended();
    let played = each(races, |index, mut race| async move {
        let mut times = Vec::new();
        for moment in schedule(scale, start, index, size / 2) {
            race.rest_until(moment).await;
            times.push(ms(race.play().await));
        }
        (times, race)
    });
    let (times, _races): (Vec<_>, Vec<_>) = played.await.into_iter().unzip();
    let latencies = times.concat();
    let a_move = ms(arcade.cpu() - cpu) / latencies.len() as f64;
    if let Some(report) = report {
        let name = format!("{size} playing, motion off");
        report.figure(&format!("{name}: moves"), "", latencies.len() as f64, "");
        report.figure(&format!("{name}: matches ended"), "", ended() - ended_before, "");
        report.figure(
            &format!("{name}: moves lost"),
            "",
            latencies.len() as f64 - (arcade.metric("moves_total") - moves),
            "0",
        );
        report.figure(&format!("{name}: players dropped"), "", size as f64 - arcade.metric("sessions"), "0");
    }
    Costs { memory, connect, a_move, latencies }
}

pub async fn under_load(scale: Scale, report: &mut Report) {
    let few = scale.small_crowd;
    let many = scale.large_crowd;
    let floor = floor_latencies(scale, many).await;
    let large = arcade_costs(scale, many, Some(report)).await;
    for (percent, target) in [(50, ""), (99, "20")] {
        let [ours, floors] = [&large.latencies, &floor].map(|times| percentile(times.clone(), percent));
        report.ratio(
            &format!("{many} playing, motion off: move to frame, p{percent}, against the floor"),
            "ms",
            ours,
            floors,
            target,
        );
    }
    let small = arcade_costs(Scale { play: scale.play / 3, ..scale }, few, None).await;
    report.ratio(&format!("CPU a move at {many}, against {few}"), "ms", large.a_move, small.a_move, "1.3");
    report.ratio(&format!("CPU a connect at {many}, against {few}"), "ms", large.connect, small.connect, "1.3");
    report.ratio(&format!("Memory a session at {many}, against {few}"), "KiB", large.memory, small.memory, "1.3");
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

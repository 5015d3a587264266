//! Thousands at once: bringing them in, pairing them, and having them play at a person's pace.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};

use crate::Scale;
use crate::client::{Client, LARGE, USUAL};
use crate::duel::{Duel, Game};
use crate::process::Server;
use crate::report::ms;

pub const ARRIVING_AT_ONCE: usize = 8;
const ONE_LARGE_WINDOW_IN: usize = 5;
/// About how many moves a Boat Race lasts.
const MOST_HEAD_START: usize = 55;

pub struct Crowd {
    pub clients: Vec<Client>,
    /// What the server spent on each of them.
    pub memory_kib: f64,
    pub connect_ms: f64,
}

impl Crowd {
    pub async fn gather(server: &Server, size: usize, arrive: impl AsyncFn(&Server, usize) -> Client) -> Self {
        // The first to come also pays for whatever is set up once.
        drop(arrive(server, size).await);
        let memory = server.memory_kib();
        let cpu = server.cpu();
        let clients = stream::iter(0..size).map(|id| arrive(server, id)).buffered(ARRIVING_AT_ONCE).collect().await;
        Self {
            clients,
            memory_kib: (server.memory_kib() - memory) / size as f64,
            connect_ms: ms(server.cpu() - cpu) / size as f64,
        }
    }

    /// In the lobby, with some of the windows large. If the web is on, every other one is in a browser.
    pub async fn mixed(arcade: &Server, size: usize) -> Self {
        let window = |id| if id % ONE_LARGE_WINDOW_IN == 0 { LARGE } else { USUAL };
        let arrive = async |arcade: &Server, id| match arcade.web {
            Some(_) if id % 2 == 1 => Client::in_browser(arcade, id, window(id)).await,
            _ => Client::in_lobby_with(arcade, id, window(id)).await,
        };
        Self::gather(arcade, size, arrive).await
    }

    pub fn split_off(&mut self, kept: usize) -> Self {
        Self { clients: self.clients.split_off(kept), ..*self }
    }

    /// Each pair sends as many keys as a match does moves. Returns how long their echoes took.
    pub async fn type_at_the_floor(self, scale: Scale) -> Vec<f64> {
        let pairs = self.clients.len() / 2;
        let start = Instant::now() + scale.move_every;
        let typed = each(self.clients, |index, mut client| async move {
            let mut times = Vec::new();
            for moment in schedule(scale, start, index / 2, pairs).skip(index % 2).step_by(2) {
                client.rest_until(moment).await;
                times.push(ms(client.round_trip(" ").await));
            }
            (times, client)
        });
        typed.await.into_iter().flat_map(|(times, _)| times).collect()
    }

    /// Each match is played to a different point, so that they will end and start throughout.
    pub async fn in_all_games(self) -> Vec<Duel> {
        let mut duels = self.pair_off(&Game::ALL).await;
        let head_start = async |(index, duel): (usize, &mut Duel)| {
            for _ in 0..index % MOST_HEAD_START {
                duel.play().await;
            }
        };
        stream::iter(duels.iter_mut().enumerate()).for_each_concurrent(4 * ARRIVING_AT_ONCE, head_start).await;
        duels
    }

    pub async fn rest(&mut self, span: Duration) {
        let resting = each(std::mem::take(&mut self.clients), |_, mut client| async move {
            client.rest(span).await;
            client
        });
        self.clients = resting.await;
    }

    pub fn bytes_received(&self) -> usize {
        self.clients.iter().map(|client| client.bytes_received).sum()
    }

    /// Pair after pair takes the next of the games.
    pub async fn pair_off(mut self, games: &[Game]) -> Vec<Duel> {
        let mut duels = Vec::new();
        while let (Some(first), Some(second)) = (self.clients.pop(), self.clients.pop()) {
            duels.push(Duel::begin(games[duels.len() % games.len()], [first, second]).await);
        }
        duels
    }
}

/// Runs each on a task of its own, as each would have a machine of its own.
async fn each<T, R: Send + 'static, F: Future<Output = R> + Send + 'static>(
    items: Vec<T>,
    work: impl Fn(usize, T) -> F,
) -> Vec<R> {
    let tasks: Vec<_> = items.into_iter().enumerate().map(|(index, item)| tokio::spawn(work(index, item))).collect();
    join_all(tasks).await.into_iter().map(Result::unwrap).collect()
}

/// The moments at which one of so many matches moves, spread evenly among the others'.
fn schedule(scale: Scale, start: Instant, index: usize, matches: usize) -> impl Iterator<Item = Instant> {
    let first = start + scale.move_every.mul_f64(index as f64 / matches as f64);
    (0..).map(move |round| first + scale.move_every * round).take_while(move |&moment| moment < start + scale.play)
}

/// What came of a spell of play.
pub struct Played {
    pub latencies: Vec<f64>,
    pub cpu_a_move_ms: f64,
    pub frames_a_move: f64,
    /// Of the frames that showed something in motion.
    pub thinned_percent: f64,
    pub matches_ended: f64,
    pub moves_lost: f64,
    pub players_dropped: f64,
}

/// An ending stays on show for as long as a move would, and then comes the rematch.
pub async fn play(scale: Scale, arcade: &Server, duels: &mut Vec<Duel>) -> Played {
    const COUNTS: [&str; 6] = [
        "sessions",
        "moves_total",
        r#"matches_ended_total{reason="finished"}"#,
        "frame_seconds_count",
        r#"animation_frames_total{pace="full"}"#,
        r#"animation_frames_total{pace="thinned"}"#,
    ];
    let matches = duels.len();
    // The frames of what went before are taken first.
    let start = Instant::now() + 2 * scale.move_every;
    let playing = each(std::mem::take(duels), |index, mut duel| async move {
        let mut times = Vec::new();
        for moment in schedule(scale, start, index, matches) {
            duel.rest_until(moment).await;
            if duel.is_over() { duel.rematch().await } else { times.push(ms(duel.make_a_move().await)) }
        }
        duel.rest_until(start + scale.play + scale.move_every / 4).await;
        (times, duel)
    });
    let reading = async {
        tokio::time::sleep_until((start - scale.move_every / 4).into()).await;
        (arcade.cpu(), COUNTS.map(|name| arcade.metric(name)))
    };
    let (played, (cpu, before)) = tokio::join!(playing, reading);
    let cpu = arcade.cpu() - cpu;
    let [sessions, moves, matches_ended, frames, full, thinned] =
        std::array::from_fn(|index| arcade.metric(COUNTS[index]) - before[index]);
    let times: Vec<_>;
    (times, *duels) = played.into_iter().unzip();
    let latencies = times.concat();
    Played {
        cpu_a_move_ms: ms(cpu) / moves,
        frames_a_move: frames / moves,
        thinned_percent: 100.0 * thinned / (full + thinned).max(1.0),
        matches_ended,
        moves_lost: latencies.len() as f64 - moves,
        players_dropped: sessions.abs(),
        latencies,
    }
}

//! Parties on the full screen: one of 200 against as many who play alone, and very many at once.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};

use crate::Scale;
use crate::client::Client;
use crate::crowd::ARRIVING_AT_ONCE;
use crate::process::{Server, scratch};
use crate::report::{Report, ms, percentile};

const GAME: &str = "boat-race oars";
const LARGEST: usize = 200;
const CLASS: usize = 40;
/// Well past the count, so that even a tiny run on a busy machine sees moves.
const SHORTEST: Duration = Duration::from_secs(10);
/// Only a board has this among its keys.
const IN_A_RUN: &str = "esc menu";

/// With a name taken, once the line of keys has `hint`.
async fn arrive(arcade: &Server, id: usize, command: &str, hint: &str) -> Client {
    let mut client = Client::connect(arcade, id, true, command).await;
    client.until(|client| client.shows("take this name")).await;
    client.press("\r").await;
    client.until(|client| client.shows(hint)).await;
    client
}

/// Its leader is the first.
async fn gather(arcade: &Server, first_id: usize, size: usize) -> Vec<Client> {
    let leader = arrive(arcade, first_id, &format!("party {GAME} --rounds 9"), "enter start").await;
    let join = format!("join {}", leader.row(0).split_whitespace().nth(1).unwrap());
    let others = (1..size).map(|number| arrive(arcade, first_id + number, &join, "esc leave"));
    let others: Vec<_> = stream::iter(others).buffered(ARRIVING_AT_ONCE).collect().await;
    [leader].into_iter().chain(others).collect()
}

#[derive(Default)]
struct Seen {
    moves: Vec<f64>,
    /// When each run's board first showed.
    boards: Vec<Instant>,
}

/// A key at each of a person's pauses, for as long as there is a board. The row of choices tells that it was taken.
async fn play(mut client: Client, pause: Duration, end: Instant) -> (Seen, Client) {
    let mut seen = Seen::default();
    loop {
        if !client.shows(IN_A_RUN) {
            let board = tokio::time::timeout_at(end.into(), client.until(|client| client.shows(IN_A_RUN)));
            let Ok(shown) = board.await else { break };
            seen.boards.push(shown);
        }
        client.rest(pause.mul_f64(rand::random_range(0.5..1.5))).await;
        if Instant::now() > end {
            break;
        }
        if client.shows(IN_A_RUN) {
            let state = |client: &Client| (client.row(20).to_owned(), client.row(23).to_owned());
            let (before, pressed) = (state(&client), Instant::now());
            client.press(" ").await;
            let moved = tokio::time::timeout(pause, client.until(|client| state(client) != before)).await;
            seen.moves.push(ms(moved.unwrap_or_else(|_| Instant::now()) - pressed));
        }
    }
    (seen, client)
}

struct Played {
    seen: Vec<Seen>,
    cpu: Duration,
    moves: f64,
    dropped: f64,
}

impl Played {
    fn time(&self, percent: usize) -> f64 {
        percentile(self.seen.iter().flat_map(|seen| seen.moves.clone()).collect(), percent)
    }

    fn cpu_a_move(&self) -> f64 {
        ms(self.cpu) / self.moves
    }
}

/// Each group's first is sent `first_key`, one group after another over a twentieth of the time.
async fn play_all(
    arcade: &Server,
    groups: Vec<Vec<Client>>,
    first_key: &'static str,
    pause: Duration,
    span: Duration,
) -> Played {
    let (cpu, moves, sessions) = (arcade.cpu(), arcade.metric("moves_total"), arcade.metric("sessions"));
    let (begun, count) = (Instant::now(), groups.len() as u32);
    let mut players = Vec::new();
    for (number, group) in (0..).zip(groups) {
        for (place, mut client) in group.into_iter().enumerate() {
            players.push(tokio::spawn(async move {
                if place == 0 && !first_key.is_empty() {
                    client.rest_until(begun + span / 20 * number / count).await;
                    client.press(first_key).await;
                }
                play(client, pause, begun + span).await
            }));
        }
    }
    let (seen, _still_here): (Vec<_>, Vec<_>) = join_all(players).await.into_iter().map(Result::unwrap).unzip();
    let dropped = sessions - arcade.metric("sessions");
    Played { seen, cpu: arcade.cpu() - cpu, moves: arcade.metric("moves_total") - moves, dropped }
}

/// It ends before anybody's run does, so that it measures only moves.
pub async fn one_large(scale: Scale, report: &mut Report) {
    let size = LARGEST.min(scale.small_crowd);
    let span = (scale.play / 2 + Duration::from_secs(4)).max(SHORTEST);
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let solo = format!("play {GAME} --solo");
    let alone = stream::iter(0..size).map(|id| arrive(&arcade, id, &solo, IN_A_RUN)).buffered(ARRIVING_AT_ONCE);
    let alone = play_all(&arcade, vec![alone.collect().await], "", scale.move_every, span).await;

    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let mut party = gather(&arcade, 0, size).await;
    let projector = format!("watch {}", party[0].row(0).split_whitespace().nth(1).unwrap());
    let mut projector = Client::connect(&arcade, size, true, &projector).await;
    let watching = tokio::spawn(async move { projector.rest(2 * span).await });
    party[0].rest(scale.move_every).await;
    let pressed = Instant::now();
    let together = play_all(&arcade, vec![party], "\r", scale.move_every, span).await;
    watching.abort();

    let name = format!("A party of {size}");
    let last_board = together.seen.iter().map(|seen| seen.boards[0]).max().unwrap();
    let after_count = (last_board - pressed).saturating_sub(Duration::from_secs(3));
    report.figure(&format!("{name}: from start to the last board, less the count"), "ms", ms(after_count), "500 ms");
    for percent in [50, 99] {
        let name = format!("{name}: a move, p{percent}, against alone");
        report.ratio(&name, "ms", together.time(percent), alone.time(percent), "2");
    }
    report.ratio(&format!("{name}: CPU a move, against alone"), "ms", together.cpu_a_move(), alone.cpu_a_move(), "2");
}

/// Through a whole round, its replay and its standings, and on into the next.
pub async fn many(scale: Scale, report: &mut Report) {
    let size = CLASS.min(scale.small_crowd);
    let span = (scale.play * 3 + Duration::from_secs(4)).max(SHORTEST);
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let firsts = (0..scale.large_crowd).step_by(size).map(|first| gather(&arcade, first, size));
    let parties: Vec<_> = stream::iter(firsts).buffered(ARRIVING_AT_ONCE).collect().await;
    let name = format!("{} parties of {size}", parties.len());
    let played = play_all(&arcade, parties, "\r", scale.move_every, span).await;

    let runs: usize = played.seen.iter().map(|seen| seen.boards.len()).sum();
    report.figure(&format!("{name}: runs begun"), "", runs as f64, "");
    report.figure(&format!("{name}: moves"), "", played.moves, "");
    report.figure(&format!("{name}: players dropped"), "", played.dropped, "0");
    report.figure(&format!("{name}: CPU, of one core"), "%", 100.0 * played.cpu.div_duration_f64(span), "200 %");
    for percent in [50, 99] {
        report.figure(&format!("{name}: a move, p{percent}"), "ms", played.time(percent), "");
    }
}

//! What the painted screens cost in bytes, and how they fare on a slow link.

use std::time::{Duration, Instant};

use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};

use crate::Scale;
use crate::client::{Client, Connection, USUAL};
use crate::process::{Server, scratch};
use crate::report::{Report, ms, percentile};

/// Longer than any motion.
const SETTLED: Duration = Duration::from_millis(550);
const SLOW_BYTES_PER_SECOND: u32 = 8000;
/// Faster than most people play.
const BRISK: Duration = Duration::from_millis(400);

/// A link that brings 64 kbit/s down.
async fn slow_link(server: &Server) -> DuplexStream {
    let (near, far) = tokio::io::duplex(256);
    let (mut from_client, mut to_client) = tokio::io::split(far);
    let socket = tokio::net::TcpStream::connect(server.address).await.unwrap();
    socket.set_nodelay(true).unwrap();
    let (mut from_server, mut to_server) = socket.into_split();
    tokio::spawn(async move { tokio::io::copy(&mut from_client, &mut to_server).await });
    tokio::spawn(async move {
        let mut block = [0; 256];
        while let Ok(length @ 1..) = from_server.read(&mut block).await {
            tokio::time::sleep(Duration::from_secs(1) * length as u32 / SLOW_BYTES_PER_SECOND).await;
            drop(to_client.write_all(&block[..length]).await);
        }
    });
    near
}

/// All that some keys bring, with any motion.
async fn cost(client: &mut Client, keys: &str) -> f64 {
    let before = client.bytes_received;
    client.press(keys).await;
    client.rest(SETTLED).await;
    (client.bytes_received - before) as f64
}

/// The first frame that a key brings.
async fn first_frame(client: &mut Client, keys: &str) -> f64 {
    let before = client.bytes_received;
    client.round_trip(keys).await;
    let bytes = client.bytes_received - before;
    client.rest(SETTLED).await;
    bytes as f64
}

fn move_shown(client: &Client) -> Option<u32> {
    client.row(0).split_once("move ")?.1.split(' ').next()?.parse().ok()
}

async fn paused(mut viewer: Client) -> Client {
    viewer.until(|viewer| viewer.shows("space pause")).await;
    viewer.press(" ").await;
    viewer.until(|viewer| viewer.shows("space play")).await;
    viewer
}

pub async fn budgets(scale: Scale, report: &mut Report) {
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let steps = scale.samples.div_ceil(100);
    let mut lobby = Client::in_lobby(&arcade, 0).await;
    lobby.rest(SETTLED).await;
    let mut whole = vec![];
    let mut cursor = vec![];
    for _ in 0..steps {
        whole.push(cost(&mut lobby, "\x0c").await);
        cursor.push(first_frame(&mut lobby, "\x1b[B").await);
    }
    report.figure("Lobby: largest whole frame", "bytes", percentile(whole, 100), "12000 bytes");
    report.figure("Lobby: largest cursor move", "bytes", percentile(cursor, 100), "300 bytes");
    report.figure("Lobby: change of picture, with its motion", "bytes", cost(&mut lobby, "\x1b[H").await, "");
    lobby.press("\x1b[Bm\x1b[B\r").await;
    lobby.until(|player| player.shows("esc menu")).await;
    report.figure("Memory: cursor move", "bytes", first_frame(&mut lobby, "\x1b[B").await, "300 bytes");
    let before = lobby.bytes_received;
    lobby.rest(scale.idle).await;
    report.figure("Memory: at rest", "bytes", (lobby.bytes_received - before) as f64, "0");
    drop(lobby);
    for game in ["boat-race classic", "memory 4", "memory 8", "dungeon"] {
        let level = if game == "dungeon" { "hard" } else { "normal" };
        let play = format!("play {game} --bot {level} --json");
        let replay = format!("replay {}", Client::connect(&arcade, 1, false, &play).await.play_out().await);
        let viewer = paused(Client::connect(&arcade, 2, true, &replay).await).await;
        moves(viewer, game, steps, report).await;
        let viewer =
            paused(Connection::over(slow_link(&arcade).await, 3).await.client(Some(USUAL), &replay).await).await;
        slow_moves(viewer, game, 5 * steps, report).await;
    }
}

/// Steps through a replay, which is drawn just as the match was, at places from its start to its end.
async fn moves(mut viewer: Client, game: &str, steps: usize, report: &mut Report) {
    let mut whole = Vec::new();
    let mut moves = Vec::new();
    for tenth in (0..10).step_by(2).take(steps + 1) {
        cost(&mut viewer, &tenth.to_string()).await;
        whole.push(cost(&mut viewer, "\x0c").await);
        for _ in 0..steps {
            moves.push(cost(&mut viewer, "l").await);
        }
    }
    let mean = moves.iter().sum::<f64>() / moves.len() as f64;
    report.figure(&format!("{game}: largest whole frame"), "bytes", percentile(whole, 100), "12000 bytes");
    report.figure(&format!("{game}: a move with its motion, mean"), "bytes", mean, "6000 bytes");
}

async fn slow_moves(mut viewer: Client, game: &str, steps: usize, report: &mut Report) {
    viewer.press("3").await;
    viewer.rest(3 * SETTLED).await;
    let mut waits = Vec::new();
    for _ in 0..steps {
        let before = move_shown(&viewer);
        // A short match may have no moves left.
        if before.is_some_and(|shown| viewer.row(0).contains(&format!("move {shown} of {shown} "))) {
            break;
        }
        let pressed = Instant::now();
        viewer.press("l").await;
        waits.push(ms(viewer.until(|viewer| move_shown(viewer) != before).await - pressed));
        viewer.rest_until(pressed + BRISK).await;
    }
    report.figure(&format!("{game}: key to frame at 64 kbit/s, slowest"), "ms", percentile(waits, 100), "");
}

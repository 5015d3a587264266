//! Some connections ask for all that they can, and a bystander presses keys meanwhile.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::sync::oneshot;

use crate::Scale;
use crate::client::{Client, Connection, Window};
use crate::process::{Server, scratch};
use crate::quiet::key_times;
use crate::report::{Report, ms, percentile};

const CHANNELS: usize = 4;
const HUGE: Window = (300, 90);
/// Each channel sends 2,000 a second, in volleys.
const VOLLEY: usize = 10;
const VOLLEY_EVERY: Duration = Duration::from_millis(5);
const PIPED_LINES: usize = 200;
/// Twice as fast as a keyboard usually repeats.
const HELD_KEYS_A_SECOND: u32 = 60;

#[derive(Clone)]
enum Flood {
    Clicks,
    Resizes,
    Piped(String),
}

/// Until the server ends the session, or has answered all that was piped.
async fn one_channel(connection: &Connection, flood: &Flood, replay: &str) {
    let channel = match flood {
        Flood::Piped(_) => connection.open(None, "--json").await,
        _ => connection.open(Some(HUGE), replay).await,
    };
    let (mut output, input) = channel.split();
    let send = async {
        if let Flood::Piped(line) = flood {
            input.data_bytes(format!("{line}\n").repeat(PIPED_LINES)).await?;
            input.eof().await?;
            return std::future::pending::<Result<(), russh::Error>>().await;
        }
        let mut volleys = tokio::time::interval(VOLLEY_EVERY);
        loop {
            volleys.tick().await;
            for index in 0..VOLLEY as u32 {
                match flood {
                    Flood::Clicks => input.data_bytes(&b"\x1b[<0;40;20M"[..]).await?,
                    _ => input.window_change(u32::from(HUGE.0) - index, HUGE.1.into(), 0, 0).await?,
                }
            }
        }
    };
    tokio::select! {
        _ = send => {}
        () = async { while output.wait().await.is_some() {} } => {}
    }
}

/// On a thread of its own, so that the bystander does not wait for it on this side. It goes on until it is stopped.
pub struct Background {
    stop: oneshot::Sender<()>,
    thread: std::thread::JoinHandle<()>,
}

impl Background {
    pub fn start(work: impl AsyncFnOnce() + Send + 'static) -> Self {
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
                tokio::select! {
                    () = work() => {}
                    _ = stopped => {}
                }
            });
        });
        Self { stop, thread }
    }

    pub fn stop(self) {
        drop(self.stop);
        self.thread.join().unwrap();
    }
}

async fn flood_from(address: SocketAddr, id: usize, channels: usize, flood: &Flood, replay: &str) {
    let connection = Connection::to(address, id).await;
    let again_and_again = async || loop {
        one_channel(&connection, flood, replay).await;
    };
    join_all((0..channels).map(|_| again_and_again())).await;
}

/// Many connections ask for a long history again and again, from the bystander's own address.
pub async fn swarm(scale: Scale, report: &mut Report) {
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    for _ in 0..scale.samples.min(100) {
        Client::connect(&arcade, 0, false, "play boat-race --bot --json").await.play_out().await;
    }
    let mut bystander = Client::in_lobby(&arcade, 1).await;
    let mut measure = async || {
        let key = percentile(key_times(&mut bystander, scale.samples.min(100)).await, 50);
        let mut logins = Vec::new();
        for id in 2..2 + scale.samples.min(9) {
            let started = Instant::now();
            drop(Client::in_lobby(&arcade, id).await);
            logins.push(ms(started.elapsed()));
        }
        [key, percentile(logins, 50)]
    };
    // The first time, they also take their names.
    measure().await;
    let quiet = measure().await;
    let address = arcade.address;
    let swarm = Background::start(async move || {
        let flood = Flood::Piped("history p0 --limit 100".into());
        join_all((0..scale.swarm).map(|id| flood_from(address, 100 + id, 1, &flood, ""))).await;
    });
    arcade.until_metric("connections", scale.swarm + 1).await;
    tokio::time::sleep(scale.move_every).await;
    let busy = measure().await;
    swarm.stop();
    for (index, what) in ["key", "login"].into_iter().enumerate() {
        report.ratio(
            &format!("A swarm: a bystander's {what}, p50, against quiet"),
            "ms",
            busy[index],
            quiet[index],
            "3",
        );
    }
}

pub async fn bystander(scale: Scale, report: &mut Report) {
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    for _ in 0..scale.samples.min(20) {
        Client::connect(&arcade, 0, false, "play boat-race --bot --json").await.play_out().await;
    }
    let id = Client::connect(&arcade, 0, false, "play dungeon --bot hard --json").await.play_out().await;
    let replay = format!("replay {id}");
    let mut bystander = Client::in_lobby(&arcade, 1).await;
    bystander.rest(Duration::from_millis(600)).await;
    let piped = [format!("record {id}"), replay.clone(), format!("review {id}"), "history".into(), "top".into()];
    let piped = piped.map(|line| (format!("piped {}", line.split(' ').next().unwrap()), Flood::Piped(line)));
    for (name, flood) in [("clicks".into(), Flood::Clicks), ("resizes".into(), Flood::Resizes)].into_iter().chain(piped)
    {
        let quiet = key_times(&mut bystander, scale.samples).await;
        let (address, replay) = (arcade.address, replay.clone());
        let (cpu, started) = (arcade.cpu(), Instant::now());
        let flooder = Background::start(async move || flood_from(address, 0, CHANNELS, &flood, &replay).await);
        let busy = key_times(&mut bystander, 3 * scale.samples).await;
        let share = (arcade.cpu() - cpu).div_duration_f64(started.elapsed()) * 100.0;
        flooder.stop();
        arcade.until_metric("connections", 1).await;
        let [busy, quiet] = [busy, quiet].map(|times| percentile(times, 50));
        report.ratio(&format!("A flood of {name}: a bystander's key, p50, against quiet"), "ms", busy, quiet, "2");
        report.figure(&format!("A flood of {name}: CPU, of a core"), "%", share, "");
    }
    held_key(scale, &arcade, &replay, report).await;
}

/// The dearest key that there is to hold: each one steps a replay of the Dungeon in a huge window.
async fn held_key(scale: Scale, arcade: &Server, replay: &str, report: &mut Report) {
    let mut holder = Connection::to(arcade.address, 2).await.client(Some(HUGE), replay).await;
    let held_back = || arcade.metric("held_back_seconds_total");
    let (before, cpu, started) = (held_back(), arcade.cpu(), Instant::now());
    for press in 0..scale.samples as u32 {
        holder.press(["\x1b[C", "\x1b[D"][press as usize / 100 % 2]).await;
        holder.rest_until(started + Duration::from_secs(1) * (press + 1) / HELD_KEYS_A_SECOND).await;
    }
    let share = (arcade.cpu() - cpu).div_duration_f64(started.elapsed()) * 100.0;
    report.figure("A held key: CPU, of a core", "%", share, "");
    report.figure("A held key: held back for", "s", held_back() - before, "0");
}

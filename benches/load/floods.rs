//! Some connections ask for all that they can, and a bystander presses keys, logs in and resumes meanwhile.

use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};

use crate::background::Background;
use crate::client::{Client, Connection, Window};
use crate::process::{Server, scratch};
use crate::quiet::key_times;
use crate::report::{Report, ms, percentile};
use crate::{Scale, tournament};

const CHANNELS: usize = 4;
/// How many log in, and how many resume, for one figure.
const RETURNING: usize = 11;
const HUGE: Window = (300, 90);
/// Each channel sends 2,000 a second, in volleys.
const VOLLEY: usize = 10;
const VOLLEY_EVERY: Duration = Duration::from_millis(5);
const PIPED_LINES: usize = 200;
/// Twice as fast as a keyboard usually repeats.
const HELD_KEYS_A_SECOND: u32 = 60;

#[derive(Clone)]
enum Flood {
    /// On the screen that this command opens.
    Clicks(String),
    Resizes(String),
    Piped(String),
}

/// Until the server ends the session, or has answered all that was piped.
async fn one_channel(connection: &Connection, flood: &Flood) {
    let channel = match flood {
        Flood::Piped(_) => connection.open(None, "--json").await,
        Flood::Clicks(screen) | Flood::Resizes(screen) => connection.open(Some(HUGE), screen).await,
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
                    Flood::Clicks(_) => input.data_bytes(&b"\x1b[<0;40;20M"[..]).await?,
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

async fn flood_over(connection: Connection, channels: usize, flood: &Flood) {
    let again_and_again = async || loop {
        one_channel(&connection, flood).await;
    };
    join_all((0..channels).map(|_| again_and_again())).await;
}

/// Gives the arcade something to be asked for. Returns each flood with its name, and the command for a long replay.
async fn prepare(scale: Scale, arcade: &Server, data: &Path) -> (Vec<(&'static str, Flood)>, String) {
    for _ in 0..scale.samples.min(100) {
        Client::connect(arcade, 0, false, "play boat-race --bot --json").await.play_out().await;
    }
    let id = Client::connect(arcade, 0, false, "play dungeon --bot hard --json").await.play_out().await;
    let tournament = tournament::create(data);
    let entrants = format!(
        "WITH RECURSIVE crowd (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM crowd WHERE n < {})
         INSERT INTO players (id, name, guest, name_chosen) SELECT -n, 'entrant-' || n, 0, 1 FROM crowd;
         INSERT INTO entrants (tournament_id, player_id) SELECT tournaments.id, players.id FROM tournaments, players",
        scale.small_crowd
    );
    rusqlite::Connection::open(data.join("arcade.db")).unwrap().execute_batch(&entrants).unwrap();
    let replay = format!("replay {id}");
    let floods = vec![
        ("clicks", Flood::Clicks(replay.clone())),
        ("resizes", Flood::Resizes(replay.clone())),
        ("record", Flood::Piped(format!("record {id}"))),
        ("replay", Flood::Piped(replay.clone())),
        ("review", Flood::Piped(format!("review {id}"))),
        ("history", Flood::Piped("history p0 --limit 100".into())),
        ("top", Flood::Piped("top".into())),
        ("standings", Flood::Piped(format!("standings {tournament}"))),
    ];
    (floods, replay)
}

/// The medians of a bystander's key, login and `resume`. The last two are those of players who have been here before.
async fn bystanders_times(scale: Scale, arcade: &Server) -> [f64; 3] {
    let mut bystander = Client::in_lobby(arcade, 1).await;
    bystander.rest(scale.move_every / 3).await;
    let [mut keys, mut logins, mut resumes] = [Vec::new(), Vec::new(), Vec::new()];
    for id in returning(scale) {
        keys.extend(key_times(&mut bystander, 2).await);
        let started = Instant::now();
        drop(Client::in_lobby(arcade, id).await);
        logins.push(ms(started.elapsed()));
        let started = Instant::now();
        Client::connect(arcade, RETURNING + id, false, "resume --json").await.until_it_prints("\"state\"").await;
        resumes.push(ms(started.elapsed()));
        bystander.rest(scale.move_every / 40).await;
    }
    [keys, logins, resumes].map(|times| percentile(times, 50))
}

fn returning(scale: Scale) -> Range<usize> {
    2..2 + scale.samples.min(RETURNING)
}

/// Each flood comes from one connection, from many at the bystander's own address, and from more at many addresses.
pub async fn bystander(scale: Scale, report: &mut Report) {
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let (floods, replay) = prepare(scale, &arcade, data.path()).await;
    held_key(scale, &arcade, &replay, report).await;
    arcade.until_metric("connections", 0).await;
    for id in returning(scale) {
        drop(Client::in_lobby(&arcade, id).await);
        let mut player = Client::connect(&arcade, RETURNING + id, false, "play memory --solo --json").await;
        player.until_it_prints("\"state\"").await;
    }
    let quiet = bystanders_times(scale, &arcade).await;
    drop(arcade);
    let swarms = [(1, 1, CHANNELS, "2"), (scale.swarm, 1, 1, "3"), (scale.swarm * 5 / 2, 30, 1, "3")];
    for (connections, hosts, channels, target) in swarms {
        for (name, flood) in floods.clone() {
            // A new server is quicker than waiting for the old one to work off the last flood.
            let arcade = Server::arcade(data.path(), "");
            let address = arcade.address;
            let flooders = Background::flood(async move || {
                let connect = |id| Connection::from_host(1 + (id % hosts) as u8, address, 100 + id);
                let connections: Vec<_> = stream::iter(0..connections).then(connect).collect().await;
                join_all(connections.into_iter().map(|connection| flood_over(connection, channels, &flood))).await;
            });
            arcade.until_metric("connections", connections).await;
            // Until all have used what a newcomer may.
            tokio::time::sleep(scale.move_every.mul_f64(0.5 + connections as f64 / 250.0)).await;
            let (cpu, started) = (arcade.cpu(), Instant::now());
            let busy = bystanders_times(scale, &arcade).await;
            let share = (arcade.cpu() - cpu).div_duration_f64(started.elapsed()) * 100.0;
            flooders.stop();
            for (index, what) in ["key", "login", "resume"].into_iter().enumerate() {
                let name = format!("{name} from {connections}: a bystander's {what}, p50, against quiet");
                report.ratio(&name, "ms", busy[index], quiet[index], target);
            }
            report.figure(&format!("{name} from {connections}: CPU, of a core"), "%", share, "");
        }
    }
}

/// The dearest key that there is to hold: each one steps a replay of the Dungeon in a huge window.
async fn held_key(scale: Scale, arcade: &Server, replay: &str, report: &mut Report) {
    let mut holder = Connection::to(arcade.address, 0).await.client(Some(HUGE), replay).await;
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

//! The web's door: how soon a page shows, what a browser costs, and a link that spreads.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader, DuplexStream};
use tokio::sync::mpsc;

use crate::Scale;
use crate::background::Background;
use crate::browser::{self, Page};
use crate::client::{Client, USUAL};
use crate::crowd::{self, Crowd};
use crate::duel::Game;
use crate::process::{Server, WEB, scratch};
use crate::quiet::{median, race};
use crate::report::{Report, ms};

const ROUND_TRIP: Duration = Duration::from_millis(100);
const BYTES_PER_SECOND: f64 = 4e6 / 8.0;
/// 360 by 640, upright.
const PHONE: (u16, u16) = (40, 31);
const READERS: u8 = 30;
/// A little over the target, so that a server which keeps up shows it.
const PAGES_PER_SECOND: u32 = 5400;

/// One direction of a phone's link, which all its connections share.
struct Way {
    free_at: Instant,
    bytes: usize,
}

struct PhoneLink([Arc<Mutex<Way>>; 2]);

impl PhoneLink {
    async fn connect(&self, address: SocketAddr) -> DuplexStream {
        tokio::time::sleep(ROUND_TRIP).await;
        let (near, far) = tokio::io::duplex(1 << 16);
        let (from_phone, to_phone) = tokio::io::split(far);
        let (from_server, to_server) = browser::connect(1, address).await.into_split();
        let [up, down] = self.0.clone();
        tokio::spawn(carry(from_phone, to_server, up));
        tokio::spawn(carry(from_server, to_phone, down));
        near
    }
}

async fn carry(mut from: impl AsyncRead + Unpin, mut to: impl AsyncWrite + Unpin, way: Arc<Mutex<Way>>) {
    let (sender, mut on_the_way) = mpsc::unbounded_channel();
    let send = async move {
        let mut packet = [0; 1400];
        while let Ok(length @ 1..) = from.read(&mut packet).await {
            let mut way = way.lock().unwrap();
            way.bytes += length;
            way.free_at = way.free_at.max(Instant::now()) + Duration::from_secs_f64(length as f64 / BYTES_PER_SECOND);
            drop(sender.send((way.free_at + ROUND_TRIP / 2, packet[..length].to_vec())));
        }
    };
    let deliver = async move {
        while let Some((due, packet)) = on_the_way.recv().await {
            tokio::time::sleep_until(due.into()).await;
            drop(to.write_all(&packet).await);
        }
    };
    tokio::join!(send, deliver);
}

/// The page, then all that it names at once, and then its socket. Each is on a new connection.
pub async fn first_frame(report: &mut Report) {
    let data = scratch();
    let arcade = Server::arcade(data.path(), WEB);
    let address = arcade.web.unwrap();
    browser::version(address).await;
    let started = Instant::now();
    let link = PhoneLink([(); 2].map(|()| Arc::new(Mutex::new(Way { free_at: started, bytes: 0 }))));
    let fetch = async |path: &str| browser::get(&mut BufReader::new(link.connect(address).await), path).await;
    let page = String::from_utf8(fetch("/").await).unwrap();
    let mut files =
        Vec::from_iter(page.split('"').filter(|word| word.starts_with("/assets/") || word.ends_with(".json")));
    files.sort_unstable();
    files.dedup();
    join_all(files.into_iter().map(fetch)).await;
    Page::open(address, link.connect(address).await, 0, PHONE).await.frame().await;
    report.figure("A first frame at 4 Mbit/s and 100 ms", "ms", ms(started.elapsed()), "1000 ms");
    report.figure("Bytes to a first frame", "", link.0[1].lock().unwrap().bytes as f64, "60000");
}

pub async fn against_ssh(scale: Scale, report: &mut Report) {
    let scale = Scale { play: scale.play / 3, ..scale };
    let size = scale.small_crowd;
    let mut figures = Vec::new();
    for in_browsers in [true, false] {
        let data = scratch();
        let arcade = Server::arcade(data.path(), WEB);
        let arrive = async |arcade: &Server, id| match in_browsers {
            true => Client::in_browser(arcade, id, USUAL).await,
            false => Client::in_lobby(arcade, id).await,
        };
        let crowd = Crowd::gather(&arcade, size, arrive).await;
        let (in_lobby, before) = (crowd.memory_kib, arcade.memory_kib());
        let mut duels = crowd.pair_off(&Game::ALL).await;
        let played = crowd::play(scale, &arcade, &mut duels).await;
        let in_match = in_lobby + (arcade.memory_kib() - before) / size as f64;
        figures.push([in_lobby, in_match, played.cpu_a_move_ms, played.frames_a_move]);
    }
    let names =
        [("memory in the lobby", "KiB"), ("memory in a match", "KiB"), ("CPU a move", "ms"), ("frames a move", "")];
    for (index, (name, unit)) in names.into_iter().enumerate() {
        report.ratio(&format!("A browser: {name}, against SSH"), unit, figures[0][index], figures[1][index], "1");
    }
}

/// Two people race, while readers at many addresses ask for the page of a finished match.
pub async fn pages(scale: Scale, report: &mut Report) {
    let data = scratch();
    let arcade = Server::arcade(data.path(), WEB);
    let address = arcade.web.unwrap();
    let path =
        format!("/m/{}", Client::connect(&arcade, 2, false, "play boat-race --bot --json").await.play_out().await);
    for ending in ["png", "gif"] {
        let started = Instant::now();
        browser::get(&mut BufReader::new(browser::connect(1, address).await), &format!("{path}.{ending}")).await;
        report.figure(&format!("Drawing a race's {ending}"), "ms", ms(started.elapsed()), "");
    }
    let mut race = race(&arcade, 0).await;
    let quiet = median(2 * scale.samples, async |_| race.play().await).await;
    for (label, pause) in
        [("at a steady rate", Some(Duration::from_secs(READERS.into()) / PAGES_PER_SECOND)), ("flat out", None)]
    {
        let served = Arc::new(AtomicUsize::new(0));
        let (path, counter) = (path.clone(), served.clone());
        let readers = Background::flood(async move || {
            join_all((0..READERS).map(|host| read_on(2 + host, address, &path, pause, &counter))).await;
        });
        let started = Instant::now();
        let moved = median(2 * scale.samples, async |_| race.play().await).await;
        let rate = served.load(Ordering::Relaxed) as f64 / started.elapsed().as_secs_f64();
        readers.stop();
        report.figure(&format!("A match's page {label}: pages a second"), "", rate, "5000");
        report.ratio(&format!("A match's page {label}: a move, p50, against none"), "ms", moved, quiet, "2");
    }
}

async fn read_on(host: u8, address: SocketAddr, path: &str, pause: Option<Duration>, served: &AtomicUsize) {
    let mut stream = BufReader::new(browser::connect(host, address).await);
    let mut ticks = pause.map(tokio::time::interval);
    loop {
        if let Some(ticks) = &mut ticks {
            ticks.tick().await;
        }
        browser::get(&mut stream, path).await;
        served.fetch_add(1, Ordering::Relaxed);
    }
}

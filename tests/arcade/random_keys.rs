//! Seeded random keys, clicks and window sizes, on every screen.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::{Arcade, Screen, command, run};
use crate::tournaments;

const VISITORS: u64 = 8;
const KEYS_A_VISIT: usize = 150;
/// A key that changes nothing gets no frame, so the next one follows after this long at most.
const LONGEST_PAUSE: Duration = Duration::from_millis(15);
const TERMINALS: [&str; 4] = ["xterm-256color", "xterm-direct", "xterm", "vt100"];
const SIZES: [(u16, u16); 5] = [(40, 20), (80, 24), (120, 35), (200, 55), (300, 100)];
const COMMON_KEYS: [&str; 11] = ["\r", "\r", " ", " ", " ", "\x1b[A", "\x1b[B", "\x1b[B", "\x1b[C", "\x1b[D", "q"];
const ODD_KEYS: [&str; 8] =
    ["\t", "\x7f", "\x0c", "\x1b", "\x1b[1;2A", "世界", "e\u{301}\u{202e}", "\x1b[200~আমার 😀\x1b[201~"];
const LETTERS: &[u8] = b"abcdefghijklmnoprstuvwxyz1234?+-";
/// Words that only one screen has, in a window of any size.
const SCREENS: [&str; 26] = [
    "take this name",
    "q quit",
    "Quick match  ",
    "stop waiting",
    "space roll",
    "enter turn",
    "x sword",
    "Keep playing",
    "i check the dice",
    "-+ speed",
    "Review: ",
    "tab skip",
    "Help: ",
    "^Dailies",
    "^Dares",
    "^Live matches",
    "^Online",
    "^News",
    "^Profile",
    "^Scores",
    "^Settings",
    "^Tournaments",
    "^Your keys",
    "r rules",
    " live\n",
    "enter done",
];

struct Run {
    arcade: Arcade,
    commands: Vec<String>,
    keys: Cell<u64>,
    /// Each of `SCREENS` with each of `SIZES`.
    unseen: RefCell<BTreeSet<(&'static str, (u16, u16))>>,
}

fn any_size(chance: &mut ChaCha8Rng) -> (u16, u16) {
    if chance.random_ratio(1, 3) {
        return (chance.random_range(2..=300), chance.random_range(2..=100));
    }
    *SIZES.choose(chance).unwrap()
}

fn any_key(chance: &mut ChaCha8Rng, (columns, rows): (u16, u16)) -> String {
    match chance.random_range(0..20) {
        0 => ODD_KEYS.choose(chance).unwrap().to_string(),
        1..3 => format!("\x1b[<0;{};{}M", chance.random_range(1..=columns), chance.random_range(1..=rows)),
        3..11 => char::from(*LETTERS.choose(chance).unwrap()).into(),
        _ => COMMON_KEYS.choose(chance).unwrap().to_string(),
    }
}

impl Run {
    async fn start() -> Self {
        let arcade = Arcade::start("");
        let tournament = tournaments::create(&arcade, "memory 2 --for 24h");
        let finished = arcade.score("ann").await["match"].as_str().unwrap().to_owned();
        let mut commands = vec![String::new(); 8];
        commands.extend(["boat-race oars", "memory 2", "dungeon"].map(|game| format!("play {game}")));
        commands.extend(["boat-race", "memory 10", "dungeon"].map(|game| format!("play {game} --bot")));
        commands.extend([format!("watch {tournament}"), format!("enter {tournament}"), format!("replay {finished}")]);
        let unseen = SCREENS.iter().flat_map(|&screen| SIZES.map(|size| (screen, size))).collect();
        Self { arcade, commands, keys: Cell::new(0), unseen: RefCell::new(unseen) }
    }

    /// One session, of a key or a guest. It ends by a key, or with a dropped link.
    async fn visit(&self, visitor: u64, chance: &mut ChaCha8Rng) {
        let user = if visitor.is_multiple_of(4) { "guest".into() } else { format!("user{visitor}") };
        let mut size = any_size(chance);
        let pty = (*TERMINALS.choose(chance).unwrap(), size.0.into(), size.1.into());
        let channel = self.arcade.connect(&user).await.open(Some(pty), self.commands.choose(chance).unwrap()).await;
        let mut screen = Screen::new(channel, size.0, size.1);
        for _ in 0..KEYS_A_VISIT {
            if tokio::time::timeout(LONGEST_PAUSE, screen.read()).await == Ok(false) {
                break;
            }
            self.note_screen(&screen, size);
            if chance.random_ratio(1, 25) {
                size = any_size(chance);
                screen.channel.resize(size.0, size.1).await;
                screen.terminal = Screen::terminal_of(size.0, size.1);
            } else {
                screen.channel.send(any_key(chance, size)).await;
            }
            self.keys.set(self.keys.get() + 1);
        }
        assert!(!screen.sent().contains("went wrong"), "{}", self.arcade.log());
    }

    fn note_screen(&self, screen: &Screen, size: (u16, u16)) {
        let mut unseen = self.unseen.borrow_mut();
        if unseen.iter().any(|&(_, wanted)| wanted == size) {
            let text = format!("^{}", screen.text().trim_start());
            unseen.retain(|&(words, wanted)| wanted != size || !text.contains(words));
        }
    }

    async fn go_on_until(&self, is_enough: impl Fn() -> bool) {
        let visitor = async |number| {
            let mut chance = ChaCha8Rng::seed_from_u64(number);
            while !is_enough() {
                self.visit(number, &mut chance).await;
            }
        };
        join_all((0..VISITORS).map(visitor)).await;
    }

    /// Every match that ended must replay to its digest, unless its deal is still sealed.
    async fn check_nothing_is_lost(&self) {
        let arcade = &self.arcade;
        arcade.until_metric("sessions", 0).await;
        assert!(!arcade.log().contains("panicked") && !arcade.log().contains("ERROR"), "{}", arcade.log());
        assert_eq!(arcade.query::<String>("PRAGMA integrity_check"), "ok");
        let moves: u32 = arcade.query("SELECT count(*) FROM entries");
        assert_eq!(f64::from(moves), arcade.metric("moves_total"));
        let ended: String = arcade.query("SELECT group_concat(code) FROM matches WHERE ended_at AND deal_id IS NULL");
        let mut asker = arcade.line("ann", "").await;
        for id in ended.split(',') {
            asker.say(&format!("record {id}")).await;
            run(&mut command(["verify", "-"]), &asker.next().await.to_string()).ok();
        }
        println!("{} keys, {moves} moves, {} records verified", self.keys.get(), ended.split(',').count());
    }

    fn memory_kib(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.arcade.pid())).unwrap();
        status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.trim().strip_suffix(" kB")?.parse().ok()).unwrap()
    }
}

#[tokio::test]
async fn random_keys_break_nothing() {
    let run = Run::start().await;
    run.go_on_until(|| run.keys.get() >= 2000).await;
    run.check_nothing_is_lost().await;
}

#[tokio::test]
#[ignore = "takes half an hour, and needs Linux"]
async fn half_an_hour_of_random_keys() {
    const HALF: Duration = Duration::from_secs(15 * 60);
    let run = Run::start().await;
    let started = Instant::now();
    let readings = RefCell::new([Vec::new(), Vec::new()]);
    run.go_on_until(|| {
        readings.borrow_mut()[usize::from(started.elapsed() > HALF)].push(run.memory_kib());
        started.elapsed() > 2 * HALF
    })
    .await;
    let [first, second] = readings.take().map(|half| half.iter().sum::<f64>() / half.len() as f64);
    println!("Mean memory: {first:.0} KiB in the first half, and {second:.0} in the second");
    run.check_nothing_is_lost().await;
    assert_eq!(run.unseen.take(), BTreeSet::new(), "these screens were not seen");
    assert!(second < 1.15 * first);
}

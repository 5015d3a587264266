//! What a long history costs: some matches are really played, and copied into a year's worth by sql/year.sql.

use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tempfile::TempDir;

use crate::Scale;
use crate::client::Client;
use crate::process::{Server, arcade_command, scratch};
use crate::quiet::{self, median};
use crate::report::{Report, ms, percentile};

/// Matches 1 to 9, and who plays each.
const MODELS: [(&str, &[usize]); 9] = [
    ("boat-race", &[0, 1]),
    ("boat-race", &[0, 1]),
    ("boat-race", &[0, 1]),
    ("memory", &[0, 1]),
    ("boat-race --bot", &[0]),
    ("dungeon --bot easy", &[0]),
    ("boat-race --daily", &[0]),
    ("memory --dare", &[0]),
    ("memory --dare", &[1]),
];
/// The first of the copied players has played the most.
const BUSIEST: &str = "oldbaab";

/// What is timed at the prompt, and by which line.
const QUESTIONS: [(&str, &str); 9] = [
    ("A leaderboard", "top"),
    ("A month's board", "top --month MONTH"),
    ("A board with one row a player", "top --best"),
    ("A month's board with one row a player", "top --month MONTH --best"),
    ("A past day's board", "top boat-race --daily --day DAY"),
    ("Your own rank", "profile"),
    ("Your streak and dailies", "dailies"),
    ("Your news", "news"),
    ("Your dares", "dares"),
];

const DEALS_DUE: &str = "SELECT 1 FROM deals WHERE seed IS NOT NULL AND closes_at <= unixepoch()";
/// What falls due by itself: its name, what makes it due, and what finds it still to be done.
const CLOSINGS: [(&str, &str, &str); 3] = [
    ("closing a daily", include_str!("sql/daily.sql"), DEALS_DUE),
    ("expiring the dares", include_str!("sql/dares.sql"), DEALS_DUE),
    (
        "finishing a tournament",
        include_str!("sql/tournament.sql"),
        "SELECT 1 FROM tournaments WHERE closed_at IS NULL OR places_untold",
    ),
];

async fn fill(data: &Path, matches: u32) {
    let arcade = Server::arcade(data, "");
    for (game, players) in MODELS {
        let command = format!("play {game} --json");
        let play = async |&id| Client::connect(&arcade, id, false, &command).await.play_out().await;
        join_all(players.iter().map(play)).await;
    }
    arcade.until_metric("connections", 0).await;
    arcade.stop();
    let database = rusqlite::Connection::open(data.join("arcade.db")).unwrap();
    let year = include_str!("sql/year.sql").replace(":matches", &matches.to_string());
    let hurry = "PRAGMA journal_mode = OFF; PRAGMA foreign_keys = OFF; PRAGMA cache_size = -1000000";
    database.execute_batch(&format!("{hurry}; BEGIN; {year}; COMMIT")).unwrap();
}

async fn timings(scale: Scale, data: &Path) -> Vec<(&'static str, f64)> {
    let start_up = median(scale.samples.min(25), async |_| {
        let started = Instant::now();
        let arcade = Server::arcade(data, "");
        let took = started.elapsed();
        arcade.stop();
        took
    });
    let start_up = start_up.await;
    let arcade = Server::arcade(data, "");
    let mut race = quiet::race(&arcade, 2).await;
    let finishing = median(scale.samples.min(60), async |_| {
        let latency = race.finish().await;
        race.rematch().await;
        latency
    });
    let finishing = finishing.await;
    let mut prompt = Client::connect(&arcade, 0, false, "--json").await;
    let mut timings = vec![("Start-up", start_up), ("Finishing a match", finishing)];
    let day = (jiff::Timestamp::now() - Duration::from_secs(180 * 86_400)).strftime("%F").to_string();
    for (what, line) in QUESTIONS {
        let line = &line.replace("MONTH", &day[..7]).replace("DAY", &day);
        timings.push((what, median(scale.samples, async |_| prompt.answer(line, "}\n").await).await));
    }
    let finding = median(scale.histories[0].min(6000) as usize / 100, async |_| {
        let took = prompt.answer("play memory --dare", "\"state\"").await;
        prompt.answer("resign", "\"end\"").await;
        took
    });
    timings.push(("Finding and taking a dare", finding.await));
    timings
}

/// A copy of the large database, which is filled only for the first run.
async fn copy_of_archive(scale: Scale, archive: &mut Option<TempDir>) -> TempDir {
    if archive.is_none() {
        fill(archive.insert(scratch()).path(), scale.archive).await;
    }
    let copy = scratch();
    let [from, to] = [archive.as_ref().unwrap(), &copy].map(|data| data.path().join("arcade.db"));
    std::fs::copy(from, &to).unwrap();
    std::fs::File::open(to).unwrap().sync_all().unwrap();
    copy
}

/// The slowest move of a race that goes on while an operator works.
pub async fn chores(scale: Scale, archive: &mut Option<TempDir>, report: &mut Report) {
    let data = copy_of_archive(scale, archive).await;
    let data = data.path();
    let arcade = Server::arcade(data, "");
    let backups = scratch();
    let mut race = quiet::race(&arcade, 4).await;
    for (chore, line) in [
        ("backup", format!("backup {}", backups.path().join("backup.tar").display())),
        ("player list", "player list".into()),
        ("stats", "stats".into()),
        ("stats of a year", "stats --days 365".into()),
        ("reset", "leaderboard reset --yes".into()),
        ("undo", "leaderboard undo".into()),
        ("erase", format!("player erase {BUSIEST} --yes")),
        ("prune", "prune --older-than 335d --keep-top 100 --yes".into()),
    ] {
        let mut times = vec![0.0];
        let started = Instant::now();
        let mut command = arcade_command(data, &line).stdout(Stdio::null()).spawn().unwrap();
        while command.try_wait().unwrap().is_none() {
            times.push(ms(race.play().await));
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        assert!(command.wait().unwrap().success(), "{chore}");
        let name = format!("With {} matches stored, {chore}", scale.archive);
        report.figure(&format!("{name}: slowest move"), "ms", percentile(times, 100), "100 ms");
        let target = if chore.starts_with("stats") { "1 s" } else { "" };
        report.figure(&format!("{name}: takes"), "s", started.elapsed().as_secs_f64(), target);
    }
}

/// The slowest move, and the slowest way into the lobby, while very much falls due at once.
pub async fn closings(scale: Scale, archive: &mut Option<TempDir>, report: &mut Report) {
    let data = copy_of_archive(scale, archive).await;
    let database = rusqlite::Connection::open(data.path().join("arcade.db")).unwrap();
    let count = |sql: &str| database.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap();
    for (index, (closing, make_due, is_left)) in CLOSINGS.into_iter().enumerate() {
        let due = jiff::Timestamp::now().as_second() + scale.idle.as_secs() as i64 + 1;
        database.execute_batch(&make_due.replace(":due", &due.to_string())).unwrap();
        database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
        let news_before = count("SELECT max(id) FROM news");
        let arcade = Server::arcade(data.path(), "");
        let mut race = quiet::race(&arcade, 10 + 2 * index).await;
        let [mut moves, mut logins] = [Vec::new(), Vec::new()];
        while moves.is_empty()
            || jiff::Timestamp::now().as_second() < due
            || count(&format!("SELECT EXISTS ({is_left})")) > 0
        {
            moves.push(ms(race.play().await));
            let started = Instant::now();
            drop(Client::in_lobby(&arcade, 100 + moves.len() % 50).await);
            logins.push(ms(started.elapsed()));
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        let name = |what| format!("With {} matches stored, {closing}: {what}", scale.archive);
        report.figure(&name("players told"), "", (count("SELECT max(id) FROM news") - news_before) as f64, "");
        report.figure(&name("slowest move"), "ms", percentile(moves, 100), "100 ms");
        report.figure(&name("slowest login"), "ms", percentile(logins, 100), "");
        drop(race);
        arcade.stop();
    }
}

pub async fn growth(scale: Scale, report: &mut Report) {
    let [few, many] = scale.histories;
    let data = [scratch(), scratch()];
    fill(data[0].path(), few).await;
    fill(data[1].path(), many).await;
    let stored = data[1].path().join("arcade.db").metadata().unwrap().len();
    report.figure("Stored for a match", "bytes", (stored / u64::from(many)) as f64, "");
    let small = timings(scale, data[0].path()).await;
    let large = timings(scale, data[1].path()).await;
    for ((what, small), (_, large)) in small.into_iter().zip(large) {
        report.ratio(&format!("{what} with {many} matches stored, against {few}"), "ms", large, small, "1.5");
    }
}

//! What a long history costs: a real match is played, and copied until the database is full.

use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::Scale;
use crate::client::Client;
use crate::process::{Server, arcade_command, scratch};
use crate::quiet::{self, median};
use crate::report::{Report, ms, percentile};

/// ?1 is how many matches there are to be. Ten matches go to each player, and scores are spread as dice spread them.
const COPIES: &str = "
    CREATE TEMP TABLE copies AS
        WITH RECURSIVE numbers (n) AS (SELECT 1001 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1000 + ?1)
        SELECT n, 1001 + n % (?1 / 5) AS winner, 1001 + (n + 1) % (?1 / 5) AS loser,
               19 + abs(random() % 6) + abs(random() % 6) + abs(random() % 6) AS turns FROM numbers;
    INSERT INTO players (id, name, case_key, look_key, guest, name_chosen)
        SELECT DISTINCT winner, 'old' || winner, 'old' || winner, 'old' || winner, 0, 1 FROM copies;
    INSERT INTO keys (fingerprint, player_id, added_at) SELECT hex(randomblob(25)), id, 0 FROM players WHERE id > 1000;
    INSERT INTO matches (id, code, game, variant, format, ranked, started_at, ended_at, result, digest, \
    rules_version, seed, setup)
        SELECT n, hex(randomblob(2)) || printf('%06X', n), game, variant, format, ranked, 0, 0, result, digest, \
        rules_version, seed, setup
        FROM copies, matches WHERE id = 1;
    INSERT INTO seats (match_id, seat, player_id, verdict)
        SELECT n, seat, iif(verdict = 'won', winner, loser), verdict FROM copies CROSS JOIN seats WHERE match_id = 1;
    INSERT INTO entries SELECT n, seq, seat, text FROM copies CROSS JOIN entries WHERE match_id = 1;
    INSERT INTO scores (sheet_id, match_id, player_id, score, turns, merit, ties_ahead, at)
        SELECT 1, n, winner, turns, turns, turns * 65537, row_number() OVER (PARTITION BY turns ORDER BY n) - 1, 0
        FROM copies WHERE n % 4 > 0 ORDER BY n";

/// To go with those copies: a day's board for each thousand, a dare for each ten, news for each, and everyone's streak.
/// The two real players have twenty dares and fifty items, and one dare in ten still waits.
const DEALS: &str = r#"
    INSERT INTO sheets (id, game, variant, day) SELECT n, 'boat-race', 'oars', n / 1000 FROM copies WHERE n % 1000 = 1;
    INSERT INTO scores (sheet_id, match_id, player_id, score, turns, merit, ties_ahead, at)
        SELECT (n - 1) / 1000 * 1000 + 1, n, winner, turns, turns, turns * 65537, 0, 0 FROM copies WHERE n % 40 = 1;
    INSERT INTO deals (id, game, variant, closes_at, rules_version, seed, setup)
        SELECT n, 'memory', '4', 1 << 36, 1, iif(n % 100 = 10, randomblob(32), NULL), '{"cards":"AABBCCDDEEFFGGHH"}'
        FROM copies WHERE n % 10 = 0;
    INSERT INTO dares (deal_id, code, game, variant, ranked, audience, from_id, to_id, state, expires_at, first_run, first_result)
        SELECT id, printf('%08X', id), game, variant, 1, 'anyone', winner,
               iif(seed IS NULL, iif(id < 1450, 1 + id / 10 % 2, loser), NULL), iif(seed IS NULL, 'declined', 'waiting'),
               closes_at, id, '{"fate":"finished","merit":0,"score":9}'
        FROM deals JOIN copies ON n = id;
    INSERT INTO news (player_id, at, game, variant, kind, detail)
        SELECT iif(n <= 1100, 1 + n % 2, winner), 0, 'memory', '4', 'place_lost', '{"kind":"place_lost","score":9}' FROM copies;
    INSERT INTO streaks SELECT id, 0, 1, 1, 1 FROM players"#;

/// What is timed at the prompt, and by which line.
const QUESTIONS: [(&str, &str); 9] = [
    ("A leaderboard", "top"),
    ("A month's board", "top --month 1970-01"),
    ("A board with one row a player", "top --best"),
    ("A month's board with one row a player", "top --month 1970-01 --best"),
    ("A past day's board", "top boat-race --daily --day 1970-01-02"),
    ("Your own rank", "profile"),
    ("Your streak and dailies", "dailies"),
    ("Your news", "news"),
    ("Your dares", "dares"),
];

async fn fill(data: &Path, matches: u32) {
    let arcade = Server::arcade(data, "");
    let mut race = quiet::race(&arcade, 0).await;
    race.finish().await;
    drop(race);
    arcade.until_metric("connections", 0).await;
    arcade.stop();
    let database = rusqlite::Connection::open(data.join("arcade.db")).unwrap();
    database.execute_batch(&format!("BEGIN; {}; {DEALS}; COMMIT", COPIES.replace("?1", &matches.to_string()))).unwrap();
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
    let arcade = Server::arcade(data, "--motion false");
    let mut race = quiet::race(&arcade, 2).await;
    let finishing = median(scale.samples.min(60), async |_| {
        let latency = race.finish().await;
        race.rematch().await;
        latency
    });
    let finishing = finishing.await;
    let mut prompt = Client::connect(&arcade, 0, false, "--json").await;
    let mut timings = vec![("Start-up", start_up), ("Finishing a match", finishing)];
    for (what, line) in QUESTIONS {
        timings.push((what, median(scale.samples, async |_| prompt.answer(line, "}\n").await).await));
    }
    let finding = median(scale.samples.min(60), async |_| {
        let took = prompt.answer("play memory --dare", "\"state\"").await;
        prompt.answer("resign", "\"end\"").await;
        took
    });
    timings.push(("Finding and taking a dare", finding.await));
    timings
}

/// The slowest move of a race that goes on while an operator works. The player who is erased has a tenth of the scores.
pub async fn chores(scale: Scale, report: &mut Report) {
    let data = scratch();
    let data = data.path();
    fill(data, scale.archive).await;
    let database = rusqlite::Connection::open(data.join("arcade.db")).unwrap();
    database
        .execute("UPDATE scores SET player_id = (SELECT id FROM players WHERE name = 'p0') WHERE id % 10 = 0", [])
        .unwrap();
    drop(database);
    let arcade = Server::arcade(data, "--motion false");
    let backups = scratch();
    let mut race = quiet::race(&arcade, 4).await;
    let backup = format!("backup {}", backups.path().join("backup.tar").display());
    for chore in [
        &backup,
        "leaderboard reset --yes",
        "leaderboard undo",
        "player erase p0 --yes",
        "prune --older-than 90d --yes",
    ] {
        let mut times = vec![0.0];
        let mut command = arcade_command(data, chore).stdout(Stdio::null()).spawn().unwrap();
        while command.try_wait().unwrap().is_none() {
            times.push(ms(race.play().await));
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        assert!(command.wait().unwrap().success(), "{chore}");
        let verb = chore.split(' ').find(|word| !["leaderboard", "player"].contains(word)).unwrap();
        let name = format!("Slowest move during {verb}, with {} matches stored", scale.archive);
        report.figure(&name, "ms", percentile(times, 100), "100 ms");
    }
}

pub async fn growth(scale: Scale, report: &mut Report) {
    let [few, many] = scale.histories;
    let data = [scratch(), scratch()];
    fill(data[0].path(), few).await;
    fill(data[1].path(), many).await;
    let stored = data[1].path().join("arcade.db").metadata().unwrap().len();
    report.figure("Stored for a Boat Race", "bytes", (stored / u64::from(many)) as f64, "");
    let small = timings(scale, data[0].path()).await;
    let large = timings(scale, data[1].path()).await;
    for ((what, small), (_, large)) in small.into_iter().zip(large) {
        report.ratio(&format!("{what} with {many} matches stored, against {few}"), "ms", large, small, "1.5");
    }
}

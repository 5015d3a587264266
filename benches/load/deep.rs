//! The searches of the Deep: a hard bot's move, dealing a riddle, and a review.

use std::time::Instant;

use crate::Scale;
use crate::client::Client;
use crate::process::{Server, scratch};
use crate::report::{Report, ms, percentile};

/// The bounds of the buckets of `bot_seconds`, as the server prints them.
const BUCKETS: [&str; 5] = ["0.0016", "0.0032", "0.0064", "0.0128", "0.0256"];

pub async fn cost(scale: Scale, report: &mut Report) {
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let mut reviews = Vec::new();
    for id in 0..scale.samples.div_ceil(10) {
        let run = Client::connect(&arcade, id, false, "play deep --bot hard --json").await.play_out().await;
        reviews.push(time_to_answer(&arcade, id, &format!("review {run} --json"), "\"graph\"").await);
    }
    let moves = arcade.metric("bot_seconds_count");
    report.figure("A hard bot's move, mean", "ms", arcade.metric("bot_seconds_sum") / moves * 1000.0, "");
    let holds_all = |bound: &&str| arcade.metric(&format!("bot_seconds_bucket{{le=\"{bound}\"}}")) == moves;
    let bound = BUCKETS.into_iter().find(holds_all).map_or(f64::INFINITY, |bound| bound.parse().unwrap());
    report.figure("A hard bot's slowest move is under", "ms", bound * 1000.0, "20 ms");
    report.figure("A descent's review, slowest", "ms", percentile(reviews, 100), "300 ms");

    let database = rusqlite::Connection::open(data.path().join("arcade.db")).unwrap();
    let mut deals = Vec::new();
    for day in 0..scale.samples.min(365) {
        let sql = "INSERT OR REPLACE INTO ladders SELECT id, 'deep', 'riddle', ? FROM players";
        database.execute(sql, [day as i64 % 7]).unwrap();
        deals.push(time_to_answer(&arcade, 0, "play deep riddle --solo --json", "\"par\"").await);
    }
    report.figure("Dealing a riddle, p50", "ms", percentile(deals.clone(), 50), "");
    report.figure("Dealing a riddle, slowest", "ms", percentile(deals, 100), "100 ms");
}

/// With the login.
async fn time_to_answer(arcade: &Server, id: usize, command: &str, sign: &str) -> f64 {
    let started = Instant::now();
    Client::connect(arcade, id, false, command).await.until_it_prints(sign).await;
    ms(started.elapsed())
}

//! A killed process, and a store that fails.

use std::collections::HashMap;

use futures_util::future::join_all;
use nix::sys::signal::Signal;
use rand::{RngExt, SeedableRng};

use crate::support::{Arcade, Line, duel, eventually, finish, play_out};

/// What clients saw of each match: its furthest move, and its digest if it ended.
type Seen = HashMap<String, (u64, Option<String>)>;

/// Plays match after match until the server dies.
async fn play_until_killed(arcade: &Arcade, user: String) -> Seen {
    let mut seen = Seen::new();
    let Ok(connection) = arcade.try_connect(&user).await else { return seen };
    let mut line = Line::new(connection.open(None, "--json").await);
    line.say("resume").await;
    while let Some(event) = line.try_next().await {
        let id = event["match"].as_str().unwrap_or_default().to_owned();
        match event["event"].as_str().unwrap() {
            "state" => {
                seen.entry(id).or_default().0 = line.seq();
                line.make_a_move().await;
            }
            "end" | "error" => {
                seen.entry(id).and_modify(|seen| seen.1 = event["digest"].as_str().map(Into::into));
                line.say("play boat-race").await;
            }
            _ => {}
        }
    }
    seen
}

async fn kill_again_and_again(rounds: usize, matches: u32) {
    let mut arcade = Arcade::start("");
    let mut chance = rand::rngs::ChaCha8Rng::seed_from_u64(9);
    let mut moves_seen = 0;
    for _ in 0..rounds {
        let players = join_all((0..matches * 2).map(|number| play_until_killed(&arcade, format!("user{number}"))));
        let moves = f64::from(chance.random_range(matches..matches * 60));
        let killer = async {
            arcade.until_metric("sessions", matches * 2).await;
            eventually("enough moves are made", async || arcade.metric("moves_total") >= moves).await;
            arcade.signal(Signal::SIGKILL);
        };
        let (seen, ()) = tokio::join!(players, killer);
        arcade.restart(Signal::SIGKILL).await;
        let database = arcade.database();
        for (id, (seq, digest)) in seen.into_iter().flatten() {
            let sql = "SELECT (SELECT count(*) FROM entries WHERE match_id = id), \
                       lower(hex(digest)) FROM matches WHERE code = ?";
            let (stored, stored_digest): (u32, String) = database.query_row(sql, [&id], |row| row.try_into()).unwrap();
            assert!(u64::from(stored) >= seq && digest.is_none_or(|digest| digest == stored_digest), "match {id}");
            moves_seen += seq;
        }
        assert_eq!(arcade.query::<String>("PRAGMA integrity_check"), "ok");
        assert_eq!(
            arcade.query::<String>("SELECT json_group_array(match_id ORDER BY match_id) FROM scores"),
            arcade.query::<String>(
                "SELECT json_group_array(id ORDER BY id) FROM matches WHERE result ->> 'reason' = 'finished'"
            ),
        );
        let best = "SELECT coalesce(group_concat(line, ''), '') FROM (SELECT name || ' ' || score || char(10) AS line
                    FROM scores JOIN players ON players.id = player_id ORDER BY score, scores.id LIMIT 5)";
        assert_eq!(arcade.top_score(), arcade.query::<String>(best));
    }
    println!("{rounds} kills, {moves_seen} moves seen, {} results", arcade.query::<u32>("SELECT count(*) FROM scores"));
    assert!(moves_seen > 0);
}

#[tokio::test]
async fn no_move_that_was_seen_is_lost_to_a_kill() {
    kill_again_and_again(4, 10).await;
}

#[tokio::test]
#[ignore = "takes minutes"]
async fn a_hundred_kills_with_fifty_matches() {
    kill_again_and_again(100, 50).await;
}

#[tokio::test]
async fn a_failing_database_refuses_the_move_and_play_goes_on_when_it_clears() {
    let arcade = Arcade::start("");
    let mut pair = duel(&arcade, ["ann", "bo"], "boat-race").await;
    play_out(&mut pair, 2).await;
    // FAIL ends only the statement. ROLLBACK ends the whole transaction, as a full disk does.
    for kind in ["FAIL", "ROLLBACK"] {
        let fault = |table| {
            format!("CREATE TRIGGER {table}_fault BEFORE INSERT ON {table} BEGIN SELECT RAISE({kind}, 'disk'); END;")
        };
        arcade.database().execute_batch(&(fault("entries") + &fault("heartbeat"))).unwrap();
        pair[0].say("roll\nboard").await;
        assert_eq!(pair[0].refused().await, "store_failed");
        assert_eq!(pair[0].until("state").await["seq"], 2);
        assert!(arcade.http("/healthz").starts_with("HTTP/1.1 503"));
        arcade.database().execute_batch("DROP TRIGGER entries_fault; DROP TRIGGER heartbeat_fault").unwrap();
        assert!(arcade.http("/healthz").starts_with("HTTP/1.1 200"));
    }
    play_out(&mut pair, 1).await;
    assert_eq!(pair[1].seq(), 3);
    assert_eq!(finish(&mut pair).await["reason"], "finished");
}

#[tokio::test]
async fn a_score_is_kept_when_its_file_cannot_be_written_and_the_file_catches_up() {
    let arcade = Arcade::start("");
    std::fs::create_dir(arcade.path("TopScore.txt.new")).unwrap();
    arcade.score("ann").await;
    assert!(arcade.admin("leaderboard show").ok().contains("ann") && arcade.top_score().is_empty());
    std::fs::remove_dir(arcade.path("TopScore.txt.new")).unwrap();
    eventually("the file catches up", async || arcade.top_score().starts_with("ann ")).await;
}

//! A process that is killed again and again, with duels, dares and a tournament in play.

use std::collections::HashMap;

use futures_util::future::join_all;
use nix::sys::signal::Signal;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::support::{Arcade, Line, eventually};
use crate::tournaments;

/// What one client was shown.
#[derive(Default)]
struct Seen {
    /// Each match's furthest move.
    moves: HashMap<String, u64>,
    ends: Vec<Value>,
    standings: Value,
}

/// Plays match after match until the server dies.
async fn play_until_killed(arcade: &Arcade, user: String, command: &str) -> Seen {
    let mut seen = Seen::default();
    let Ok(connection) = arcade.try_connect(&user).await else { return seen };
    let mut line = Line::new(connection.open(None, "--json").await);
    // Entering a tournament goes back to its match, and on to the next, by itself.
    let is_entrant = command.starts_with("enter");
    line.say(if is_entrant { command } else { "resume" }).await;
    while let Some(event) = line.try_next().await {
        let kind = event["event"].as_str().unwrap().to_owned();
        match kind.as_str() {
            "state" => {
                seen.moves.insert(line.id().into(), line.seq());
                line.make_a_move().await;
            }
            "end" => seen.ends.push(event),
            "standings" => seen.standings = event,
            _ => {}
        }
        if !is_entrant && ["end", "error"].contains(&kind.as_str()) {
            line.say(command).await;
        }
    }
    seen
}

fn check_nothing_seen_is_lost(arcade: &Arcade, seen: &Seen, standings: &Value) {
    let database = arcade.database();
    for (id, &seq) in &seen.moves {
        let sql = "SELECT count(*) FROM entries WHERE match_id = (SELECT id FROM matches WHERE code = ?)";
        assert!(database.query_row(sql, [id], |row| row.get::<_, u32>(0)).unwrap() >= seq as u32, "match {id}");
    }
    for end in &seen.ends {
        let sql =
            "SELECT lower(hex(digest)), (SELECT verdict FROM seats WHERE match_id = id) FROM matches WHERE code = ?";
        let (digest, verdict): (String, Option<String>) =
            database.query_row(sql, [end["match"].as_str()], |row| row.try_into()).unwrap();
        assert_eq!(end["digest"], digest, "{end}");
        if end["dare"]["rival"].is_string() {
            assert_eq!(end["dare"]["status"].as_str(), verdict.as_deref(), "{end}");
        }
    }
    for then in seen.standings["entries"].as_array().into_iter().flatten() {
        let now = standings["entries"].as_array().unwrap().iter().find(|now| now["name"] == then["name"]).unwrap();
        assert!(now["points"].as_u64() >= then["points"].as_u64(), "{then} is now {now}");
    }
}

fn check_each_result_counts_once(arcade: &Arcade, standings: &Value) {
    assert_eq!(arcade.query::<String>("PRAGMA integrity_check"), "ok");
    assert_eq!(
        arcade.query::<String>("SELECT json_group_array(match_id ORDER BY match_id) FROM scores"),
        arcade.query::<String>(
            "SELECT json_group_array(id ORDER BY id) FROM matches WHERE format = 'duel' AND result ->> 'reason' = 'finished'"
        ),
    );
    let best = "SELECT coalesce(group_concat(line, ''), '') FROM (SELECT name || ' ' || score || char(10) AS line
                FROM scores JOIN players ON players.id = player_id ORDER BY score, scores.id LIMIT 5)";
    assert_eq!(arcade.top_score(), arcade.query::<String>(best));
    let dares_out_of_step = "SELECT count(*) FROM dares JOIN matches AS first ON first.id = first_run
        LEFT JOIN matches AS second ON second.id = second_run
        WHERE iif(state IN ('won', 'lost', 'drew'), 'settled', state) != CASE
            WHEN first.ended_at IS NULL THEN 'running' WHEN second.id IS NULL THEN 'waiting'
            WHEN second.ended_at IS NULL THEN 'taken' ELSE 'settled' END";
    assert_eq!(arcade.query::<u32>(dares_out_of_step), 0);
    let wins: u64 = standings["entries"].as_array().unwrap().iter().map(|entry| entry["wins"].as_u64().unwrap()).sum();
    let won = "SELECT count(*) FROM matches JOIN seats ON match_id = id WHERE tournament_id AND verdict = 'won'";
    assert_eq!(wins, u64::from(arcade.query::<u32>(won)));
}

/// A third of the players duel, a third leave and answer dares, and a third are entrants.
async fn kill_again_and_again(rounds: usize, players: u32) -> Arcade {
    let mut arcade = Arcade::start("");
    let tournament = tournaments::create(&arcade, "boat-race --for 24h");
    let commands = ["play boat-race", "play boat-race oars --dare", &format!("enter {tournament}")];
    let mut chance = rand::rngs::ChaCha8Rng::seed_from_u64(9);
    for round in 0..rounds {
        let play = |number| play_until_killed(&arcade, format!("user{number}"), commands[number as usize % 3]);
        let moves = f64::from(chance.random_range(players..players * 30));
        let killer = async {
            arcade.until_metric("sessions", players).await;
            // Entrants are paired only after a beat, which is longer than most rounds.
            if round % 4 == 0 {
                let newest = "SELECT coalesce(max(id), 0) FROM matches WHERE tournament_id IS NOT NULL";
                let before: u32 = arcade.query(newest);
                eventually("entrants are paired", async || arcade.query::<u32>(newest) > before).await;
            }
            let moves = arcade.metric("moves_total") + moves;
            eventually("enough moves are made", async || arcade.metric("moves_total") >= moves).await;
            arcade.signal(Signal::SIGKILL);
        };
        let (seen, ()) = tokio::join!(join_all((0..players).map(play)), killer);
        arcade.restart(Signal::SIGKILL).await;
        let standings = arcade.admin(&format!("tournament show {tournament} --json")).json();
        seen.iter().for_each(|seen| check_nothing_seen_is_lost(&arcade, seen, &standings));
        check_each_result_counts_once(&arcade, &standings);
    }
    assert!(arcade.query::<u32>("SELECT count(*) FROM entries") > 0);
    assert!(!arcade.log().contains("ERROR"), "{}", arcade.log());
    arcade
}

#[tokio::test]
async fn no_move_that_was_seen_is_lost_to_a_kill() {
    kill_again_and_again(4, 24).await;
}

#[tokio::test]
#[ignore = "takes many minutes"]
async fn a_thousand_kills() {
    let arcade = kill_again_and_again(1000, 24).await;
    for (what, rows) in [
        ("moves", "entries"),
        ("duels", "matches WHERE ended_at AND format = 'duel' AND tournament_id IS NULL"),
        ("tournament matches", "matches WHERE ended_at AND tournament_id"),
        ("dares", "dares WHERE second_result IS NOT NULL"),
    ] {
        let count: u32 = arcade.query(&format!("SELECT count(*) FROM {rows}"));
        println!("{count} {what}");
        assert!(count > 0);
    }
}

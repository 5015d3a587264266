//! Leagues, in which everyone plays everyone.

use futures_util::future::join_all;
use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::support::{Arcade, Line, eventually, play_out};
use crate::tournaments::{create, final_standings, points};

/// One that has begun, and its entrants.
pub async fn league<const N: usize>(arcade: &Arcade, flags: &str, users: [&str; N]) -> (String, [Line; N]) {
    let id = create(arcade, &format!("boat-race oars --league --in 1h {flags}"));
    let mut lines = Vec::new();
    for user in users {
        if flags.contains("--programs") {
            arcade.ssh(user, "program --yes").await.ok();
        }
        let mut line = arcade.line(user, &format!("enter {id}")).await;
        line.until("waiting").await;
        lines.push(line);
    }
    arcade.admin("skip-time 1h --wall-only").ok();
    (id, lines.try_into().ok().unwrap())
}

/// Until the session ends, or so many matches have.
pub async fn play(line: &mut Line, mut matches: usize) {
    while matches > 0
        && let Some(event) = line.try_next().await
    {
        match event["event"].as_str().unwrap() {
            "state" => drop(line.make_a_move().await),
            "end" => matches -= 1,
            _ => {}
        }
    }
}

fn matches_of(arcade: &Arcade, id: &str) -> Vec<Value> {
    arcade.admin(&format!("tournament matches {id} --json")).json()["matches"].as_array().unwrap().clone()
}

/// How many matches there were, if no two had the same players in the same seats.
fn count_of_seatings(matches: &[Value]) -> usize {
    let mut seatings: Vec<_> = matches.iter().map(|each| each["players"].to_string()).collect();
    seatings.sort();
    assert!(seatings.windows(2).all(|two| two[0] != two[1]), "{seatings:?}");
    seatings.len()
}

#[tokio::test]
async fn everyone_plays_everyone_from_each_seat_and_a_kill_neither_doubles_nor_loses_a_match() {
    let mut arcade = Arcade::start("--movable-clock");
    let users = ["hal", "kit", "eve"];
    let (id, mut lines) = league(&arcade, "--programs --with-bots", users).await;
    join_all(lines.iter_mut().map(|line| play(line, 2))).await;
    arcade.restart(Signal::SIGKILL).await;
    arcade.admin("skip-time 1h --wall-only").ok();
    let come_back = async |user| play(&mut arcade.line(user, &format!("enter {id}")).await, usize::MAX).await;
    join_all(users.map(come_back)).await;

    let standings = final_standings(&arcade, &id).await;
    let entries = standings["entries"].as_array().unwrap();
    assert_eq!((&standings["format"], entries.len()), (&json!("league"), 6));
    assert!(entries.iter().all(|entry| entry["played"] == 10 && entry["of"] == 10), "{standings}");
    let matches = matches_of(&arcade, &id);
    assert_eq!(count_of_seatings(&matches), 30);
    for entry in entries {
        let has_won = |each: &&Value| each["players"][each["winner"].as_u64().unwrap() as usize] == entry["name"];
        assert_eq!(entry["points"], 2 * matches.iter().filter(has_won).count());
    }
    assert_eq!(arcade.json("ann", "history hal").await["matches"][0]["tournament"], *id);
    let shown = arcade.admin(&format!("tournament show {id}")).ok();
    assert!(shown.contains("Points against each") && shown.contains("hard bot") && shown.contains("luck"), "{shown}");
    assert_eq!(arcade.admin(&format!("tournament matches {id} --csv")).ok().lines().count(), 31);
    assert_eq!(arcade.admin(&format!("tournament show {id} --csv")).ok().lines().count(), 7);
}

#[tokio::test]
async fn whoever_has_crashed_is_passed_over_and_loses_the_rest_after_a_minute() {
    let arcade = Arcade::start("--movable-clock");
    let id = create(&arcade, "boat-race --league --in 1h");
    let mut lines = Vec::new();
    for user in ["ann", "bo", "gone"] {
        lines.push(arcade.line(user, &format!("enter {id}")).await);
        lines.last_mut().unwrap().until("waiting").await;
    }
    drop(lines.pop());
    arcade.until_metric("sessions", 2).await;
    arcade.admin("skip-time 1h --wall-only").ok();
    join_all(lines.iter_mut().map(|line| play(line, 2))).await;
    assert!(arcade.error("late", &format!("enter {id}")).await.contains("no late entries"));
    let show = || arcade.admin(&format!("tournament show {id} --json")).json();
    assert_eq!(show()["status"], "running");
    eventually("the last call is over", async || {
        arcade.admin("skip-time 20s --wall-only").ok();
        show()["status"] == "finished"
    })
    .await;
    let last = &show()["entries"][2];
    assert_eq!([&last["name"], &last["losses"], &last["played"]], [&json!("gone"), &json!(4), &json!(4)]);
    assert_eq!(count_of_seatings(&matches_of(&arcade, &id)), 2);
}

#[tokio::test]
async fn a_program_that_sends_nonsense_has_ten_seconds_and_is_out_after_three_games() {
    let arcade = Arcade::start("--movable-clock");
    let (id, [mut hal, mut junk]) = league(&arcade, "--programs --games 10", ["hal", "junk"]).await;
    let stall = async {
        for game in 1..=3 {
            while junk.until("state").await["moves"] == json!([]) {}
            assert!(junk.state["clock_ms"].as_u64().unwrap() <= 10_000);
            junk.say("nonsense").await;
            assert_eq!(junk.refused().await, "bad_move");
            arcade.skip("10s");
            assert_eq!(junk.until("end").await["reason"], "timeout");
            if game < 3 {
                junk.until("paused").await;
                junk.say("enter").await;
            }
        }
    };
    tokio::join!(play(&mut hal, 3), stall);
    assert_eq!(points(&final_standings(&arcade, &id).await), json!([["hal", 20], ["junk", 0]]));
    assert_eq!(matches_of(&arcade, &id).len(), 3);
}

#[tokio::test]
async fn a_removed_entrant_is_told_and_kept_out() {
    let arcade = Arcade::start("--movable-clock");
    let (id, mut pair) = league(&arcade, "--with-bots", ["ann", "pest"]).await;
    for line in &mut pair {
        line.until("state").await;
    }
    play_out(&mut pair, 6).await;
    arcade.admin(&format!("tournament remove {id} nobody")).fails(1, "nobody");
    arcade.admin(&format!("tournament remove {id} pest")).ok();
    assert_eq!(pair[1].refused().await, "kicked");
    play(&mut pair[0], usize::MAX).await;
    let entries = final_standings(&arcade, &id).await["entries"].take();
    assert_eq!(
        Value::from_iter(entries.as_array().unwrap().iter().map(|entry| entry["played"].clone())),
        json!([6, 6, 6, 6])
    );
    arcade.admin(&format!("tournament remove {id} ann")).fails(1, "has ended");

    let arena = create(&arcade, "memory --for 1h");
    let mut pest = arcade.line("pest", &format!("enter {arena}")).await;
    pest.until("waiting").await;
    arcade.admin(&format!("tournament remove {arena} pest")).ok();
    assert_eq!(pest.refused().await, "kicked");
    arcade.line("alias", &format!("enter {arena}")).await.until("waiting").await;
    let code = arcade.json("pest", "link").await["link"].take();
    arcade.ssh("alias", &format!("link {}", code.as_str().unwrap())).await.ok();
    assert!(arcade.error("pest", &format!("enter {arena}")).await.starts_with("forbidden"));
}

#[tokio::test]
async fn a_list_admits_only_those_on_it_and_a_bad_one_makes_nothing() {
    let arcade = Arcade::start("");
    for user in ["ann", "bo"] {
        arcade.ssh(user, &format!("name {user}")).await.ok();
    }
    for (flags, status, cause) in [
        ("--in 5m --only ann,zed", 1, "zed"),
        ("--in 5m --only ann,ANN", 2, "needs 2 to 64 entrants"),
        ("--in 5m --games 1", 2, "--games"),
        ("", 2, "--in or --at"),
    ] {
        arcade.admin(&format!("tournament create memory --league {flags}")).fails(status, cause);
    }
    assert_eq!(arcade.admin("tournament list --json").json()["tournaments"], json!([]));
    let id = create(&arcade, "memory --league --in 5m --only ann,bo");
    assert!(arcade.error("cy", &format!("enter {id}")).await.starts_with("forbidden"));
    arcade.admin("player rename bo bob").ok();
    arcade.line("bo", &format!("enter {id}")).await.until("waiting").await;
}

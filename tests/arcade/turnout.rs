//! What tells a host that the place is alive: its stats, its events and its feed.

use std::process::Stdio;

use nix::sys::signal::Signal;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::support::{Arcade, PATIENCE, WEB, eventually};
use crate::tournaments::create;

pub fn players_new_and_matches(arcade: &Arcade, days: u32) -> Value {
    let stats = arcade.admin(&format!("stats --days {days} --json")).json();
    stats["days"].as_array().unwrap().iter().map(|day| json!([day["players"], day["new"], day["matches"]])).collect()
}

#[tokio::test]
async fn stats_count_the_people_who_moved_each_day_and_those_who_came_back() {
    let arcade = Arcade::at_noon("--time-zone UTC");
    arcade.ssh("hal", "program --yes").await.ok();
    for users in [&["ann", "ann", "bo", "cy", "di", "hal"][..], &["ann", "guest"], &[], &["bo", "ed"]] {
        arcade.skip_to_noon(1);
        for user in users {
            arcade.clear_memory(user, "play memory 4 --solo", 0).await;
        }
    }
    drop(arcade.seated("idle", "play memory 4 --solo").await);
    let stats = arcade.admin("stats --days 4 --json").json();
    assert_eq!(players_new_and_matches(&arcade, 4), json!([[4, 4, 5], [2, 1, 2], [0, 0, 0], [2, 1, 2]]));
    assert_eq!(stats["returned"], json!({"of": 4, "next_day": 0.25, "in_a_week": 0.5}));
    assert_eq!(stats["games"][1], json!({"game": "memory", "players": 6, "matches": 9}));
    assert_eq!(players_new_and_matches(&arcade, 1), json!([[2, 1, 2]]));
    assert!(arcade.admin("stats").ok().contains("25% played the next day"));
    arcade.admin("stats --days 0").fails(2, "--days");
}

#[tokio::test]
async fn stats_count_each_day_of_a_long_match_and_a_newcomer_once_whatever_is_pruned() {
    let arcade = Arcade::at_noon("--time-zone UTC");
    arcade.clear_memory("ann", "play memory 4 --solo", 1).await;
    arcade.skip("2h");
    arcade.clear_memory("ann", "play memory 4 --solo", 0).await;
    arcade.admin("prune --older-than 1h --keep-top 1 --yes").ok();
    assert_eq!(players_new_and_matches(&arcade, 1), json!([[1, 1, 1]]));
    for command in ["play boat-race oars --solo", "resume", "resume"] {
        arcade.skip_to_noon(1);
        let mut bo = arcade.seated("bo", command).await;
        bo.make_a_move().await;
        bo.until("state").await;
    }
    assert_eq!(players_new_and_matches(&arcade, 3), json!([[1, 1, 1], [1, 0, 0], [1, 0, 0]]));
}

#[tokio::test]
async fn events_are_followed_through_a_restart_each_once() {
    let mut arcade = Arcade::start("");
    arcade.score("ann").await;
    let mut command = tokio::process::Command::from(arcade.command("events --follow"));
    let mut follower = command.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    let mut lines = BufReader::new(follower.stdout.take().unwrap()).lines();
    let mut next_kind = async || {
        let line = tokio::time::timeout(PATIENCE, lines.next_line()).await.unwrap().unwrap().unwrap();
        serde_json::from_str::<Value>(&line).unwrap()["kind"].take()
    };
    assert_eq!(next_kind().await, "top_score");
    arcade.restart(Signal::SIGKILL).await;
    create(&arcade, "memory --for 1h");
    assert_eq!(next_kind().await, "tournament_scheduled");
    arcade.ssh("bo", "report ann rude").await.ok();
    assert_eq!(next_kind().await, "reported");
}

#[tokio::test]
async fn the_feed_has_the_public_events_as_text_and_nobody_who_is_banned() {
    let arcade = Arcade::at_noon(WEB);
    arcade.score("ann").await;
    arcade.clear_memory("bo", "play memory --daily", 0).await;
    arcade.ssh("bo", "report ann rude").await.ok();
    create(&arcade, "memory --for 1h --title <b>&Cup");
    arcade.skip_to_noon(1);
    let feed = async || arcade.browser().get("/feed.atom").await;
    for text in ["&lt;b&gt;&amp;Cup has ended", "bo won with", "ann has the top score"] {
        eventually(text, async || feed().await.text().contains(text)).await;
    }
    assert!(feed().await.header("content-type").unwrap().starts_with("application/atom+xml"));
    arcade.admin("ban ann").ok();
    let text = feed().await.text();
    assert!(!text.contains("ann ") && !text.contains("report"), "{text}");
}

#[tokio::test]
async fn an_event_after_a_restore_comes_after_those_that_were_lost() {
    let mut arcade = Arcade::start("--movable-clock");
    arcade.admin("backup saved.tar").ok();
    create(&arcade, "memory --for 1h");
    let lost = arcade.admin("events").json()["id"].take();
    arcade.stop(Signal::SIGTERM).await;
    arcade.admin("restore saved.tar --yes").ok();
    arcade.boot();
    arcade.skip("1s");
    create(&arcade, "memory --for 1h");
    assert_eq!(arcade.admin(&format!("events --after {lost}")).json()["kind"], "tournament_scheduled");
}

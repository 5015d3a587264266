//! Tournaments that come round again, at the host's time of day.

use jiff::Timestamp;
use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::support::{Arcade, eventually};
use crate::tournaments::create;

const IN_BERLIN: &str = "--movable-clock --time-zone Europe/Berlin";

fn skip_to(arcade: &Arcade, time: &str) {
    let seconds = time.parse::<Timestamp>().unwrap().as_second() - arcade.now().as_second();
    arcade.admin(&format!("skip-time {seconds}s --wall-only")).ok();
}

fn listed(arcade: &Arcade) -> Vec<Value> {
    arcade.admin("tournament list --json").json()["tournaments"].as_array().unwrap().clone()
}

/// Returns all that are listed, once the first starts then.
async fn until_next_is(arcade: &Arcade, start: &str) -> Vec<Value> {
    eventually(start, async || listed(arcade)[0]["starts"] == start).await;
    listed(arcade)
}

#[tokio::test]
async fn a_weekly_series_keeps_its_hour_through_summer_time_and_a_kill() {
    let mut arcade = Arcade::start(IN_BERLIN);
    // Summer time begins on 25 March in that year.
    skip_to(&arcade, "2091-03-01T12:00:00Z");
    let id = create(&arcade, "boat-race --for 20m --at 2091-03-16T15:00 --every 7d --title Cup");
    assert!(arcade.ssh("ann", "tournaments").await.ok().contains("at 2091-03-16 15:00 CET, every week"));
    arcade.line("ann", &format!("enter {id}")).await.until("waiting").await;
    skip_to(&arcade, "2091-03-16T14:21:00Z");
    let all = until_next_is(&arcade, "2091-03-23T14:00:00Z").await;
    assert_eq!((all.len(), &all[0]["every"], &all[1]["status"]), (2, &json!("7d"), &json!("finished")));

    arcade.restart(Signal::SIGKILL).await;
    assert_eq!(listed(&arcade)[0], all[0]);
    // Nobody enters the next, and three more go by unseen.
    skip_to(&arcade, "2091-03-23T14:21:00Z");
    assert_eq!(until_next_is(&arcade, "2091-03-30T13:00:00Z").await.len(), 2);
    skip_to(&arcade, "2091-04-21T12:00:00Z");
    assert_eq!(until_next_is(&arcade, "2091-04-27T13:00:00Z").await.len(), 2);
    let events = arcade.admin("events").ok();
    let scheduled: Vec<_> = events.lines().filter(|line| line.contains("tournament_scheduled")).collect();
    assert!(scheduled.len() == 2 && scheduled[1].contains("2091-04-27 15:00 CEST"), "{events}");

    let next = listed(&arcade)[0]["tournament"].as_str().unwrap().to_owned();
    assert!(arcade.admin(&format!("tournament cancel {next}")).ok().contains("2091-05-04 15:00 CEST"));
    arcade.admin(&format!("tournament cancel {id} --series")).ok();
    assert!(listed(&arcade).iter().all(|each| each["status"] != "scheduled"));
}

#[tokio::test]
async fn a_time_that_is_past_skipped_or_repeated_makes_nothing() {
    let arcade = Arcade::start(IN_BERLIN);
    skip_to(&arcade, "2091-03-01T12:00:00Z");
    for (flags, cause) in [
        ("--at 2091-03-01T12:30", "in the past"),
        ("--at 2091-03-25T02:30", "never comes"),
        ("--at 2091-10-28T02:30", "comes twice"),
        ("--at Friday", "not a time"),
        ("--every 1h", "end before the next"),
    ] {
        arcade.admin(&format!("tournament create memory --for 2h {flags}")).fails(2, cause);
    }
    assert!(listed(&arcade).is_empty());
    let elsewhere = Arcade::new("");
    elsewhere.write("arcade.toml", "time_zone = 'Europe/Atlantis'");
    elsewhere.admin("config --check").fails(1, "Europe/Atlantis");
}

#[tokio::test]
async fn a_series_keeps_its_list_and_ends_when_its_game_is_taken_off() {
    let arcade = Arcade::start("");
    for user in ["ann", "bo"] {
        arcade.ssh(user, &format!("name {user}")).await.ok();
    }
    let id = create(&arcade, "memory --for 1h --in 1h --every 1d --only ann,bo --title {time}");
    arcade.line("bo", &format!("enter {id}")).await.until("waiting").await;
    arcade.admin(&format!("tournament remove {id} bo")).ok();
    arcade.admin(&format!("tournament cancel {id}")).ok();
    let next = listed(&arcade)[0]["tournament"].as_str().unwrap().to_owned();
    arcade.line("bo", &format!("enter {next}")).await.until("waiting").await;
    assert!(arcade.error("cy", &format!("enter {next}")).await.starts_with("forbidden"));
    assert!(arcade.admin("events").json()["text"].as_str().unwrap().starts_with("{time} starts at 2"));
    arcade.write("arcade.toml", "games = 'dungeon'");
    arcade.admin("reload").ok();
    assert!(arcade.admin(&format!("tournament cancel {next}")).ok().contains("Its series has ended"));
}

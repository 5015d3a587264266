//! What a release stored opens, whole, in every later one. Each folder in tests/released is one release's data.

use std::path::{Path, PathBuf};

use futures_util::future::join_all;
use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::deep::solve;
use crate::leagues::{league, play};
use crate::parties::{Party, until_status};
use crate::support::{Arcade, command, duel, finish, key_of, play_out, run};
use crate::tournaments::{create, meet};
use crate::turnout::players_new_and_matches;

fn releases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")
}

/// Started on a copy of a release's data directory, once `sql` has been run on it.
pub fn revive(release: &str, flags: &str, sql: &str) -> Arcade {
    let mut arcade = Arcade::new(flags);
    for file in std::fs::read_dir(releases().join(release).join("data")).unwrap().map(Result::unwrap) {
        arcade.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    arcade.database().execute_batch(sql).unwrap();
    arcade.boot();
    arcade
}

/// Sets the date ahead to the day on which a release was recorded, and lets no match's clock run meanwhile.
fn set_date(arcade: &Arcade, date: &str) {
    let wait = date.trim().parse::<jiff::Timestamp>().unwrap().duration_since(jiff::Timestamp::now());
    arcade.admin(&format!("skip-time {}s --wall-only", wait.as_secs())).ok();
}

/// Fields may be added, but none may change or go. A sentence may be reworded.
fn includes(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            let is_kept = |key: &str, now: &Value, then: &Value| match (key, now, then) {
                ("text", ..) => true,
                // A new game's comes after the others.
                ("dailies", Value::Array(now), Value::Array(old)) => {
                    includes(&now.iter().take(old.len()).cloned().collect(), then)
                }
                _ => includes(now, then),
            };
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| is_kept(key, now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| includes(now, then))
        }
        _ => now == then,
    }
}

#[tokio::test]
async fn every_released_data_directory_opens_replays_and_resumes() {
    for release in std::fs::read_dir(releases()).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir()) {
        let arcade = revive(release.file_name().to_str().unwrap(), "--movable-clock", "");
        if let Ok(date) = std::fs::read_to_string(release.path().join("date")) {
            set_date(&arcade, &date);
        }
        let read = |name| std::fs::read_to_string(release.path().join(name)).unwrap();
        assert_eq!(
            (arcade.top_score(), arcade.greeted("Host key")),
            (read("data/TopScore.txt"), read("fingerprint").trim())
        );
        let mut resumed = Vec::new();
        for line in read("answers.jsonl").lines() {
            let (user, asked, then): (String, String, Value) = serde_json::from_str(line).unwrap();
            let mut session = arcade.line(&user, &asked).await;
            let now = session.next().await;
            assert!(includes(&now, &then), "{user} {asked}: {now} was {then}");
            if asked.starts_with("record") {
                run(&mut command(["verify", "-"]), &then.to_string()).ok();
            } else if asked.starts_with("resume") {
                resumed.push(session);
            }
        }
        assert!(resumed.len() >= 3);
        for end in join_all(resumed.iter_mut().map(|session| session.finish())).await {
            assert_eq!(end["reason"], "finished");
        }
    }
}

#[tokio::test]
async fn stats_count_what_was_played_before_the_upgrade() {
    let arcade = revive("format-5", "--movable-clock --time-zone UTC", "");
    set_date(&arcade, "2200-01-01T13:00:00Z");
    assert_eq!(players_new_and_matches(&arcade, 2), json!([[0, 0, 0], [11, 11, 20]]));
}

/// Who asks, and what.
type Question = (&'static str, String);

/// So far ahead that no dare, daily or tournament has expired when a later release opens it.
const RECORDING_DATE: &str = "2200-01-01T12:00:00Z";

/// Something of every kind that is over, and the questions that show it.
async fn play_a_history(arcade: &Arcade) -> Vec<Question> {
    let mut ends = vec![arcade.score("ann").await, arcade.score("bo").await];
    for game in ["boat-race oars", "memory", "dungeon"] {
        ends.push(finish(&mut duel(arcade, ["ann", "bo"], game).await).await);
    }
    for (user, command) in [("ann", "play memory --solo"), ("ann", "play memory --dare"), ("bo", "play memory --dare")]
    {
        ends.push(arcade.clear_memory(user, command, ends.len() % 3).await);
    }
    arcade.clear_memory("bo", "dare ann memory", 2).await;
    arcade.clear_memory("ann", "play memory --daily", 1).await;

    let tournament = create(arcade, "boat-race --for 1h");
    let mut pair = meet(arcade, &tournament, ["ann", "bo"]).await;
    arcade.admin("skip-time 1h --wall-only").ok();
    ends.push(finish(&mut pair).await);
    while pair[0].until("standings").await["status"] != "finished" {}

    ends.push(solve(arcade, &mut arcade.seated("ann", "play deep riddle --solo").await).await);
    solve(arcade, &mut arcade.seated("ann", "play deep --daily").await).await;
    let (league, mut programs) = league(arcade, "--programs", ["r2", "d2"]).await;
    join_all(programs.iter_mut().map(|line| play(line, usize::MAX))).await;
    create(arcade, "memory --for 20m --in 2d --every 7d --title Weekly");
    arcade.ssh("ann", "report bo He gloats").await.ok();

    let records = ends.iter().map(|end| format!("record {}", end["match"].as_str().unwrap()));
    let boards = ["top", "top memory", "top memory --month --best", "top memory --daily", "ratings memory"];
    let own = ["whoami", "profile", "history", "dares", "dailies", "news"];
    let others = ["tournaments", "profile r2", "admin reports"];
    let standings = [tournament, league].map(|id| format!("standings {id}"));
    let reads = boards.into_iter().chain(own).chain(others).map(String::from).chain(standings);
    records.chain(reads).map(|asked| ("ann", asked)).collect()
}

/// A match of every kind that is under way, until the server restarts, and the ways back to them.
async fn interrupt_matches(arcade: &mut Arcade) -> Vec<Question> {
    let mut questions = Vec::new();
    let mut party = Party::gather(arcade, "memory --bots 1", &["kit"]).await;
    party.start(arcade).await;
    arcade.clear(&mut party.lines[0], 0).await;
    until_status(&mut party.lines[0], "between").await;
    party.start(arcade).await;
    questions.push(("kit", format!("join {}", party.code)));
    let mut seated = Vec::new();
    for (users, game, moves) in
        [(["ann", "bo"], "boat-race oars", 29), (["cy", "di"], "memory", 9), (["ed", "fay"], "dungeon", 10)]
    {
        let mut pair = duel(arcade, users, game).await;
        play_out(&mut pair, moves).await;
        seated.extend(pair);
        questions.extend(users.map(|user| (user, "resume".into())));
    }
    let mut entrants = meet(arcade, &create(arcade, "boat-race --for 1h"), ["gus", "hal"]).await;
    play_out(&mut entrants, 5).await;
    questions.extend(["gus", "hal"].map(|user| (user, "resume".into())));
    for (user, game) in [
        ("ivy", "boat-race oars --dare"),
        ("jo", "dungeon --daily"),
        ("lu", "deep --solo"),
        ("guest", "memory 2 --solo"),
    ] {
        let mut line = arcade.seated(user, &format!("play {game}")).await;
        line.make_a_move().await;
        let state = line.until("state").await;
        questions.push((user, format!("resume {}", state["resume"].as_str().unwrap_or_default())));
    }
    arcade.restart(Signal::SIGTERM).await;
    questions
}

/// Makes tests/released/next, to be renamed after the release. A folder that is released is never made again.
#[tokio::test]
#[ignore = "writes into the source tree"]
async fn record_this_release() {
    let mut arcade = Arcade::new("--movable-clock");
    arcade.write("arcade.toml", "turn_seconds = 0\nmoderator_keys = 'moderators'\n");
    arcade.write("moderators", key_of("ann").public_key().to_openssh().unwrap());
    arcade.boot();
    set_date(&arcade, RECORDING_DATE);
    for user in ["ann", "bo", "cy", "di", "ed", "fay", "gus", "hal", "ivy", "jo"] {
        arcade.ssh(user, &format!("name {user}")).await.ok();
    }
    let mut questions = play_a_history(&arcade).await;
    let date = arcade.admin("skip-time 0s").ok();
    questions.extend(interrupt_matches(&mut arcade).await);
    set_date(&arcade, &date);
    // Asking marks news as read, and that is how it will be found.
    arcade.json("ann", "news").await;
    let mut answers = String::new();
    for (user, asked) in questions {
        answers += &format!("{}\n", serde_json::json!([user, asked, arcade.line(user, &asked).await.next().await]));
    }
    arcade.stop(Signal::SIGTERM).await;
    arcade.database().execute_batch("VACUUM").unwrap();
    let target = releases().join("next");
    std::fs::create_dir_all(target.join("data")).unwrap();
    for name in ["arcade.db", "arcade.toml", "TopScore.txt", "host_ed25519", "moderators"] {
        std::fs::copy(arcade.path(name), target.join("data").join(name)).unwrap();
    }
    for (name, text) in [("fingerprint", arcade.greeted("Host key")), ("date", &date), ("answers.jsonl", &answers)] {
        std::fs::write(target.join(name), text).unwrap();
    }
}

//! What a release stored opens, whole, in every later one. Each folder in tests/released is one release's data.

use std::path::{Path, PathBuf};

use nix::sys::signal::Signal;
use serde_json::Value;

use crate::support::{Arcade, command, duel, finish, play_out, run};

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

/// Fields may be added, but none may change or go.
fn includes(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| includes(now, then)))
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
        let arcade = revive(release.file_name().to_str().unwrap(), "", "");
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
        for end in futures_util::future::join_all(resumed.iter_mut().map(|session| session.finish())).await {
            assert_eq!(end["reason"], "finished");
        }
    }
}

/// Makes tests/released/next, to be renamed after the release. A folder that is released is never made again.
#[tokio::test]
#[ignore = "writes into the source tree"]
async fn record_this_release() {
    let mut arcade = Arcade::new("");
    arcade.write("arcade.toml", "turn_seconds = 0\n");
    arcade.boot();
    for user in ["ann", "bo", "cy", "di", "ed", "fay"] {
        arcade.ssh(user, &format!("name {user}")).await.ok();
    }
    let mut ends = vec![
        arcade.score("ann").await,
        arcade.score("bo").await,
        arcade.seated("ann", "play memory --solo").await.finish().await,
    ];
    let mut questions = Vec::new();
    let mut live = Vec::new();
    for game in ["boat-race oars", "memory", "dungeon"] {
        ends.push(finish(&mut duel(&arcade, ["ann", "bo"], game).await).await);
    }
    for (users, game, moves) in
        [(["ann", "bo"], "boat-race oars", 29), (["cy", "di"], "memory", 9), (["ed", "fay"], "dungeon", 10)]
    {
        let mut pair = duel(&arcade, users, game).await;
        play_out(&mut pair, moves).await;
        live.push(pair);
        questions.extend(users.map(|user| (user, "resume".to_owned())));
    }
    let mut guest = arcade.seated("guest", "play memory 2 --solo").await;
    guest.make_a_move().await;
    questions.push(("guest", format!("resume {}", guest.until("state").await["resume"].as_str().unwrap())));
    arcade.restart(Signal::SIGTERM).await;
    let records = ends.iter().map(|end| format!("record {}", end["match"].as_str().unwrap()));
    let reads = ["whoami", "top", "top memory", "ratings memory", "profile", "history"].map(String::from);
    questions.splice(..0, records.chain(reads).map(|asked| ("ann", asked)));
    let mut answers = String::new();
    for (user, asked) in questions {
        answers += &format!("{}\n", serde_json::json!([user, asked, arcade.line(user, &asked).await.next().await]));
    }
    arcade.stop(Signal::SIGTERM).await;
    // Otherwise the solo match would expire a week from now.
    arcade
        .database()
        .execute_batch("UPDATE matches SET expires_at = 1 << 36 WHERE expires_at AND ended_at IS NULL; VACUUM")
        .unwrap();
    let target = releases().join("next");
    std::fs::create_dir_all(target.join("data")).unwrap();
    for name in ["arcade.db", "arcade.toml", "TopScore.txt", "host_ed25519"] {
        std::fs::copy(arcade.path(name), target.join("data").join(name)).unwrap();
    }
    std::fs::write(target.join("fingerprint"), arcade.greeted("Host key")).unwrap();
    std::fs::write(target.join("answers.jsonl"), answers).unwrap();
}

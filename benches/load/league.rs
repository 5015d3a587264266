//! A league of programs that answer at once, with every setting at its default.

use std::time::Instant;

use serde_json::Value;
use tokio::task::JoinSet;

use crate::Scale;
use crate::client::Client;
use crate::process::{Server, arcade_command, scratch};
use crate::report::Report;

const GAMES: usize = 10;

/// Makes random moves to the end of the league. Returns when its first match began.
async fn play(mut client: Client) -> Instant {
    let mut unread = Vec::new();
    let mut began = None;
    loop {
        let (bytes, arrived) = client.bytes().await;
        unread.extend(bytes);
        let whole = unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let lines: Vec<_> = unread.drain(..whole).collect();
        for line in str::from_utf8(&lines).unwrap().lines() {
            // Parsing standings would hold up the other clients, who share this thread.
            if line.starts_with(r#"{"event":"standings""#) {
                if line.contains(r#""status":"finished""#) {
                    return began.unwrap();
                }
                continue;
            }
            let event: Value = serde_json::from_str(line).unwrap();
            assert!(event["code"].is_null() && event["event"] != "paused", "{event}");
            if let Some(moves) = event["moves"].as_array().filter(|moves| !moves.is_empty()) {
                began.get_or_insert(arrived);
                client.press(&format!("{}\n", moves[rand::random_range(..moves.len())].as_str().unwrap())).await;
            }
        }
    }
}

pub async fn of_programs(scale: Scale, report: &mut Report) {
    let data = scratch();
    let arcade = Server::as_shipped(data.path());
    let ask = |line: &str| {
        serde_json::from_slice::<Value>(&arcade_command(data.path(), line).output().unwrap().stdout).unwrap()
    };
    for id in 0..scale.programs {
        Client::connect(&arcade, id, false, "program --yes").await.output().await;
    }
    let created = ask(&format!("tournament create boat-race oars --league --programs --games {GAMES} --in 3s --json"));
    let league = created["tournament"].as_str().unwrap();
    let mut programs = JoinSet::new();
    for id in 0..scale.programs {
        programs.spawn(play(Client::connect(&arcade, id, false, &format!("enter {league} --json")).await));
    }
    let took = programs.join_all().await.into_iter().min().unwrap().elapsed();
    let played = ask(&format!("tournament matches {league} --json"));
    let matches = played["matches"].as_array().unwrap().iter().filter(|each| each["reason"] == "finished").count();
    assert_eq!(matches, GAMES * scale.programs * (scale.programs - 1) / 2);
    let name = format!("A league of {} programs, {matches} matches", scale.programs);
    report.figure(&format!("{name}: takes"), "s", took.as_secs_f64(), "180 s");
    report.figure(&format!("{name}: the server's CPU"), "s", arcade.cpu().as_secs_f64(), "");
}

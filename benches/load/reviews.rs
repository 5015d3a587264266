//! What a review costs, and whether one holds up a move.

use serde_json::Value;

use crate::Scale;
use crate::client::Client;
use crate::process::{Server, scratch};
use crate::quiet::{median, race};
use crate::report::{Report, ms};

async fn ask(arcade: &Server, asker: usize, id: &str) {
    let review = Client::connect(arcade, asker, false, &format!("review {id} --json")).await.output().await;
    assert!(review.contains("\"graph\""), "{review}");
}

/// The server's time for each, with the connection that asks.
async fn mean_cpu(arcade: &Server, id: &str, times: usize) -> f64 {
    let before = arcade.cpu();
    for asker in 0..times {
        ask(arcade, 100 + asker, id).await;
    }
    ms(arcade.cpu() - before) / times as f64
}

/// Memory at its largest: every card is shown once, and then one miss is made over and over.
async fn long_match(arcade: &Server, moves: usize) -> String {
    let mut player = Client::connect(arcade, 1, false, "play memory 10 --solo --json").await;
    let read = async |player: &mut Client| -> Value {
        let mut line = Vec::new();
        while !line.ends_with(b"\n") {
            line.extend(player.bytes().await.0);
        }
        serde_json::Deserializer::from_slice(&line).into_iter().next().unwrap().unwrap()
    };
    let mut state = read(&mut player).await;
    let id = state["match"].as_str().unwrap().to_owned();
    let mut shown: Vec<(String, Value)> = Vec::new();
    for made in 0..moves {
        let legal: Vec<_> = state["moves"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        let new = legal.iter().find(|&&text| shown.iter().all(|(seen, _)| seen != text)).copied();
        let misses = |(text, face): &&(String, Value)| {
            legal.contains(&text.as_str()) && (made % 2 == 0 || *face != state["view"]["last"]["face"])
        };
        let text = new.or(shown.iter().find(misses).map(|(text, _)| text.as_str())).unwrap().to_owned();
        let is_new = new.is_some();
        player.press(&format!("{text}\n")).await;
        state = read(&mut player).await;
        shown.extend(is_new.then(|| (text, state["view"]["last"]["face"].clone())));
    }
    player.press("resign\n").await;
    player.output().await;
    id
}

pub async fn cost(scale: Scale, report: &mut Report) {
    let data = scratch();
    let arcade = Server::arcade(data.path(), "");
    let times = scale.samples.div_ceil(20);
    for game in ["boat-race oars", "memory 6", "dungeon"] {
        let id = Client::connect(&arcade, 0, false, &format!("play {game} --bot hard --json")).await.play_out().await;
        report.figure(&format!("CPU for a review of {game}"), "ms", mean_cpu(&arcade, &id, times).await, "100 ms");
    }
    let id = long_match(&arcade, scale.longest_match).await;
    let name = format!("CPU for a review of {} moves of memory 10", scale.longest_match);
    report.figure(&name, "ms", mean_cpu(&arcade, &id, times.div_ceil(4)).await, "2000 ms");

    let mut race = race(&arcade, 2).await;
    let quiet = median(scale.samples, async |_| race.play().await).await;
    let reviewing = async {
        for asker in 200.. {
            ask(&arcade, asker, &id).await;
        }
    };
    let busy = tokio::select! {
        busy = median(scale.samples, async |_| race.play().await) => busy,
        () = reviewing => unreachable!("it asks for ever"),
    };
    report.ratio("Move to the opponent's frame during those reviews, p50, against none", "ms", busy, quiet, "");
}

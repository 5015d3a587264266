//! Keeping the database bounded, and taking things out of it.

use serde_json::{Value, json};

use crate::support::Arcade;

const SOLO: &str = "play memory 4 --solo";

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[tokio::test]
async fn keep_top_takes_old_scores_but_no_ones_best_and_later_ranks_stay_right() {
    let arcade = Arcade::at_noon("");
    for (user, misses) in [("ann", 0), ("ann", 1), ("ann", 2), ("bo", 2), ("bo", 2), ("bo", 3)] {
        arcade.clear_memory(user, SOLO, misses).await;
    }
    let mut guest = arcade.seated("guest", SOLO).await;
    guest.say("resign").await;
    guest.until("end").await;
    guest.status().await;
    arcade.until_metric("sessions", 0).await;
    arcade.admin("skip-time 2d --wall-only").ok();
    arcade.clear_memory("ann", SOLO, 3).await;
    let preview = arcade.admin("prune --older-than 1d --keep-top 2 --dry-run").ok();
    assert!(preview.contains("4 finished matches, with their replays, and 3 scores"), "{preview}");
    let pruned = arcade.admin("prune --older-than 1d --keep-top 2 --yes").ok();
    assert_eq!(pruned, "Pruned 4 matches, and 3 scores, 1 guest with nothing left.\n");
    arcade.clear_memory("cy", SOLO, 2).await;
    let top = arcade.json("ann", "top memory 4").await;
    assert_eq!(column(&top["entries"], "name"), json!(["ann", "ann", "bo", "cy", "ann"]));
    for (user, rank) in [("bo", 3), ("cy", 4)] {
        assert_eq!(arcade.json(user, "profile").await["bests"][0]["rank"], rank);
    }
}

#[tokio::test]
async fn a_tournament_is_pruned_whole_or_not_at_all() {
    let arcade = Arcade::start("--movable-clock");
    let id =
        arcade.admin("tournament create memory --for 24h --json").json()["tournament"].as_str().unwrap().to_owned();
    let waiting = arcade.line("ann", &format!("enter {id}")).await;
    let bo = arcade.seated("bo", &format!("enter {id}")).await;
    bo.say("resign").await;
    bo.say("quit").await;
    bo.status().await;
    drop(waiting);
    arcade.admin("skip-time 12h --wall-only").ok();
    assert!(arcade.admin("prune --older-than 1h --yes").ok().contains("nothing to prune"));
    arcade.admin(&format!("tournament cancel {id}")).ok();
    arcade.admin("skip-time 2h --wall-only").ok();
    assert!(arcade.admin("prune --older-than 1h --yes").ok().contains("1 tournament"));
    assert!(arcade.error("ann", &format!("standings {id}")).await.starts_with("unknown_tournament"));
}

#[tokio::test]
async fn history_can_be_paged() {
    let arcade = Arcade::start("");
    for misses in 0..3 {
        arcade.clear_memory("ann", SOLO, misses).await;
    }
    let page = async |words| column(&arcade.json("ann", words).await["matches"], "turns");
    assert_eq!(page("history --limit 2").await, json!([[10], [9]]));
    assert_eq!(page("history --limit 2 --skip 2").await, json!([[8]]));
}

#[tokio::test]
async fn a_backup_on_standard_output_restores() {
    let arcade = Arcade::start("");
    arcade.score("ann").await;
    let output = arcade.command("backup -").output().unwrap();
    assert!(output.status.success());
    let mut copy = Arcade::new("");
    std::fs::write(copy.home.path().join("piped.tar"), output.stdout).unwrap();
    copy.admin("restore piped.tar --yes").ok();
    copy.boot();
    assert_eq!(copy.top_score(), arcade.top_score());
}

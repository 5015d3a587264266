//! Keeping the database bounded, and taking things out of it.

use serde_json::{Value, json};

use crate::dares::give_up;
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
    assert!(pruned.starts_with("Pruned 4 matches, and 3 scores, 1 guest with nothing left.\n"), "{pruned}");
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
async fn a_bare_m_is_refused_and_the_cut_off_is_always_a_date() {
    let arcade = Arcade::at_noon("");
    give_up(&arcade, "ann", SOLO, 1).await;
    arcade.admin("prune --older-than 6m --yes").fails(2, "minutes or months");
    arcade.admin("prune --older-than 1h6m --yes").fails(2, "minutes or months");
    let today = arcade.json("ann", "dailies").await["day"].as_str().unwrap().to_owned();
    for words in ["6min --yes", "0s --dry-run", "0s --yes"] {
        assert!(arcade.admin(&format!("prune --older-than {words}")).ok().contains(&today), "{words}");
    }
}

#[tokio::test]
async fn pruning_keeps_records_and_ratings_and_takes_a_dare_whole_with_its_deal() {
    let arcade = Arcade::at_noon("");
    arcade.clear_memory("ann", "play memory --dare", 0).await;
    arcade.skip("2h");
    arcade.clear_memory("bo", "play memory --dare", 1).await;
    assert!(arcade.admin("prune --older-than 1h --yes").ok().contains("nothing to prune"), "only one run is old");
    let players = arcade.admin("player list --json").json();
    assert!(arcade.admin("prune --older-than 0s --yes").ok().contains("Pruned 2 matches"));
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM deals"), 0);
    assert_eq!(arcade.admin("player list --json").json(), players);
    let profile = arcade.json("ann", "profile").await;
    assert_eq!([&profile["wins"], &profile["ratings"][0]["rating"]], [1, 1662]);
    let code = arcade.json("cy", "link").await["link"].as_str().unwrap().to_owned();
    assert!(arcade.error("ann", &format!("link {code}")).await.starts_with("key_has_matches"));
}

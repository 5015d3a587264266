//! Feats, medals, and the cabinet that holds them.

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::compatibility::revive;
use crate::deep::solve;
use crate::support::{Arcade, WEB, eventually};

const SOLO: &str = "play memory 4 --solo";

async fn earned(arcade: &Arcade, name: &str) -> Vec<Value> {
    let feats = arcade.json("kit", &format!("feats {name}")).await["feats"].as_array().unwrap().clone();
    feats.into_iter().filter(|feat| !feat["earned"].is_null()).collect()
}

async fn ids(arcade: &Arcade, name: &str) -> Value {
    earned(arcade, name).await.iter().map(|feat| feat["id"].clone()).collect()
}

pub async fn until_judged(arcade: &Arcade) {
    eventually("all is judged", async || arcade.query::<u32>("SELECT count(*) FROM unjudged_matches") == 0).await;
}

#[tokio::test]
async fn a_feat_is_earned_once_and_only_by_a_keys_ranked_play() {
    let arcade = Arcade::start("");
    let all = arcade.json("ann", "feats").await["feats"].as_array().unwrap().clone();
    let unbitten = json!({"id": "unbitten", "game": "dungeon", "title": "Unbitten", "text": "Finish without a bite.",
                          "earned": null, "match": null});
    assert!(all.len() == 26 && all.contains(&unbitten) && all[25]["game"].is_null());

    for (user, command) in [("guest", SOLO), ("ann", &format!("{SOLO} --unranked")), ("ann", "play memory 2 --solo")] {
        assert_eq!(arcade.clear_memory(user, command, 0).await["feats"], json!([]), "{user}: {command}");
    }
    assert_eq!(arcade.clear_memory("ann", SOLO, 2).await["feats"], json!(["on-a-roll"]));
    let end = arcade.clear_memory("ann", SOLO, 0).await;
    assert_eq!(end["feats"], json!(["total-recall"]));
    assert_eq!(arcade.clear_memory("ann", SOLO, 0).await["feats"], json!([]));

    let recall = &earned(&arcade, "ann").await[1];
    assert_eq!(recall["match"], end["match"]);
    recall["earned"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap();
    let replay = arcade.ssh("kit", &format!("replay {} --json", end["match"].as_str().unwrap())).await.ok();
    assert!(replay.lines().last().unwrap().contains(r#""feats":["total-recall"]"#), "{replay}");
    assert!(arcade.ssh("ann", "feats").await.ok().contains("Next within reach: Memory master."));
    arcade.ssh("ann", "feats nobody").await.fails(1, "nobody");
}

/// Takes pairs by looking at the stored cards, and says how it ended. The bot may have had the first turn.
async fn peek_against(arcade: &Arcade, level: &str) -> (bool, Value) {
    let mut ann = arcade.seated("ann", &format!("play memory 4 --bot {level}")).await;
    let cards: String = arcade.query(&format!("SELECT setup ->> 'cards' FROM matches WHERE code = '{}'", ann.id()));
    let face = |flip: &str| {
        let [column, row] = [flip.as_bytes()[5] - b'a', flip.as_bytes()[6] - b'1'];
        cards.as_bytes()[usize::from(4 * row + column)]
    };
    loop {
        // With the cards in the order of their faces, the twin of the one that is up comes next.
        let moves = ann.state["moves"].as_array().unwrap().iter().filter_map(Value::as_str);
        if let Some(flip) = moves.min_by_key(|flip| face(flip)) {
            ann.say(flip).await;
        }
        let event = ann.next().await;
        if event["event"] == "end" {
            return (event["winner"] == ann.state["seat"], event["feats"].clone());
        }
    }
}

#[tokio::test]
async fn only_a_win_against_the_hard_bot_makes_a_master() {
    let arcade = Arcade::start("");
    arcade.ssh_with_input("ann", "play memory 4 --bot hard", "resign\n").await;
    for (level, makes_a_master) in [("normal", false), ("hard", true)] {
        loop {
            let (has_won, feats) = peek_against(&arcade, level).await;
            assert_eq!(feats.as_array().unwrap().contains(&json!("memory-master")), has_won && makes_a_master);
            if has_won {
                break;
            }
        }
    }
}

#[tokio::test]
async fn a_week_of_riddles_is_seven_days_with_no_gap() {
    let arcade = Arcade::at_noon("");
    for day in 0..10 {
        let mut ann = arcade.seated("ann", "play deep --daily").await;
        if day == 2 {
            ann.say("resign").await;
            ann.until("end").await;
        } else {
            let feats = solve(&arcade, &mut ann).await["feats"].clone();
            assert_eq!(feats.as_array().unwrap().contains(&json!("week-of-riddles")), day == 9, "day {day}");
        }
        arcade.skip_to_noon(1);
    }
    arcade.lobby("ann").await.press("p", "Streak 7, best 7").await;
}

#[tokio::test]
async fn a_feat_in_every_game_makes_an_all_rounder() {
    let arcade = Arcade::start("");
    arcade.ssh("ann", "name ann").await.ok();
    let give =
        |feat| arcade.database().execute("INSERT INTO feats SELECT id, ?, 1, 'OLD' FROM players", [feat]).unwrap();
    give("clear-water");
    give("unbitten");
    assert_eq!(arcade.clear_memory("ann", SOLO, 2).await["feats"], json!(["on-a-roll"]));
    give("first-try");
    assert_eq!(arcade.clear_memory("ann", SOLO, 0).await["feats"], json!(["total-recall"]));
    assert_eq!(earned(&arcade, "ann").await.last().unwrap()["id"], "all-rounder");
}

#[tokio::test]
async fn matches_from_before_the_upgrade_earn_their_feats_once_and_are_kept_until_then() {
    let mut arcade = revive("format-5", "", "");
    until_judged(&arcade).await;
    let feats = earned(&arcade, "ann").await;
    let recall = feats.iter().find(|feat| feat["id"] == "on-a-roll").unwrap();
    let history = arcade.json("ann", "history").await["matches"].as_array().unwrap().clone();
    assert!(history.iter().any(|played| (&played["match"], &played["at"]) == (&recall["match"], &recall["earned"])));

    arcade.stop(Signal::SIGTERM).await;
    let sql = "UPDATE matches SET ended_at = 1 WHERE ended_at IS NOT NULL;
               INSERT INTO unjudged_matches SELECT id FROM matches WHERE ended_at IS NOT NULL";
    arcade.database().execute_batch(sql).unwrap();
    let matches = arcade.query::<u32>("SELECT count(*) FROM matches");
    arcade.admin("prune --older-than 1d --yes").ok();
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM matches"), matches);
    arcade.boot();
    until_judged(&arcade).await;
    assert_eq!(earned(&arcade, "ann").await.len(), feats.len());
}

/// Puts a deal with no monsters and a short way out in place of ann's own, so that she and the bots score alike.
async fn walk_out_of_a_dungeon(arcade: &Arcade) -> Value {
    drop(arcade.seated("ann", "play dungeon --solo").await);
    arcade.until_metric("matches", 0).await;
    let mut setup: Value =
        serde_json::from_str(&arcade.query::<String>("SELECT setup FROM matches WHERE ended_at IS NULL")).unwrap();
    for level in setup["levels"].as_array_mut().unwrap() {
        let mut terrain = vec![".".repeat(15); 8];
        terrain.push(".".repeat(14) + "E");
        level["terrain"] = json!(terrain);
        for list in ["monsters", "cases", "arriving_monsters", "arriving_cases"] {
            level[list] = json!([]);
        }
    }
    arcade.database().execute("UPDATE matches SET setup = ? WHERE ended_at IS NULL", [setup.to_string()]).unwrap();
    let mut ann = arcade.seated("ann", "resume").await;
    for step in [vec!["step right"; 14], vec!["step down"; 8]].concat().repeat(3) {
        ann.say(step).await;
        ann.until("state").await;
    }
    ann.until("end").await
}

#[tokio::test]
async fn a_medal_is_counted_once_and_a_cabinet_outlasts_every_chore_but_an_erasure() {
    let mut arcade = Arcade::at_noon(WEB);
    let feats = json!(["clean-sweep", "no-arrow", "unbitten", "swift"]);
    assert_eq!(walk_out_of_a_dungeon(&arcade).await["feats"], feats);
    arcade.restart(Signal::SIGKILL).await;
    until_judged(&arcade).await;

    arcade.ssh("ann", "name Zoë").await.ok();
    arcade.admin("leaderboard reset --yes").ok();
    arcade.skip_to_noon(3);
    arcade.admin("prune --older-than 1d --keep-top 1 --yes").ok();
    assert_eq!(ids(&arcade, "Zoë").await, feats);
    assert_eq!(arcade.json("kit", "profile Zoë").await["medals"], json!({"gold": 1, "silver": 0, "bronze": 0}));
    let mut browser = arcade.browser();
    browser.get("/players/Zo%C3%AB").await.says(200, "4 of 26 feats").says(200, "1 gold");
    browser.get("/players/ann").await.says(404, "ann");
    assert!(!browser.get("/players/%3Cscript%3E%FF").await.text().contains("<script>"));

    let code = arcade.json("bo", "link").await["link"].as_str().unwrap().to_owned();
    assert_ne!(arcade.ssh("ann", &format!("link {code}")).await.status, 0);
    arcade.admin("ban Zoë").ok();
    browser.get("/players/Zo%C3%AB").await.says(404, "no page");
    arcade.admin("unban Zoë").ok();
    arcade.ssh("ann", "erase-me --yes").await.ok();
    assert_eq!(arcade.query::<u32>("SELECT (SELECT count(*) FROM feats) + (SELECT count(*) FROM medals)"), 0);
}

#[tokio::test]
async fn an_ending_celebrates_a_new_feat_and_the_cabinet_replays_it() {
    let arcade = Arcade::start("--motion false");
    let mut ann = arcade.regular("ann", SOLO, "esc menu").await;
    crate::endings::clear(&arcade, &mut ann, 2, "New feat").await;
    ann.see("Take over half the pairs in a row, on 4x4 or more.").await;
    ann.press("qp", "1 of 26 feats").await.see("Total recall").await.see("Next within reach").await;
    ann.press("\x1b[D", "Earned 20").await.press("\r", "move 0 of 20").await;

    let mut phone = arcade.lobby("bo").await;
    phone.refold(40, 20, "q quit").await.press("p", "All games").await.press("m", "none yet").await.see("gold").await;
    arcade.screen("guest", "").await.see("your name?").await.press("\rp", "A guest earns no feats").await;
}

#[tokio::test]
async fn a_key_that_becomes_a_program_in_a_match_earns_nothing_by_it() {
    let arcade = Arcade::start("");
    let mut run = arcade.seated("ann", SOLO).await;
    arcade.ssh("ann", "program --yes").await.ok();
    assert_eq!(arcade.clear(&mut run, 0).await["feats"], json!([]));
    until_judged(&arcade).await;
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM feats"), 0);
}

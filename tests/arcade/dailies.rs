//! A daily deal for each game, streaks, and what is told afterwards.

use nix::sys::signal::Signal;
use serde_json::json;

use crate::compatibility::revive;
use crate::support::{Arcade, eventually};

#[tokio::test]
async fn each_game_has_one_deal_a_day_with_one_attempt_and_four_lines_to_share() {
    let arcade = Arcade::at_noon("--public-address arcade.example.com");
    assert!(arcade.error("guest", "play memory --daily").await.contains("ssh-keygen"));
    let today = arcade.json("ann", "dailies").await["day"].as_str().unwrap().to_owned();
    for (game, variant) in [("boat-race", "oars"), ("memory", "6"), ("dungeon", "classic")] {
        let play = format!("play {game} --daily");
        let mut ann = arcade.seated("ann", &play).await;
        let mut bo = arcade.seated("bo", &play).await;
        assert_eq!((&ann.state["variant"], &ann.state["commitment"]), (&json!(variant), &bo.state["commitment"]));
        assert!(arcade.error("ann", "play memory --solo").await.contains("resume"));
        assert!(arcade.error("cy", &format!("watch {}", ann.id())).await.starts_with("daily_sealed"));
        bo.say("resign").await;
        bo.until("end").await;
        let share = ann.finish().await["share"].as_str().unwrap().to_owned();
        let [heading, _score, squares, way_in] = share.lines().collect::<Vec<_>>()[..] else { panic!("{share}") };
        assert!(heading.contains(&today) && squares.chars().all(|square| "🟩🟡➖🔻".contains(square)), "{share}");
        assert_eq!(way_in, format!("ssh -t arcade.example.com {play}"));
        assert!(arcade.error("ann", &play).await.starts_with("daily_played"));
        for verb in ["record", "replay"] {
            assert!(arcade.error("ann", &format!("{verb} {}", ann.id())).await.contains("T01:00:00Z"));
        }
    }
    assert_eq!(arcade.json("cy", "live").await, json!({"matches": [], "recent": []}));
    assert_eq!(arcade.json("cy", "top --daily").await["game"], "dungeon");
    assert_eq!(arcade.json("cy", "top boat-race --daily").await["entries"][0]["name"], "ann");
    assert_eq!([&arcade.json("ann", "profile").await["streak"], &arcade.json("bo", "profile").await["streak"]], [1, 0]);
}

#[tokio::test]
async fn a_streak_counts_days_in_a_row_and_a_closed_day_tells_each_their_place() {
    let mut arcade = Arcade::at_noon("");
    let streak = async |arcade: &Arcade| arcade.json("ann", "profile").await["streak"].clone();
    let first_day = arcade.json("ann", "dailies").await["day"].as_str().unwrap().to_owned();
    let winning = arcade.clear_memory("bo", "play memory --daily", 0).await;
    arcade.clear_memory("ann", "play memory --daily", 2).await;
    arcade.skip_to_noon(1);
    assert_eq!(streak(&arcade).await, 1);
    let second = arcade.clear_memory("ann", "play memory --daily", 0).await;
    assert!(second["share"].as_str().unwrap().contains("2 days in a row"));
    assert_eq!(arcade.json("ann", "dailies").await["dailies"][1]["yesterday"]["match"], winning["match"]);
    arcade.json("cy", &format!("record {}", winning["match"].as_str().unwrap())).await;
    let board = arcade.json("cy", &format!("top memory --daily --day {first_day}")).await;
    assert_eq!(board, arcade.admin(&format!("leaderboard show memory --daily --day {first_day} --json")).json());
    assert_eq!([&board["entries"][0]["name"], &board["entries"][1]["name"]], ["bo", "ann"]);

    // The clock starts again from today, so it is moved on as far as it was.
    arcade.restart(Signal::SIGKILL).await;
    arcade.skip_to_noon(2);
    let news = arcade.json("ann", "news").await["news"].clone();
    assert_eq!((news.as_array().unwrap().len(), &news[0]["kind"]), (1, &json!("daily_closed")));
    assert!(news[0]["text"].as_str().unwrap().contains("number 2 of 2"));
    for expected in [2, 2, 0] {
        assert_eq!(streak(&arcade).await, expected);
        arcade.skip_to_noon(1);
    }
    assert_eq!(arcade.json("ann", "profile").await["longest_streak"], 2);
}

#[tokio::test]
async fn the_last_releases_daily_run_goes_on_and_its_history_becomes_streaks_and_beaten_bots() {
    let today = jiff::Timestamp::now().as_second() / 86_400;
    // Format 1 has no daily run. So ann's solo match becomes yesterday's, and ed's race one of today's, not yet begun.
    let runs = format!(
        "UPDATE matches SET format = 'daily', day = {today} - 1 WHERE format = 'solo' AND ended_at IS NOT NULL;
         CREATE TEMP TABLE run AS SELECT match_id AS id, player_id FROM held_seats JOIN players ON id = player_id \
         WHERE name = 'ed';
         DELETE FROM entries WHERE match_id = (SELECT id FROM run);
         DELETE FROM held_seats WHERE match_id = (SELECT id FROM run) AND player_id != (SELECT player_id FROM run);
         DELETE FROM seats WHERE match_id = (SELECT id FROM run);
         INSERT INTO seats (match_id, seat, player_id) SELECT id, 0, player_id FROM run;
         UPDATE matches SET format = 'daily', day = {today}, expires_at = {today} * 86400 + 90000 WHERE id = (SELECT \
         id FROM run);
         INSERT INTO daily_setups SELECT day, rules_version, seed, setup FROM matches WHERE day = {today};
         INSERT INTO daily_attempts SELECT {today}, fingerprint FROM keys JOIN run USING (player_id)"
    );
    let arcade = revive("format-1", "", &runs);
    let mut ed = arcade.seated("ed", "resume").await;
    assert_eq!(arcade.seated("kit", "play dungeon --daily").await.state["commitment"], ed.state["commitment"]);
    assert!(ed.finish().await["share"].is_string());
    assert!(arcade.error("ed", "play dungeon --daily").await.starts_with("daily_played"));
    assert!(arcade.error("ed", &format!("record {}", ed.id())).await.starts_with("daily_sealed"));
    arcade.seated("ed", "play memory --daily").await;
    let profile = arcade.json("ann", "profile").await;
    assert_eq!(
        (&profile["streak"], &profile["bots_beaten"]),
        (&json!(1), &json!([{"game": "boat-race", "levels": ["normal"]}]))
    );
    assert_eq!(arcade.json("ann", "top --best").await["entries"], arcade.json("ann", "top").await["entries"]);
}

#[tokio::test]
async fn erasing_buys_no_second_attempt_and_the_key_is_forgotten_when_the_deal_closes() {
    let arcade = Arcade::at_noon("");
    let key = arcade.json("ann", "whoami").await["fingerprint"].as_str().unwrap().to_owned();
    arcade.clear_memory("ann", "play memory --daily", 2).await;
    arcade.ssh("ann", "erase-me --yes").await.ok();
    assert_ne!(arcade.json("ann", "dailies").await["dailies"][1], arcade.json("bo", "dailies").await["dailies"][1]);
    assert!(arcade.error("ann", "play memory --daily").await.starts_with("daily_played"));
    arcade.skip_to_noon(1);
    arcade.json("bo", "news").await;
    eventually("the key is off the disk", async || !arcade.has_on_disk(&key)).await;
}

#[tokio::test]
async fn a_scouts_notes_are_of_no_use_and_the_ending_tells_what_a_perfect_memory_needed() {
    let arcade = Arcade::at_noon("");
    let mut faces = Vec::new();
    for (user, places) in [("scout", ["a1", "b1", "c1", "d1"]), ("cheat", ["f6", "c3", "a2", "e4"])] {
        let mut line = arcade.seated(user, "play memory --daily").await;
        for place in places {
            line.say(&format!("flip {place}")).await;
            faces.push(line.until("state").await["view"]["last"]["face"].clone());
        }
    }
    assert_eq!(faces[..4], faces[4..]);
    let end = arcade.clear_memory("ann", "play memory --daily", 2).await;
    let turns = end["scores"][0].as_u64().unwrap();
    arcade.skip_to_noon(1);
    let replay = arcade.ssh("bo", &format!("replay {}", end["match"].as_str().unwrap())).await.ok();
    assert!(replay.contains(&format!("{turns} turns, where a perfect memory needed {}.", turns - 2)), "{replay}");
}

#[tokio::test]
async fn a_lobby_that_is_left_open_has_the_new_dailies_at_midnight() {
    let arcade = Arcade::at_noon("");
    arcade.clear_memory("ann", "play memory --daily", 0).await;
    let mut ann = arcade.lobby("ann").await;
    ann.see("3 to play today").await;
    // A skip itself brings lobbies up to date, so it stops just short.
    arcade.skip(&format!("{}s --wall-only", 86_400 - arcade.now().as_second() % 86_400 - 2));
    ann.see("4 to play today").await;
}

#[tokio::test]
async fn the_dungeon_names_moves_only_in_practice() {
    let arcade = Arcade::at_noon("");
    for (user, way, is_advised) in
        [("ann", "solo", true), ("bo", "bot", true), ("cy", "daily", false), ("di", "dare", false)]
    {
        let moves = "step right\nstep down\nstep left\nstep up\n";
        let told = arcade.ssh_with_input(user, &format!("play dungeon --{way}"), moves).await.out;
        assert_eq!(told.contains("This run has no hints"), !is_advised, "{way}: {told}");
    }
}

#[tokio::test]
async fn equal_scores_share_a_place_and_nobody_has_won_until_the_last_run_is_over() {
    let arcade = Arcade::at_noon("");
    for (user, misses) in [("ann", 0), ("cy", 1), ("bo", 0)] {
        arcade.clear_memory(user, "play memory --daily", misses).await;
    }
    let board = arcade.json("di", "top memory --daily").await;
    assert_eq!([0, 1, 2].map(|row| board["entries"][row]["rank"].clone()), [1, 1, 3]);
    assert_eq!(arcade.json("bo", "dailies").await["dailies"][1]["rank"], 1);
    arcade.skip("12h5m");
    assert!(arcade.json("di", "dailies").await["dailies"][1]["yesterday"].is_null());
    arcade.skip("1h");
    let told = arcade.ssh("di", "dailies").await.ok();
    let (_, replay) = told.split_once("Yesterday ann and bo won: ").unwrap();
    arcade.ssh("di", replay.lines().next().unwrap()).await.ok();
    for (user, place) in [("ann", "level with 1 other"), ("bo", "level with 1 other"), ("cy", "number 3 of 3")] {
        let news = arcade.ssh(user, "news").await.ok();
        assert!(news.contains(place), "{news}");
    }
}

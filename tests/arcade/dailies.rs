//! A daily deal for each game, streaks, and what is told afterwards.

use nix::sys::signal::Signal;
use serde_json::json;

use crate::compatibility::revive;
use crate::support::Arcade;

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
        assert!(heading.contains(&today) && squares.chars().all(|square| "🟩🟨⬛🟥".contains(square)), "{share}");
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

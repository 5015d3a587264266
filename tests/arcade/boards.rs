//! Boards that a newcomer can get onto.

use serde_json::Value;

use crate::support::Arcade;

fn rows(board: &Value) -> String {
    let row = |entry: &Value| format!("{} {}", entry["name"].as_str().unwrap(), entry["score"]);
    board["entries"].as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(", ")
}

#[tokio::test]
async fn a_board_can_be_one_months_and_give_each_player_one_row() {
    let arcade = Arcade::at_noon("");
    let first_month = arcade.json("ann", "top --month").await["month"].as_str().unwrap().to_owned();
    let best = arcade.clear_memory("ann", "play memory --solo", 0).await;
    arcade.clear_memory("ann", "play memory --solo", 1).await;
    arcade.skip_to_noon(31);
    for (user, misses) in [("bo", 3), ("bo", 2), ("ann", 4)] {
        arcade.clear_memory(user, "play memory --solo", misses).await;
    }
    for (flags, expected) in [
        ("", "ann 8, ann 9, bo 10, bo 11, ann 12"),
        ("--best", "ann 8, bo 10"),
        ("--month", "bo 10, bo 11, ann 12"),
        ("--month --best", "bo 10, ann 12"),
        (&format!("--month {first_month} --best"), "ann 8"),
    ] {
        let board = arcade.json("cy", &format!("top memory 4 {flags}")).await;
        assert_eq!(rows(&board), expected, "{flags}");
        assert_eq!(board, arcade.admin(&format!("leaderboard show memory 4 --json {flags}")).json());
    }
    arcade.admin(&format!("leaderboard remove {} --yes", best["match"].as_str().unwrap())).ok();
    assert_eq!(rows(&arcade.json("cy", "top memory --best").await), "ann 9, bo 10");
    arcade.admin("player erase ann --yes").ok();
    assert_eq!(rows(&arcade.json("cy", "top memory --month --best").await), "bo 10");
    arcade.admin("leaderboard show --month soon").fails(2, "not a month");
}

#[tokio::test]
async fn whoever_is_pushed_out_of_a_top_five_by_another_is_told() {
    let arcade = Arcade::start("");
    for _ in 0..6 {
        arcade.clear_memory("ann", "play memory --solo", 1).await;
    }
    arcade.clear_memory("ann", "play memory --solo", 0).await;
    arcade.clear_memory("bo", "play memory --solo", 2).await;
    assert_eq!(arcade.ssh("ann", "news").await.ok(), "No news.\n");
    arcade.clear_memory("bo", "play memory --solo", 0).await;
    let news = arcade.json("ann", "news").await["news"][0].clone();
    assert_eq!([&news["kind"], &news["text"]], ["place_lost", "bo pushed your 9 turns out of the Memory 4x4 Top 5."]);
}

#[tokio::test]
async fn the_lobbys_top_five_follows_the_game_and_its_rows_and_latest_results_open_as_replays() {
    let arcade = Arcade::start("");
    arcade.clear_memory("bo", "play memory --solo", 0).await;
    let mut ann = arcade.lobby("ann").await;
    ann.see("Latest").await.click("bo, 8 turns", " of 16").await.press("\x1b", "No scores yet").await;
    ann.press("\x1b[B", "Top 5 · Memory").await.click("1 bo", " of 16").await.press("\x1b", "q quit").await;
    ann.press("smb", "one row each").await.press("\r\r", " of 16").await.press("\x1b", "enter replay").await;
}

#[tokio::test]
async fn a_ban_without_an_end_hides_a_player_until_it_is_lifted() {
    let arcade = Arcade::at_noon("");
    arcade.score("cheat").await;
    for (user, misses) in [("cheat", 0), ("ann", 1)] {
        for way in ["solo", "daily", "dare"] {
            arcade.clear_memory(user, &format!("play memory --{way}"), misses).await;
        }
    }
    let check = async |is_shown: bool| {
        for list in ["top memory", "top memory --best", "top memory --month", "top memory --daily", "ratings memory"] {
            let first = &arcade.json("ann", list).await["entries"][0];
            assert_eq!(first["name"], if is_shown { "cheat" } else { "ann" }, "{list}");
        }
        assert_eq!(arcade.json("ann", "profile").await["bests"][0]["rank"], 1 + u32::from(is_shown));
        assert_eq!(arcade.top_score().contains("cheat"), is_shown);
    };
    arcade.admin("ban cheat --for 1h").ok();
    check(true).await;
    let key = arcade.admin("player show cheat --json").json()["keys"][0]["fingerprint"].as_str().unwrap().to_owned();
    for order in ["ban cheat", &format!("ban {key}"), "unban cheat"] {
        arcade.admin(order).ok();
        check(false).await;
    }
    arcade.admin(&format!("unban {key}")).ok();
    check(true).await;
}

#[tokio::test]
async fn a_click_on_a_later_page_of_a_board_replays_its_own_row() {
    let arcade = Arcade::start("");
    for _ in 0..20 {
        arcade.clear_memory("bo", "play memory --solo", 0).await;
    }
    arcade.clear_memory("cy", "play memory --solo", 1).await;
    let mut ann = arcade.lobby("ann").await;
    ann.press("\x1b[B", "Top 5 · Memory").await.press("s", "enter rows").await;
    ann.press(&format!("\r{}", "\x1b[B".repeat(20)), "21 cy").await.click("21 cy", " of 18").await;
}

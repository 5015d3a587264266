//! A win must be played for, and a guest has limits like anyone.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{Arcade, Line, duel, finish, play_out};

async fn ratings(arcade: &Arcade, game: &str) -> Value {
    arcade.ssh("cy", &format!("ratings {game} --json")).await.json()["entries"].clone()
}

#[tokio::test]
async fn a_rivals_last_move_is_hidden_with_their_board() {
    let arcade = Arcade::start("");
    // The bot runs ahead while ann stands still. Now and then it dies on the first level, and the race is run again.
    loop {
        let mut ann = arcade.seated("ann", "play dungeon --bot hard").await;
        let bot = 1 - ann.state["seat"].as_u64().unwrap() as usize;
        let mut run = ann.state["view"]["runs"][bot].clone();
        while run["level"] == 1 && run["status"] == "playing" {
            run = ann.until("state").await["view"]["runs"][bot].clone();
        }
        if run["level"] != 1 {
            assert!(run["board"].is_null() && run["last"].is_null(), "{run}");
            return;
        }
    }
}

#[tokio::test]
async fn no_rating_moves_unless_both_have_moved_nor_for_the_smallest_memory() {
    let arcade = Arcade::start("");
    for moves in [0, 1] {
        let mut pair = duel(&arcade, ["ann", "bo"], "boat-race oars").await;
        play_out(&mut pair, moves).await;
        pair[1].say("resign").await;
        pair[0].until("end").await;
    }
    finish(&mut duel(&arcade, ["ann", "bo"], "memory 2").await).await;
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM ratings"), 0);
    finish(&mut duel(&arcade, ["ann", "bo"], "boat-race oars").await).await;
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM ratings"), 2);
}

#[tokio::test]
async fn provisional_ratings_come_last_and_absence_makes_one_provisional() {
    let arcade = Arcade::start("--movable-clock");
    finish(&mut duel(&arcade, ["ann", "bo"], "boat-race oars").await).await;
    let sql = "UPDATE ratings SET rating = iif(player_id = 1, 1500, 1900), deviation = iif(player_id = 1, 60, 200)";
    arcade.database().execute(sql, []).unwrap();
    let rated = |rank, name, rating, provisional| {
        json!({"rank": rank, "name": name, "rating": rating,
                                                         "provisional": provisional})
    };
    assert_eq!(ratings(&arcade, "boat-race").await, json!([rated(1, "ann", 1500, false), rated(2, "bo", 1900, true)]));
    arcade.skip("400d");
    assert_eq!(ratings(&arcade, "boat-race").await, json!([rated(1, "bo", 1900, true), rated(2, "ann", 1500, true)]));
}

#[tokio::test]
async fn changing_keys_is_no_second_daily_attempt() {
    let arcade = Arcade::start("");
    arcade.seated("ann", "play dungeon --daily").await.finish().await;
    let old = arcade.ssh("ann", "whoami --json").await.json()["fingerprint"].as_str().unwrap().to_owned();
    let code = arcade.ssh("ann", "link --json").await.json()["link"].as_str().unwrap().to_owned();
    arcade.ssh("laptop", &format!("link {code}")).await.ok();
    arcade.ssh("ann", &format!("unlink {old}")).await.ok();
    for user in ["laptop", "ann"] {
        arcade.ssh(user, "play dungeon --daily").await.fails(1, "today's attempt");
    }
}

/// How many of so many tries, each in a new session of a guest, are not refused for their rate.
async fn tries_let_through(arcade: &Arcade, connections: usize, tries_each: usize, line: &str) -> usize {
    let mut passed = 0;
    for _ in 0..connections {
        let connection = arcade.connect("guest").await;
        for _ in 0..tries_each {
            let channel = connection.open(None, "--json").await;
            channel.send(format!("{line}\n")).await;
            channel.inner.eof().await.unwrap();
            passed += usize::from(!channel.rest().await.out.contains("rate_limited"));
        }
    }
    passed
}

#[tokio::test]
async fn a_guest_is_limited_by_connection_and_by_address_and_costs_keys_nothing() {
    let arcade = Arcade::start("--matches-per-minute 1 --players-per-hour 20");
    assert!((6..12).contains(&tries_let_through(&arcade, 1, 20, "say hi").await));
    assert!(tries_let_through(&arcade, 4, 1, &"say hi\n".repeat(6)).await == 4, "others at the address still can");
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM players"), 0, "talking stores nobody");
    assert_eq!(tries_let_through(&arcade, 1, 5, "play boat-race --with self").await, 1);
    assert!((7..10).contains(&tries_let_through(&arcade, 14, 1, "play memory --solo").await));
    arcade.seated("ann", "play memory --solo").await;

    let arcade = Arcade::start("--players-per-hour 3");
    assert_eq!(tries_let_through(&arcade, 5, 1, "play memory --solo").await, 3);
    arcade.seated("ann", "play memory --solo").await;
}

#[tokio::test]
async fn a_class_of_forty_guests_at_one_address_talks_and_plays_on_the_default_limits() {
    let mut arcade = Arcade::new("");
    arcade.boot_as_shipped();
    let pupil = async |_| {
        let mut line = Line::new(arcade.connect("guest").await.open(None, "--json").await);
        line.say("say hello\nsay sir\nplay memory 2\n").await;
        line.until("state").await;
        line.finish().await
    };
    assert!(join_all((0..40).map(pupil)).await.iter().all(|end| end["reason"] == "finished"));
}

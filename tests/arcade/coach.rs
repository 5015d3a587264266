//! Reviews, form and lessons.

use serde_json::Value;

use crate::compatibility::revive;
use crate::support::{Arcade, Screen, duel, play_out};

#[tokio::test]
async fn every_match_of_the_last_release_has_a_review() {
    let arcade = revive("format-1", "", "");
    let sql = "SELECT group_concat(code, ' ') FROM matches WHERE result ->> 'reason' <> 'aborted' AND day IS NULL";
    let mut games = std::collections::BTreeSet::new();
    for id in arcade.query::<String>(sql).split(' ') {
        let review = arcade.json("kit", &format!("review {id}")).await;
        let record = arcade.json("kit", &format!("record {id}")).await;
        let length = |list: &Value| list.as_array().unwrap().len();
        assert_eq!(length(&review["graph"]["points"]), length(&record["moves"]) + 1);
        assert_eq!((&review["match"], length(&review["seats"])), (&record["match"], length(&record["players"])));
        for note in review["notes"].as_array().unwrap() {
            let made = &record["moves"][note["seq"].as_u64().unwrap() as usize];
            assert_eq!((&note["move"], &note["seat"]), (&made["move"], &made["seat"]));
            assert!(note["better"].is_string() && note["cost"].as_f64().unwrap() > 0.0);
        }
        if review["game"] == "boat-race" {
            let [par, lost, left, luck] =
                ["par", "lost", "left", "luck"].map(|name| review["seats"][1][name].as_f64().unwrap());
            assert!((par + lost - record["result"]["turns"][1].as_f64().unwrap() - left - luck).abs() < 1e-9);
        }
        let text = arcade.ssh("kit", &format!("review {id}")).await.ok();
        assert!(text.contains(review["seats"][0]["summary"].as_str().unwrap()), "{text}");
        games.insert(review["game"].to_string());
    }
    assert_eq!(games.len(), 3);
}

#[tokio::test]
async fn a_live_sealed_aborted_or_unknown_match_says_why_it_has_no_review() {
    let arcade = Arcade::at_noon("");
    let refusal = async |user, id: &str| arcade.error(user, &format!("review {id}")).await;
    assert!(refusal("cy", "NOSUCHID").await.contains("unknown_match"));
    let mut pair = duel(&arcade, ["ann", "bo"], "boat-race").await;
    play_out(&mut pair, 1).await;
    let id = pair[0].id().to_owned();
    assert!(refusal("ann", &id).await.contains("match_live"));
    arcade.skip("5m");
    assert_eq!(pair[0].until("end").await["reason"], "aborted");
    assert!(refusal("ann", &id).await.contains("match_aborted"));

    for (flag, code) in [("--dare", "match_live"), ("--daily", "daily_sealed")] {
        let end = arcade.clear_memory("di", &format!("play memory {flag}"), 1).await;
        let id = end["match"].as_str().unwrap();
        assert!(refusal("cy", id).await.contains(code));
        assert_eq!(arcade.json("di", &format!("review {id}")).await["match"], id);
    }
    assert_eq!(arcade.json("cy", "profile di").await["form"], serde_json::json!([]), "sealed runs tell nothing");
}

#[tokio::test]
async fn reviews_have_a_limit() {
    let arcade = Arcade::start("");
    let asked = arcade.ssh_with_input("ann", "--json", &"review NOSUCHID\n".repeat(70)).await.out;
    assert!(asked.contains("unknown_match") && asked.contains("asking for reviews too fast"));
}

#[tokio::test]
async fn the_profile_shows_whether_a_player_is_improving() {
    let arcade = Arcade::start("");
    for misses in [6, 6, 0, 0] {
        arcade.clear_memory("ann", "play memory --solo", misses).await;
    }
    for _ in 0..2 {
        let form = arcade.json("bo", "profile ann").await["form"][0].clone();
        assert_eq!((&form["trend"], &form["recent"], &form["matches"]), (&"improving".into(), &0.0.into(), &2.into()));
        assert_eq!(arcade.query::<u32>("SELECT count(lapse) FROM seats"), 4);
    }
    arcade.lobby("ann").await.press("ph", "0.0 improving").await;
}

#[tokio::test]
async fn the_ending_has_the_headline_and_a_note_opens_its_position() {
    let arcade = Arcade::start("--motion false");
    let mut ann = arcade.regular("ann", "play memory --solo", "16 cards left").await;
    let cards: String = arcade.query("SELECT setup ->> 'cards' FROM matches");
    let mut order: Vec<_> = cards.chars().zip(0u8..).collect();
    order.sort_unstable();
    let place = |index: usize| format!("{}{}", (b'a' + order[index].1 % 4) as char, order[index].1 / 4 + 1);
    // A miss, and then the first card's twin with a wrong partner.
    ann.press(&[0, 2, 1, 4].map(place).concat(), "2 turns").await;
    ann.press("qj\r", "Missed 1 pair that had been seen").await;
    ann.press("v", &format!("had been seen at {}", place(0))).await.see("1 pair already seen").await;
    ann.see("Turns ahead of par").await.see("turn 2").await;
    ann.press("\r", "note 1 of 1").await.see("played").await.see("better").await;
    ann.press("qq", "Press r to play again").await.press("qph\r", "move 0 of 4").await;
    ann.press("v", "The moves that mattered").await.refold(40, 20, "q back").await;
    ann.press("f", "1 pair already seen").await;

    let said = arcade.ssh_with_input("bo", "play boat-race oars --solo", "roll\nrow 0\nresign\n").await.out;
    assert!(said.contains("than average") && said.contains("For more: review "), "{said}");
}

#[tokio::test]
async fn every_lesson_can_be_followed_in_line_mode_and_stores_nothing() {
    let arcade = Arcade::start("");
    let mut learner = arcade.line("ann", "learn").await;
    let mut passed = Vec::new();
    learner.until("lesson").await;
    learner.say("fly").await;
    assert_eq!(learner.refused().await, "bad_move");
    assert_eq!(arcade.metric(r#"refusals_total{code="bad_move"}"#), 1.0);
    learner.say("board").await;
    loop {
        let event = learner.next().await;
        match (event["event"].as_str().unwrap(), event["status"].as_str()) {
            ("lesson", Some("playing")) => learner.say(event["suggestion"].as_str().unwrap()).await,
            ("lesson", Some("passed")) => passed.push(event["game"].as_str().unwrap().to_owned()),
            ("learnt", _) => break,
            _ => panic!("{event}"),
        }
    }
    assert_eq!(passed.iter().filter(|game| *game == "dungeon").count(), 6);
    assert_eq!((passed.len(), learner.status().await), (17, 0));
    assert_eq!(arcade.query::<u32>("SELECT (SELECT count(*) FROM matches) + (SELECT count(*) FROM players)"), 0);

    let said = arcade.ssh_with_input("bo", "learn dungeon", "skip\nskip\nlunge right\n").await.out;
    assert!(said.contains("Bitten!") && said.matches("Lesson 3 of 6").count() == 2, "{said}");
    arcade.ssh("bo", "learn chess").await.fails(2, "No game is called");
}

/// Presses whatever the lesson says to, until it offers a real game.
async fn obey(screen: &mut Screen) {
    while !screen.text().contains("To the lobby") {
        let before = screen.until(|text| text.contains("Press ") && text.contains(" leave")).await.text();
        let told = before.split_once("Press ").unwrap().1.split([',', '.', ' ']).next().unwrap();
        let key = match told {
            "Enter" => "\r",
            "space" => " ",
            "↑" => "\x1b[A",
            "↓" => "\x1b[B",
            "→" => "\x1b[C",
            "←" => "\x1b[D",
            letters => letters,
        };
        assert!(!before.contains("try again"), "{before}");
        screen.channel.send(key).await;
        screen.until(|text| text != before).await;
    }
}

#[tokio::test]
async fn a_newcomer_is_offered_lessons_once_and_passes_them_by_doing_as_told() {
    let arcade = Arcade::start("--motion false");
    let mut ann = arcade.screen("ann", "").await;
    ann.see("your name?").await.press("\rjj", "Press l to learn Dungeon").await.click("l learn", "1 of 6").await;
    obey(&mut ann).await;
    assert!(!ann.press("\r", "q quit").await.text().contains("New here?"));
    assert!(!arcade.lobby("bo").await.text().contains("New here?"));

    for game in ["boat-race", "memory", "dungeon"] {
        let mut phone = arcade.screen("cy", &format!("learn {game}")).await;
        obey(phone.see("Learn: ").await.refold(40, 20, " leave").await).await;
        if game == "dungeon" {
            phone.press("j\r", "your name?").await.press("\r", "Level 1").await;
        }
    }
}

//! Line mode, for programs and for people.

use serde_json::json;

use crate::support::{Arcade, duel, finish, play_out};

#[tokio::test]
async fn a_race_sends_every_state_and_ends_with_status_zero() {
    let arcade = Arcade::start("");
    let mut pair = duel(&arcade, ["ann", "guest"], "boat-race").await;
    for line in &pair {
        let is_guest = line.name() == "player";
        assert_eq!((line.seq(), line.state["resume"].is_string()), (0, is_guest));
        assert_eq!(
            line.state["kinds"][line.state["seat"].as_u64().unwrap() as usize],
            if is_guest { "guest" } else { "key" }
        );
    }
    assert_eq!((&pair[0].state["moves"], &pair[1].state["moves"]), (&json!(["roll"]), &json!([])));
    assert!(pair[0].state["clock_ms"].as_u64().unwrap() > 50_000 && pair[1].state["clock_ms"].is_null());
    let mut view = pair[0].state["view"].clone();
    assert!(view["river"].take()[0]["push"].is_i64());
    assert_eq!(view, json!({"river": null, "boats": [1, 1], "turns": [0, 0], "last": null}));

    pair[1].say("roll").await;
    let message = format!("It is {}'s turn.", pair[0].name());
    assert_eq!(pair[1].next().await, json!({"event": "refused", "code": "not_your_turn", "message": message}));
    pair[0].say(&format!("\r\n  fly\r\nrow +1\n{}\nboard", "x".repeat(5000))).await;
    for code in ["bad_move", "illegal_move", "line_too_long"] {
        assert_eq!(pair[0].next().await["code"], code);
    }
    assert_eq!(pair[0].next().await["seq"], 0);
    for seq in 1..=6 {
        play_out(&mut pair, 1).await;
        assert_eq!([pair[0].seq(), pair[1].seq()], [seq; 2]);
    }
    let end = finish(&mut pair).await;
    let winner = &pair[end["winner"].as_u64().unwrap() as usize];
    assert_eq!((&end["reason"], &end["scores"]), (&json!("finished"), &winner.state["view"]["turns"]));
    let entry = &arcade.ssh("cy", "top --json").await.json()["entries"][0];
    assert_eq!(
        (&entry["name"], &entry["match"], &entry["guest"]),
        (&json!(winner.name()), &end["match"], &json!(winner.name() != "ann"))
    );
    for line in pair {
        assert_eq!(line.status().await, 0);
    }
}

#[tokio::test]
async fn every_game_can_be_finished_in_every_mode() {
    let arcade = Arcade::start("");
    for game in ["boat-race oars", "memory 4", "dungeon"] {
        assert_eq!(finish(&mut duel(&arcade, ["ann", "bo"], game).await).await["reason"], "finished");
        for mode in ["--bot easy", "--bot hard", if game == "dungeon" { "--solo" } else { "--with kit" }] {
            let mut line = arcade.seated("ann", &format!("play {game} {mode}")).await;
            assert_eq!((line.seq(), &line.state["clock_ms"]), (0, &json!(null)));
            assert_eq!(line.finish().await["reason"], "finished", "{game} {mode}");
        }
    }
}

#[tokio::test]
async fn only_ranked_solo_clears_reach_a_memory_board_and_no_state_shows_a_hidden_face() {
    let arcade = Arcade::start("");
    arcade.seated("bo", "play memory --solo --unranked").await.finish().await;
    finish(&mut duel(&arcade, ["bo", "cy"], "memory").await).await;
    let mut ann = arcade.seated("ann", "play memory --solo").await;
    while ann.make_a_move().await {
        let state = ann.until("state").await;
        assert!(state["view"]["cards"].as_array().unwrap().iter().filter(|card| !card["face"].is_null()).count() <= 2);
    }
    let end = ann.until("end").await;
    let top = arcade.ssh("ann", "top memory 4 --json").await.json();
    assert_eq!((&end["winner"], &end["scores"]), (&json!(null), &end["turns"]));
    assert_eq!((top["entries"].as_array().unwrap().len(), &top["entries"][0]["score"]), (1, &end["turns"][0]));
    arcade.admin("leaderboard reset boat-race --yes").ok();
    assert!(arcade.admin("leaderboard show memory").ok().contains("ann"));
    arcade.admin("leaderboard reset memory 4 --yes").ok();
    assert!(arcade.admin("leaderboard show memory").ok().contains("No scores"));
}

#[tokio::test]
async fn a_runner_who_resigns_is_free_while_the_rival_plays_on() {
    let arcade = Arcade::start("");
    let mut pair = duel(&arcade, ["ann", "bo"], "dungeon").await;
    play_out(&mut pair, 2).await;
    pair[0].say("resign").await;
    let state = pair[1].until("state").await;
    assert_eq!((&state["seq"], &state["view"]["runs"][0]["status"]), (&json!(3), &json!("lost")));
    arcade.seated(pair[0].name(), "play memory --solo").await;
    let end = pair[1].finish().await;
    assert_eq!((&end["reason"], &end["winner"]), (&json!("resigned"), &json!(1)));
}

#[tokio::test]
async fn a_script_gets_an_answer_to_every_line_in_plain_words() {
    let arcade = Arcade::start("");
    let ran = arcade
        .ssh_with_input("j.doe", "play boat-race --with kit", &format!("BOARD\n{}", "Roll\r\n".repeat(300)))
        .await
        .ok();
    for expected in ["You are jdoe.", "Top 5: Boat Race classic", "Currents: ", "wins.", "number 1 in the Top 5"] {
        assert!(ran.contains(expected), "{expected}: {ran}");
    }
    assert_eq!(ran.matches(" rolled ").count() + ran.matches("The match is over.").count(), 300);
    assert!(!ran.contains(['\x1b', '\r']));
    arcade.ssh_with_input("ann", "play memory --solo", "flip a1").await.fails(1, "You turned a1");
}

#[tokio::test]
async fn a_waiting_player_stays_in_and_cannot_wait_for_themselves() {
    let arcade = Arcade::start("");
    let mut ann = arcade.line("ann", "play memory").await;
    assert_eq!(ann.next().await, json!({"event": "waiting"}));
    ann.say("flip a1").await;
    assert_eq!(ann.next().await["code"], "not_started");
    arcade.ssh("ann", "play memory --name other").await.fails(1, "guest@127.0.0.1");
    assert_eq!(arcade.ssh("ann", "whoami --json").await.json()["name"], "ann");
    arcade.ssh("cy", "play memory --unranked").await.fails(1, "Waiting");
    let _bo = arcade.seated("bo", "play memory").await;
    ann.until("state").await;
    arcade.ssh("ann", "play dungeon --solo").await.fails(1, "resume");
}

#[tokio::test]
async fn names_belong_to_keys_and_reading_makes_no_player() {
    let arcade = Arcade::start("");
    for command in ["whoami", "top", "games", "rules dungeon", "help", "live", "history", "profile", "ratings memory"] {
        assert!(arcade.ssh("ann", command).await.ok().len() > 10);
        assert!(arcade.ssh("ann", &format!("--json {command}")).await.json().is_object());
    }
    arcade.ssh("ann", "name a/b").await.fails(1, "only letters");
    arcade.ssh("ann", "play chess --json").await.fails(2, r#"{"event":"error","code":"unknown_game""#);
    arcade.ssh("ann", "ls /").await.fails(2, "no shell");
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM players"), 0);
    arcade.ssh("bo", "name Ann").await.ok();
    let whoami = arcade.ssh("ann", "whoami --json").await.json();
    assert!(
        whoami["name"] == "ann2"
            && whoami["guest"] == false
            && whoami["fingerprint"].as_str().unwrap().starts_with("SHA256:")
    );
    arcade.ssh("ann", "play memory --solo --name аnn").await.fails(1, "taken");
    assert_eq!(
        arcade.ssh("guest", "whoami --json").await.json(),
        json!({"name": "player", "guest": true, "program": false, "fingerprint": null})
    );
}

#[tokio::test]
async fn with_a_pty_the_prompt_echoes_and_edits_without_escapes() {
    let arcade = Arcade::start("");
    let mut ann = arcade.terminal("ann", "dumb", "").await;
    ann.see("Welcome").await.press("whox世", "whox世").await.channel.send("\x7f\x08").await;
    ann.until(|screen| screen.contains("\nwho\n"))
        .await
        .press("mi\x1b[D\x1b[Da\r", "You are ann")
        .await
        .see("\nwhoami\n")
        .await;
    ann.press("play memory 2 --solo\r", "The cards are dealt").await.press("board\r", " 1 . .").await;
    ann.press("resign\r", "Type rematch").await.press("rematch\rflip a1\r", "You turned a1").await;
    ann.press("quit\r", "back at the prompt").await.channel.send("\x04").await;
    assert_eq!(ann.ended().await, Some(0));
    assert!(!ann.bytes.contains(&0x1b));
}

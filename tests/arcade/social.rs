//! Invites, challenges, spectators, chat, ratings, replays, the daily run, records and linked keys.

use serde_json::{Value, json};

use crate::support::{Arcade, command, duel, finish, play_out, run};

#[tokio::test]
async fn friends_meet_by_invite_and_chat_while_a_third_watches() {
    let arcade = Arcade::start("--public-address arcade.example.com");
    let mut ann = arcade.regular("ann", "play memory 2 --invite", "ssh -t arcade.example.com join").await;
    let code = ann.after(" join ");
    arcade.ssh("ann", &format!("join {code}")).await.fails(1, "ssh guest@arcade.example.com");
    let mut bo = arcade.seated("bo", &format!("join {}", code.to_lowercase())).await;
    arcade.ssh("cy", &format!("join {code}")).await.fails(1, "unknown, used or expired");
    let mut cy = arcade.lobby("cy").await;
    cy.see("Memory 2x2").await.press("w", "Live matches").await.press("\r", "4 cards left").await;
    ann.see("1 watching").await.press("tgood luck\r", "ann good luck").await;
    assert_eq!(bo.until("chat").await, json!({"event": "chat", "from": "ann", "program": false, "text": "good luck"}));

    let mut di = arcade.seated("di", &format!("watch {}", bo.id())).await;
    assert_eq!((&di.state["seat"], &di.state["moves"]), (&json!(null), &json!([])));
    di.say("flip a1\nsay psst\nresign").await;
    for _ in 0..3 {
        assert_eq!(di.next().await["code"], "spectator");
    }
    di.channel.inner.eof().await.unwrap();
    bo.say(&format!("say {}\nsay You\x1b[2J\u{202E} Too", "a".repeat(201))).await;
    assert_eq!(bo.until("refused").await["code"], "chat_too_long");
    ann.see("bo You[2J Too").await;
    bo.say("resign").await;
    assert_eq!(di.next().await["reason"], "resigned");
    assert_eq!(di.status().await, 0);
    cy.see("ann wins").await;
    assert!(!arcade.log().contains("good luck") && !arcade.log().contains(&code));
}

#[tokio::test]
async fn a_challenge_can_be_declined_ignored_or_accepted() {
    let arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    let mut bo = arcade.line("bo", "").await;
    bo.say("say hello\nchallenge ann dungeon").await;
    ann.see("bo hello").await.see("bo challenges you: Dungeon").await.press("n", "w watch").await;
    assert_eq!(bo.until("error").await["code"], "declined");
    ann.press("o", "▸ bo").await.press("i", "ignored").await.press("\x1b", "q quit").await;
    assert!(!ann.text().contains("bo hello"));
    bo.say("challenge ann dungeon").await;
    assert_eq!(bo.until("error").await["code"], "declined");
    ann.press("o\r", "To which game?").await.press("\r", "Waiting for an answer").await;
    assert_eq!(
        bo.until("challenge").await,
        json!({"event": "challenge", "from": "ann", "program": false, "game": "boat-race", "variant": "classic"})
    );
    bo.say("accept").await;
    bo.until("state").await;
    ann.see("esc menu").await;
    bo.say(&"say spam\n".repeat(10)).await;
    assert_eq!(bo.until("refused").await["code"], "rate_limited");
}

#[tokio::test]
async fn ratings_move_only_between_two_keys_and_only_so_often() {
    let arcade = Arcade::start("");
    let ratings = async || arcade.ssh("cy", "ratings memory --json").await.json()["entries"].clone();
    let bo_resigns = async |rival, game| {
        let mut pair = duel(&arcade, ["bo", rival], game).await;
        // Both must have moved, and in Memory a pair keeps the turn.
        while pair.iter().any(|line| line.state["view"]["turns"][line.state["seat"].as_u64().unwrap() as usize] == 0) {
            play_out(&mut pair, 1).await;
        }
        pair.sort_by_key(|line| line.name() != "bo");
        pair[0].say("resign").await;
        pair[1].until("end").await;
    };
    bo_resigns("guest", "memory").await;
    bo_resigns("ann", "memory --unranked").await;
    bo_resigns("ann", "boat-race").await;
    arcade.seated("ann", "play memory 2 --bot").await.finish().await;
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM ratings"), 0);
    bo_resigns("ann", "memory").await;
    let rated = |rank, name, rating| json!({"rank": rank, "name": name, "rating": rating, "provisional": true});
    assert_eq!(ratings().await, json!([rated(1, "ann", 1662), rated(2, "bo", 1338)]));
    let mut history = Vec::new();
    for _ in 0..5 {
        bo_resigns("ann", "memory 6").await;
        history.push(ratings().await);
    }
    assert!(history[2] != history[3] && history[3] == history[4]);
    let profile = arcade.ssh("cy", "profile bo --json").await.json();
    assert_eq!((&profile["wins"], &profile["losses"]), (&json!(0), &json!(9)));
    arcade.admin("leaderboard reset memory --ratings").fails(1, "2 ratings, which cannot be undone");
    arcade.admin("leaderboard reset memory --ratings --yes").ok();
    assert_eq!(ratings().await, json!([]));
}

#[tokio::test]
async fn a_record_verifies_and_names_whatever_was_changed() {
    let arcade = Arcade::start("");
    let mut pair = duel(&arcade, ["ann", "bo"], "boat-race oars").await;
    let id = pair[0].id().to_owned();
    arcade.ssh("cy", &format!("record {id}")).await.fails(1, "not over");
    play_out(&mut pair, 4).await;
    let at_four = pair[0].state["view"].clone();
    let end = finish(&mut pair).await;
    let record = arcade.ssh("cy", &format!("record {id}")).await.json();
    assert_eq!(record["moves"].as_array().unwrap().len() as u64, pair[0].seq());

    let verify = |text: &str, flags: &[&str]| run(command(["verify", "-"]).args(flags), text);
    let seen =
        ["--commitment", pair[0].state["commitment"].as_str().unwrap(), "--digest", end["digest"].as_str().unwrap()];
    assert!(verify(&format!("{record:#}"), &seen).ok().contains("verified"));
    verify(&record.to_string(), &["--digest", seen[1]]).fails(1, "its digest is");
    let changes: [(&str, Value, &str); 7] = [
        ("/moves/2/move", json!("row 0"), "move 3 (row 0) does not replay"),
        ("/seed", json!("00".repeat(32)), "commitment"),
        ("/setup/river/0/push", json!(99), "commitment"),
        ("/result/turns/0", json!(1), "result does not follow"),
        ("/digest", json!("00".repeat(32)), "digest"),
        ("/moves/0/seat", json!(7), "no seat 7"),
        ("/format", json!(2), "format"),
    ];
    for (pointer, value, cause) in changes {
        let mut changed = record.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        verify(&changed.to_string(), &[]).fails(1, cause);
    }
    verify("[[[", &[]).fails(1, "not a match record");
    verify(&" ".repeat(9 << 20), &[]).fails(1, "too large");

    let replay = arcade.ssh("cy", &format!("replay {id} --json")).await.ok();
    let mut events: Vec<Value> = replay.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    // An onlooker is told of both players' feats.
    events.last_mut().unwrap()["feats"] = end["feats"].clone();
    assert_eq!((&events[4]["view"], events.last(), events.len() as u64), (&at_four, Some(&end), pair[0].seq() + 2));
    let mut ann = arcade.lobby("ann").await;
    ann.press("ph", "vs bo")
        .await
        .press("\r", "move 0 of")
        .await
        .press("\x1b[B\x1b[D", "move 9 of")
        .await
        .press("\x1b[F", "wins.")
        .await;
}

#[tokio::test]
async fn a_second_key_becomes_the_same_player() {
    let arcade = Arcade::start("");
    let fingerprint =
        async |user| arcade.ssh(user, "whoami --json").await.json()["fingerprint"].as_str().unwrap().to_owned();
    assert!(arcade.ssh("ann", "link").await.ok().contains("Do not share"));
    let link = format!("link {}", arcade.ssh("ann", "link --json").await.json()["link"].as_str().unwrap());
    arcade.seated("veteran", "play memory --solo").await;
    arcade.ssh("veteran", &link).await.fails(1, "matches of its own");
    arcade.ssh("laptop", "name spare").await.ok();
    assert!(arcade.ssh("laptop", &link).await.ok().contains("You are ann"));
    arcade.ssh("third", &link).await.fails(1, "unknown, used or expired");
    let [first, second] = [fingerprint("ann").await, fingerprint("laptop").await];
    arcade.lobby("ann").await.press("pk", &first).await.see(&second).await;
    arcade.ssh("laptop", &format!("unlink {first}")).await.fails(1, "only by itself");
    arcade.ssh("ann", &format!("unlink {first}")).await.ok();
    arcade.ssh("laptop", &format!("unlink {second}")).await.fails(1, "last key");
    assert_eq!(arcade.ssh("ann", "whoami --json").await.json()["name"], "ann2");
}

#[tokio::test]
async fn guessing_codes_is_slowed() {
    let arcade = Arcade::start("");
    let guesses: String = (2..7).map(|number| format!("join A{number}\nresume B{number}\nlink C{number}\n")).collect();
    let guesses = arcade.ssh_with_input("ann", "--json", &guesses).await.ok();
    assert_eq!((guesses.matches("unknown_code").count(), guesses.matches("rate_limited").count()), (10, 5));
}

#[tokio::test]
async fn a_refused_challenge_costs_no_unfinished_match() {
    let arcade = Arcade::start("");
    arcade.ssh("bo", "name bo").await.ok();
    arcade.ssh_with_input("ann", "play memory --solo", "flip a1").await;
    arcade.ssh("ann", "challenge bo memory").await.fails(1, "not online");
    arcade.ssh("ann", "challenge ann memory").await.fails(1, "yourself");
    assert_eq!(arcade.seated("ann", "resume").await.finish().await["reason"], "finished");
}

#[tokio::test]
async fn at_the_prompt_a_word_after_the_match_goes_to_the_opponent_and_keeps_the_rematch() {
    let arcade = Arcade::start("");
    let mut pair = [arcade.line("ann", "").await, arcade.line("bo", "").await];
    for line in &pair {
        line.say("play memory 2").await;
    }
    finish(&mut pair).await;
    let seat = pair[0].state["seat"].clone();
    pair[0].say("rematch").await;
    pair[1].until("rematch").await;
    pair[1].say("say one more\nrematch").await;
    assert_ne!(pair[0].until("state").await["seat"], seat);
    arcade.ssh_with_input("cy", "", "top chess --json").await.fails(0, "unknown_game");
}

#[tokio::test]
async fn whoever_is_ignored_is_not_paired_and_offers_no_rematch() {
    let arcade = Arcade::start("");
    let mut bo = arcade.line("bo", "").await;
    bo.say("play memory").await;
    bo.until("waiting").await;
    let ann = arcade.line("ann", "").await;
    ann.say("play memory").await;
    bo.until("state").await;
    ann.say("resign").await;
    bo.until("end").await;
    arcade.ssh("ann", "ignore bo").await.ok();
    bo.say("rematch").await;
    assert_eq!(bo.refused().await, "declined");

    for users in [["ann", "bo"], ["bo", "ann"]] {
        let mut waiting = Vec::new();
        for user in users {
            let mut line = arcade.line(user, "play boat-race").await;
            assert_eq!(line.next().await["event"], "waiting");
            waiting.push(line);
        }
        for (user, line) in ["cy", "di"].into_iter().zip(&mut waiting) {
            let other = arcade.seated(user, "play boat-race").await;
            assert_eq!(line.until("state").await["match"], other.state["match"]);
            other.say("resign").await;
            line.until("end").await;
        }
    }
}

#[tokio::test]
async fn verify_says_only_what_it_checked() {
    let arcade = Arcade::start("");
    let id = arcade.score("Zebedee").await["match"].as_str().unwrap().to_owned();
    let record = arcade.json("ann", &format!("record {id}")).await;
    let verdict = run(&mut command(["verify", "-"]), &record.to_string()).ok();
    assert!(!verdict.contains("Zebedee") && !verdict.contains(&id), "{verdict}");
    assert!(verdict.contains("names, so they were not checked"), "{verdict}");
}

#[tokio::test]
async fn a_new_name_brings_no_lobby_chat_into_a_match_at_the_prompt() {
    let arcade = Arcade::start("");
    let mut ann = arcade.line("ann", "").await;
    ann.say("play memory --solo").await;
    ann.until("state").await;
    // She came first, so she has heard of the new name by the time that he shows it.
    let mut bo = arcade.regular("bo", "play memory --solo", "bo").await;
    arcade.ssh("cy", "say hello").await.ok();
    arcade.admin("player rename bo bodo").ok();
    bo.see("bodo").await;
    ann.say("resign").await;
    let mut events = Vec::new();
    while events.last().is_none_or(|last| last != "chat") {
        events.push(ann.next().await["event"].take());
    }
    assert!(events.contains(&json!("end")), "{events:?}");
}

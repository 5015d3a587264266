//! Dares: playing someone who is not here.

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::support::{Arcade, command, run};

fn code_of(end: &Value) -> &str {
    end["dare"]["code"].as_str().unwrap()
}

/// Leaves or answers a dare with a run that is resigned after so many moves.
pub async fn give_up(arcade: &Arcade, user: &str, command: &str, moves: usize) -> Value {
    let mut line = arcade.seated(user, command).await;
    for _ in 0..moves {
        line.make_a_move().await;
        line.until("state").await;
    }
    line.say("resign").await;
    line.until("end").await
}

async fn statuses(arcade: &Arcade, user: &str) -> Vec<String> {
    let dares = arcade.json(user, "dares").await;
    dares["dares"].as_array().unwrap().iter().map(|dare| dare["status"].as_str().unwrap().into()).collect()
}

#[tokio::test]
async fn a_dare_outlives_a_kill_and_is_settled_rated_and_told_once() {
    let mut arcade = Arcade::start("");
    let first = arcade.clear_memory("ann", "play memory --dare", 1).await;
    assert_eq!(first["dare"], json!({"code": code_of(&first), "status": "waiting"}));
    arcade.restart(Signal::SIGKILL).await;
    let second = arcade.clear_memory("bo", "play memory --dare", 3).await;
    let turns = first["scores"][0].as_u64().unwrap();
    assert_eq!(
        second["dare"],
        json!({"code": code_of(&first), "status": "lost", "rival": "ann", "rival_score": turns})
    );
    arcade.restart(Signal::SIGKILL).await;

    let news = arcade.json("ann", "news").await["news"].clone();
    assert_eq!(
        (news.as_array().unwrap().len(), &news[0]["kind"], &news[0]["read"]),
        (1, &json!("dare_settled"), &json!(false))
    );
    assert_eq!(
        news[0]["text"],
        format!("bo answered your Memory 4x4 dare: you won, {turns} turns to {} turns.", turns + 2)
    );
    assert_eq!(arcade.json("ann", "news").await["news"][0]["read"], true);
    let listed = arcade.json("bo", "dares").await["dares"][0].clone();
    assert_eq!([&listed["from"], &listed["to"], &listed["status"]], ["ann", "bo", "lost"]);
    let profile = arcade.json("ann", "profile").await;
    assert_eq!([&profile["wins"], &profile["ratings"][0]["rating"]], [1, 1662]);
    assert_eq!(arcade.json("ann", "top memory").await["entries"], json!([]));
    let records = [&first, &second].map(|end| format!("record {}", end["match"].as_str().unwrap()));
    let records = [arcade.json("cy", &records[0]).await, arcade.json("cy", &records[1]).await];
    assert_eq!(records[0]["seed"], records[1]["seed"]);
    run(&mut command(["verify", "-"]), &records[1].to_string()).ok();
}

#[tokio::test]
async fn an_answers_ending_names_the_rival_as_they_are_called_by_then() {
    let arcade = Arcade::start("");
    arcade.clear_memory("ann", "play memory --dare", 0).await;
    let mut bo = arcade.seated("bo", "play memory --dare").await;
    arcade.ssh("ann", "name anna").await.ok();
    assert_eq!(arcade.clear(&mut bo, 1).await["dare"]["rival"], "anna");
    arcade.admin("player rename anna annie").ok();
    let mut replay = arcade.line("cy", &format!("replay {}", bo.id())).await;
    assert_eq!(replay.until("end").await["dare"]["rival"], "annie");
}

#[tokio::test]
async fn in_every_game_the_ghost_is_where_the_first_run_stood_after_as_many_turns() {
    let arcade = Arcade::start("");
    let trace = |game: &str, view: &Value| match game {
        "boat-race oars" => (view["turns"][0].as_u64(), json!({"column": view["boats"][0]})),
        "memory" => (view["turns"][0].as_u64(), json!({"points": view["points"][0]})),
        _ => (
            view["runs"][0]["turns"].as_u64(),
            json!({"level": view["runs"][0]["level"], "points": view["runs"][0]["points"]}),
        ),
    };
    for game in ["boat-race oars", "memory", "dungeon"] {
        let mut ann = arcade.seated("ann", &format!("play {game} --dare")).await;
        let mut trail = vec![trace(game, &ann.state["view"])];
        while trail.len() < 15 && ann.make_a_move().await {
            assert!(ann.until("state").await.get("ghost").is_none());
            trail.push(trace(game, &ann.state["view"]));
        }
        ann.say("resign").await;
        while ann.try_next().await.is_some() {}
        let last_turn = trail.last().unwrap().0;

        let mut bo = arcade.seated("bo", &format!("play {game} --dare")).await;
        assert_eq!(bo.state["commitment"], ann.state["commitment"]);
        loop {
            let turns = trace(game, &bo.state["view"]).0.min(last_turn);
            let view = &trail.iter().find(|(at, _)| *at == turns).unwrap().1;
            assert_eq!(
                bo.state["ghost"],
                json!({"name": "ann", "turns": turns, "over": turns == last_turn, "view": view})
            );
            if !bo.make_a_move().await {
                break;
            }
            bo.until("state").await;
        }
        assert!(bo.until("end").await["dare"]["rival_score"].is_i64());
    }
}

#[tokio::test]
async fn nothing_of_a_dare_shows_until_it_is_over() {
    let arcade = Arcade::start("");
    let first = arcade.clear_memory("ann", "play memory --dare --invite", 0).await;
    let mut ids = vec![first["match"].as_str().unwrap().to_owned()];
    let check_sealed = async |ids: &[String]| {
        for (verb, id) in ["watch", "replay", "record"].iter().flat_map(|verb| ids.iter().map(move |id| (verb, id))) {
            for user in ["ann", "cy"] {
                assert!(arcade.error(user, &format!("{verb} {id}")).await.starts_with("match_live"));
            }
        }
        assert_eq!(arcade.json("bo", "live").await, json!({"matches": [], "recent": []}));
        assert_eq!(arcade.json("bo", "history ann").await["matches"], json!([]));
        assert_eq!(arcade.json("ann", "history").await["matches"][0]["scores"], first["scores"]);
        arcade.admin("prune --older-than 0s --yes").ok();
    };
    check_sealed(&ids).await;
    let mut bo = arcade.seated("bo", &format!("join {}", code_of(&first))).await;
    ids.push(bo.id().into());
    check_sealed(&ids).await;
    assert!(arcade.ssh("ann", "dares").await.ok().contains("under way, vs bo"));
    bo.finish().await;
    let played = arcade.json("cy", "history ann").await["matches"][0].take();
    assert_eq!(played["match"], ids[0]);
    assert_eq!(played.get("tournament"), Some(&json!(null)));
    assert!(
        arcade
            .ssh("cy", &format!("replay {}", ids[1]))
            .await
            .ok()
            .contains(&format!("ann's ghost, ended after {} turns", first["scores"][0]))
    );
}

#[tokio::test]
async fn a_run_given_up_stands_and_loses_unless_no_move_was_made() {
    let arcade = Arcade::start("");
    assert!(give_up(&arcade, "ann", "play memory --dare", 0).await.get("dare").is_none());
    assert!(statuses(&arcade, "ann").await.is_empty());
    let bad = give_up(&arcade, "ann", "play memory --dare", 1).await;
    let good = arcade.clear_memory("ann", "play memory --dare", 0).await;
    let unranked = arcade.clear_memory("ann", "play memory --dare --unranked", 0).await;

    let answer = give_up(&arcade, "bo", "play memory --dare", 1).await;
    assert_eq!(
        (code_of(&answer), &answer["dare"]["status"]),
        (code_of(&good), &json!("lost")),
        "finished runs go first"
    );
    let answer = give_up(&arcade, "bo", "play memory --dare", 3).await;
    assert_eq!((code_of(&answer), &answer["dare"]["status"]), (code_of(&bad), &json!("drew")));
    assert_eq!(give_up(&arcade, "bo", "play memory --dare", 1).await["dare"]["status"], "waiting");
    let answer = arcade.clear_memory("guest", "play memory --dare --unranked", 0).await;
    assert_eq!((code_of(&answer), &answer["dare"]["status"]), (code_of(&unranked), &json!("drew")));
    assert_eq!(arcade.clear_memory("guest", "play memory --dare", 4).await["dare"]["status"], "won");
    assert_eq!(arcade.query::<u32>("SELECT sum(matches) FROM rated_pairs"), 2);
}

#[tokio::test]
async fn a_dare_to_a_name_is_told_at_once_and_can_be_declined() {
    let arcade = Arcade::start("");
    let mut bo = arcade.line("bo", "").await;
    bo.say("name bo").await;
    bo.next().await;
    let end = arcade.clear_memory("ann", "dare bo memory", 0).await;
    let code = code_of(&end);
    assert_eq!(bo.until("news").await["kind"], "dared");
    assert_eq!(statuses(&arcade, "bo").await, ["yours"]);
    for (user, line, expected) in [
        ("cy", format!("join {code}"), "unknown_code: That dare is for somebody else."),
        ("cy", format!("decline {code}"), "unknown_code: That dare is for somebody else."),
        ("ann", format!("join {code}"), "own_match"),
        ("ann", format!("decline {code}"), "own_match"),
        ("ann", "dare bo dungeon".into(), "too_many_dares"),
        ("ann", "dare ann memory".into(), "own_match"),
        ("ann", "dare nobody memory".into(), "unknown_player"),
    ] {
        assert!(arcade.error(user, &line).await.starts_with(expected), "{user} {line}");
    }
    bo.say(&format!("decline {code}\nignore ann")).await;
    assert_eq!((&bo.next().await["status"], &bo.next().await["ignored"]), (&json!("declined"), &json!(true)));
    assert_eq!(arcade.json("ann", "news").await["news"][0]["text"], "bo declined your Memory 4x4 dare.");
    assert_eq!(arcade.error("ann", "dare bo memory").await, "declined: bo takes no dares from you.");
    assert!(arcade.error("bo", "dare ann memory").await.starts_with("declined: You ignore ann"));
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM matches"), 1);

    for user in ["ann", "bo"] {
        assert_eq!(give_up(&arcade, user, "play memory --dare", 1).await["dare"]["status"], "waiting");
    }
}

#[tokio::test]
async fn only_one_takes_a_dare_and_only_five_wait_for_a_game() {
    let arcade = Arcade::start("");
    let mut ends = Vec::new();
    for size in [4, 4, 6, 6, 8] {
        ends.push(give_up(&arcade, "ann", &format!("play memory {size} --dare --invite"), 1).await);
    }
    assert!(arcade.error("ann", "play memory 10 --dare").await.starts_with("too_many_dares"));
    let join = format!("join {}", code_of(&ends[0]));
    let take = async |user: &&str| arcade.line(user, &join).await.next().await;
    let answers = futures_util::future::join_all(["bo", "cy", "di", "guest"].iter().map(take)).await;
    assert_eq!(answers.iter().filter(|event| event["event"] == "state").count(), 1);
    assert_eq!(answers.iter().filter(|event| event["message"] == "That dare has been taken already.").count(), 3);
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM players"), 2);
    arcade.seated("ann", "play memory 10 --dare").await;
    assert!(arcade.error("ann", "play memory --solo").await.starts_with("already_playing"));
}

#[tokio::test]
async fn a_run_expires_after_a_day_and_a_dare_after_a_week() {
    let arcade = Arcade::start("--movable-clock");
    let answered = arcade.clear_memory("ann", "play memory --dare", 0).await;
    let unanswered = arcade.clear_memory("ann", "play memory 6 --dare", 0).await;
    arcade.ssh_with_input("bo", &format!("join {}", code_of(&answered)), "flip a1\n").await;
    arcade.ssh_with_input("cy", "play boat-race oars --dare", "roll\n").await;
    arcade.ssh("di", "play dungeon --dare").await;
    arcade.skip("23h");
    assert!(statuses(&arcade, "cy").await.is_empty());
    arcade.skip("1h");
    assert_eq!([statuses(&arcade, "bo").await, statuses(&arcade, "cy").await], [["lost"], ["waiting"]]);
    assert!(statuses(&arcade, "di").await.is_empty());
    assert!(arcade.json("bo", "news").await["news"][0]["text"].as_str().unwrap().contains("ran out: you lost"));
    arcade.skip("6d");
    assert!(arcade.error("di", &format!("join {}", code_of(&unanswered))).await.contains("expired"));
    assert_eq!(statuses(&arcade, "ann").await, ["expired", "won"]);
    assert_eq!(statuses(&arcade, "cy").await, ["waiting"]);
    arcade.json("di", &format!("record {}", unanswered["match"].as_str().unwrap())).await;
}

#[tokio::test]
async fn erasing_or_banning_a_player_withdraws_their_dares() {
    for order in ["player erase Zebedee --yes", "ban Zebedee"] {
        let arcade = Arcade::start("");
        arcade.ssh("bo", "name bo").await.ok();
        let open = arcade.clear_memory("Zebedee", "play memory --dare", 0).await;
        let taken = arcade.clear_memory("Zebedee", "dare bo memory", 0).await;
        let mut bo = arcade.seated("bo", &format!("join {}", code_of(&taken))).await;
        arcade.admin(order).ok();
        assert!(arcade.error("cy", &format!("join {}", code_of(&open))).await.contains("withdrawn"));
        let record = format!("record {}", taken["match"].as_str().unwrap());
        assert!(arcade.error("cy", &record).await.starts_with("match_live"), "bo is still playing that deal");
        assert_eq!(bo.finish().await["dare"]["status"], "expired");
        arcade.json("cy", &record).await;
        assert_eq!(arcade.ssh("bo", "news").await.ok().contains("Zebedee"), order.starts_with("ban"));
    }
}

#[tokio::test]
async fn ignoring_takes_no_dare_back() {
    for command in ["dare bo memory", "play memory --dare --invite", "play memory --dare"] {
        let arcade = Arcade::start("");
        arcade.ssh("bo", "name bo").await.ok();
        let bad = arcade.clear_memory("ann", command, 4).await;
        arcade.ssh("ann", "ignore bo").await.ok();
        let answer = arcade.clear_memory("bo", &format!("join {}", code_of(&bad)), 0).await;
        assert_eq!(answer["dare"]["status"], "won", "{command}");
        assert_eq!(arcade.json("ann", "profile").await["losses"], 1);
    }
}

#[tokio::test]
async fn an_answer_without_a_move_gives_the_dare_back_for_someone_else() {
    let arcade = Arcade::start("");
    let left = arcade.clear_memory("ann", "play memory --dare", 1).await;
    let spoiler = arcade.ssh_with_input("bo", "play memory --dare", "resign\n").await.ok();
    assert!(spoiler.contains("The dare goes back."), "{spoiler}");
    assert_eq!(statuses(&arcade, "ann").await, ["waiting"]);
    assert_eq!(arcade.json("ann", "profile").await["wins"], 0);
    let again = arcade.error("bo", &format!("join {}", code_of(&left))).await;
    assert!(again.starts_with("declined: You have seen"), "{again}");
    let answer = arcade.clear_memory("cy", "play memory --dare", 0).await;
    assert_eq!((code_of(&answer), &answer["dare"]["status"]), (code_of(&left), &json!("won")));
}

#[tokio::test]
async fn a_linked_key_brings_along_its_dares_and_its_place_in_a_tournament() {
    let arcade = Arcade::start("");
    let id = crate::tournaments::create(&arcade, "memory --for 1h --in 1h");
    arcade.line("phone", &format!("enter {id}")).await.until("waiting").await;
    let dare = arcade.clear_memory("bo", "dare phone memory", 0).await;
    arcade.clear_memory("ann", "dare phone memory", 0).await;
    let code = arcade.json("ann", "link").await["link"].as_str().unwrap().to_owned();
    arcade.ssh("phone", &format!("link {code}")).await.ok();
    assert_eq!(arcade.json("bo", &format!("standings {id}")).await["entries"][0]["name"], "ann");
    assert_eq!(statuses(&arcade, "ann").await, ["expired", "yours"], "nobody dares themselves");
    let answer = arcade.clear_memory("phone", &format!("join {}", code_of(&dare)), 0).await;
    assert_eq!(answer["dare"]["status"], "drew");
}

#[tokio::test]
async fn a_banned_player_cannot_be_dared() {
    let arcade = Arcade::at_noon("");
    arcade.ssh("bo", "name bo").await.ok();
    arcade.admin("ban bo --for 1h").ok();
    assert!(arcade.error("ann", "dare bo memory").await.starts_with("declined"));
    arcade.skip("2h");
    assert_eq!(arcade.clear_memory("ann", "dare bo memory", 0).await["dare"]["status"], "waiting");
}

#[tokio::test]
async fn a_guest_who_gives_up_does_not_rid_anyone_of_a_bad_open_dare() {
    let arcade = Arcade::start("");
    let bad = give_up(&arcade, "ann", "play memory --dare", 4).await;
    give_up(&arcade, "guest", &format!("join {}", code_of(&bad)), 5).await;
    assert_eq!(statuses(&arcade, "ann").await, ["waiting"]);
    assert_eq!(arcade.clear_memory("bo", "play memory --dare", 0).await["dare"]["status"], "won");
}

#[tokio::test]
async fn the_expiry_of_a_dare_is_no_news_to_whoever_ignores_its_sender() {
    let arcade = Arcade::start("--movable-clock");
    for user in ["bo", "cy"] {
        arcade.ssh(user, &format!("name {user}")).await.ok();
        arcade.clear_memory("ann", &format!("dare {user} memory"), 0).await;
    }
    arcade.ssh("bo", "ignore ann").await.ok();
    arcade.skip("8d");
    assert_eq!(statuses(&arcade, "ann").await, ["expired", "expired"]);
    assert!(arcade.ssh("cy", "news").await.ok().contains("has expired"));
    assert!(!arcade.ssh("bo", "news").await.ok().contains("has expired"));
}

//! Keys that are marked as programs.

use serde_json::json;

use crate::support::{Arcade, duel, finish};
use crate::tournaments::create;

#[tokio::test]
async fn a_program_is_marked_and_leaves_the_boards_for_good() {
    let arcade = Arcade::start("");
    arcade.score("hal").await;
    assert!(arcade.top_score().starts_with("hal "));
    arcade.admin("leaderboard reset --yes").ok();
    arcade.score("hal").await;
    arcade.ssh("hal", "program").await.fails(2, "keeps no ranked scores");
    assert!(arcade.error("guest", "program --yes").await.starts_with("needs_key"));
    assert_eq!(arcade.json("hal", "program --yes").await["program"], true);
    arcade.admin("leaderboard undo").ok();
    arcade.score("hal").await;
    assert_eq!(arcade.json("ann", "top boat-race").await["entries"], json!([]));
    assert_eq!(arcade.top_score(), "");
    assert_eq!(arcade.admin("events").ok(), "");

    arcade.admin("player rename hal eddie").ok();
    assert!(arcade.ssh("ann", "profile eddie").await.ok().contains("eddie (program)"));
    let kinds = &arcade.json("ann", "history eddie").await["matches"][0]["kinds"];
    assert!(kinds.as_array().unwrap().contains(&"program".into()), "{kinds}");
}

#[tokio::test]
async fn programs_are_paired_and_rated_among_themselves() {
    let arcade = Arcade::start("");
    for program in ["hal", "kit"] {
        arcade.ssh(program, "program --yes").await.ok();
    }
    let mut ann = arcade.line("ann", "play boat-race oars").await;
    ann.until("waiting").await;
    let mut programs = duel(&arcade, ["hal", "kit"], "boat-race oars").await;
    assert_eq!(programs[0].state["kinds"], json!(["program", "program"]));
    finish(&mut programs).await;
    let rated = arcade.json("bo", "ratings boat-race --programs").await;
    assert_eq!(rated["entries"].as_array().unwrap().len(), 2);
    assert_eq!(arcade.admin("ratings boat-race --programs --json").json(), rated);
    assert_eq!(arcade.admin("ratings boat-race --programs --csv").ok().lines().count(), 3);

    let mut inviter = arcade.line("bo", "play boat-race oars --invite").await;
    let code = inviter.until("waiting").await["invite"].as_str().unwrap().to_owned();
    let hal = arcade.seated("hal", &format!("join {code}")).await;
    inviter.until("state").await;
    finish(&mut [inviter, hal]).await;
    assert!(arcade.ssh("bo", "history").await.ok().contains("hal (program)"));
    assert_eq!(arcade.json("bo", "ratings boat-race --programs").await, rated);
    assert_eq!(arcade.json("bo", "ratings boat-race").await["entries"], json!([]));
}

#[tokio::test]
async fn a_program_takes_no_open_dare_or_tournament_of_people_and_never_becomes_a_person() {
    let arcade = Arcade::start("");
    arcade.ssh("hal", "program --yes").await.ok();
    for (user, flag, cause) in [("hal", "", "only for people"), ("ann", "--programs", "only for programs")] {
        let id = create(&arcade, &format!("boat-race --for 1h {flag}"));
        let error = arcade.error(user, &format!("enter {id}")).await;
        assert!(error.starts_with("unsupported_mode") && error.contains(cause), "{error}");
    }
    arcade.clear_memory("ann", "play memory 4 --dare", 0).await;
    assert!(arcade.seated("hal", "play memory 4 --dare").await.state["ghost"].is_null());
    arcade.ssh("kit", "program --yes").await.ok();
    let code = arcade.json("ann", "link").await["link"].as_str().unwrap().to_owned();
    assert!(arcade.error("kit", &format!("link {code}")).await.starts_with("unsupported_mode"));
}

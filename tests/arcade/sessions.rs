//! A refusal changes nothing, and a key's sessions agree with one another.

use serde_json::json;

use crate::support::{Arcade, Line, duel, eventually, finish, play_out};

async fn name_of(arcade: &Arcade, user: &str) -> String {
    arcade.ssh(user, "whoami --json").await.json()["name"].as_str().unwrap().into()
}

/// Leaves a solo game unfinished, and returns its id.
async fn park(arcade: &Arcade, user: &str) -> String {
    arcade.seated(user, "play memory 6 --solo").await.id().into()
}

async fn is_still_parked(arcade: &Arcade, user: &str, id: &str) -> bool {
    let resumed = arcade.seated(user, "resume").await;
    resumed.id() == id && resumed.some_move().is_some()
}

/// A prompt that is known to be open.
async fn prompt(arcade: &Arcade, user: &str) -> Line {
    let mut prompt = arcade.line(user, "").await;
    prompt.say("whoami").await;
    prompt.next().await;
    prompt
}

#[tokio::test]
async fn a_refused_play_neither_renames_nor_makes_a_player() {
    let arcade = Arcade::start("");
    for user in ["ann", "bo"] {
        arcade.ssh(user, &format!("name {user}")).await.ok();
    }
    let parked = park(&arcade, "ann").await;
    for user in ["ann", "cy"] {
        for command in ["play boat-race --with bo --name zed", "play boat-race --with zed --name zed"] {
            arcade.ssh(user, command).await.fails(1, "taken");
        }
    }
    assert_eq!((name_of(&arcade, "ann").await, arcade.query::<u32>("SELECT count(*) FROM players")), ("ann".into(), 2));
    assert!(is_still_parked(&arcade, "ann", &parked).await);
}

#[tokio::test]
async fn a_name_goes_with_its_own_command_and_no_later_one() {
    let arcade = Arcade::start("");
    let mut ann = arcade.line("ann", "").await;
    for refused in ["play chess", "join WRONG", "challenge nobody memory"] {
        ann.say(&format!("{refused} --name zed")).await;
        ann.until("error").await;
    }
    ann.say("play memory --solo").await;
    ann.until("state").await;
    assert_eq!(ann.name(), "ann");
}

#[tokio::test]
async fn whoever_loses_the_race_for_an_invite_keeps_their_game() {
    let arcade = Arcade::start("");
    for round in 0..8 {
        let users = ["bo", "cy"].map(|user| format!("{user}{round}"));
        let parked = [park(&arcade, &users[0]).await, park(&arcade, &users[1]).await];
        let mut host = arcade.line(&format!("ann{round}"), "play memory --invite").await;
        let join = format!("join {}", host.until("waiting").await["invite"].as_str().unwrap());
        let mut prompts = [prompt(&arcade, &users[0]).await, prompt(&arcade, &users[1]).await];
        tokio::join!(prompts[0].say(&join), prompts[1].say(&join));
        let answers = [prompts[0].next().await["event"].take(), prompts[1].next().await["event"].take()];
        let loser = answers.iter().position(|event| event == "error").unwrap();
        assert_eq!(answers[1 - loser], "state");
        assert!(is_still_parked(&arcade, &users[loser], &parked[loser]).await);
        let given_up = format!("SELECT result ->> 'reason' FROM matches WHERE code = '{}'", parked[1 - loser]);
        assert_eq!(arcade.query::<String>(&given_up), "aborted");
    }
}

#[tokio::test]
async fn a_withdrawn_challenge_cannot_be_accepted_and_costs_nothing() {
    let arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    let parked = park(&arcade, "ann").await;
    arcade.until_metric("matches", 0).await;
    let mut bo = prompt(&arcade, "bo").await;
    bo.say("challenge ann memory").await;
    ann.see("bo challenges you").await;
    bo.say("quit\nwhoami").await;
    while bo.next().await["name"].is_null() {}
    ann.until(|text| !text.contains("bo challenges you")).await.press("ys", "Boards").await;
    assert!(is_still_parked(&arcade, "ann", &parked).await);
}

#[tokio::test]
async fn an_open_prompt_learns_who_its_key_has_become() {
    let arcade = Arcade::start("");
    let mut first = prompt(&arcade, "ann").await;
    let parked = park(&arcade, "ann").await;
    first.say("resume").await;
    assert_eq!(first.until("state").await["match"], json!(parked));

    let mut stale = prompt(&arcade, "bo").await;
    let _busy = duel(&arcade, ["bo", "cy"], "memory").await;
    let mut innocent = arcade.line("di", "play memory").await;
    innocent.until("waiting").await;
    stale.say("play memory").await;
    assert_eq!(stale.next().await["code"], "already_playing");
    let _ed = arcade.seated("ed", "play memory").await;
    innocent.until("state").await;
}

#[tokio::test]
async fn a_session_that_watches_does_not_decline_for_the_prompt() {
    let arcade = Arcade::start("");
    arcade.ssh("ann", "name ann").await.ok();
    let pair = duel(&arcade, ["cy", "di"], "memory").await;
    let _watching = arcade.seated("ann", &format!("watch {}", pair[0].id())).await;
    let mut bo = prompt(&arcade, "bo").await;
    bo.say("challenge ann dungeon").await;
    assert_eq!(bo.until("error").await["message"], "ann is busy.");
    let mut ann = prompt(&arcade, "ann").await;
    bo.say("challenge ann dungeon").await;
    ann.until("challenge").await;
    ann.say("accept").await;
    assert_eq!(bo.until("state").await["game"], "dungeon");
}

#[tokio::test]
async fn a_word_after_a_match_with_nobody_to_hear_it_goes_to_the_lobby() {
    let arcade = Arcade::start("");
    let mut listener = prompt(&arcade, "bo").await;
    let mut ann = prompt(&arcade, "ann").await;
    for mode in ["--solo", "--bot", "--with kit"] {
        ann.say(&format!("play memory 2 {mode}")).await;
        ann.finish().await;
        ann.say(&format!("say after {mode}")).await;
        assert_eq!(listener.until("chat").await["text"], format!("after {mode}"));
    }
    ann.say("rematch").await;
    ann.until("state").await;
}

#[tokio::test]
async fn every_line_that_has_come_is_answered_before_the_end() {
    let arcade = Arcade::start("");
    let told = arcade.ssh_with_input("ann", "play boat-race --with kit --json", &"roll\n".repeat(5000)).await.ok();
    let states = told.matches(r#""event":"state""#).count();
    assert_eq!(states - 1 + told.matches("match_over").count(), 5000);
    assert!(told.lines().last().unwrap().contains(r#""event":"end""#));
}

#[tokio::test]
async fn a_top_score_file_that_blocks_holds_up_no_move() {
    let arcade = Arcade::start("");
    let mut racers = duel(&arcade, ["ann", "bo"], "boat-race").await;
    let mut others = duel(&arcade, ["cy", "di"], "boat-race").await;
    // Opening a pipe for writing waits until somebody reads it.
    let draft = arcade.path("TopScore.txt.new");
    nix::unistd::mkfifo(&draft, nix::sys::stat::Mode::S_IRWXU).unwrap();
    let meanwhile = async {
        eventually("the race is won", async || arcade.query::<u32>("SELECT count(*) FROM scores") == 1).await;
        play_out(&mut others, 4).await;
        std::fs::read_to_string(&draft).unwrap()
    };
    let (end, top_score) = tokio::join!(finish(&mut racers), meanwhile);
    assert!(top_score.starts_with(racers[end["winner"].as_u64().unwrap() as usize].name()));
}

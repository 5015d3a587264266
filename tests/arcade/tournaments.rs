//! Arena tournaments, for entrants, spectators and the host.

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::support::{Arcade, Line, eventually, finish, play_out};

pub fn create(arcade: &Arcade, words: &str) -> String {
    arcade.admin(&format!("tournament create {words} --json")).json()["tournament"].as_str().unwrap().into()
}

/// Two entrants at their first match.
pub async fn meet(arcade: &Arcade, id: &str, users: [&str; 2]) -> [Line; 2] {
    let mut first = arcade.line(users[0], &format!("enter {id}")).await;
    first.until("waiting").await;
    let second = arcade.seated(users[1], &format!("enter {id}")).await;
    first.until("state").await;
    [first, second]
}

/// Each entry's name and points.
pub fn points(standings: &Value) -> Value {
    standings["entries"].as_array().unwrap().iter().map(|entry| json!([entry["name"], entry["points"]])).collect()
}

/// The second resigns, after so many moves in all. Returns the standings that the first is then told, once both are
/// at their next match.
async fn concede(arcade: &Arcade, pair: &mut [Line; 2], moves: usize) -> Value {
    play_out(pair, moves).await;
    pair[1].say("resign").await;
    let standings = pair[0].until("standings").await;
    pair[1].until("standings").await;
    arcade.admin("skip-time 1min --wall-only").ok();
    for line in pair {
        line.until("waiting").await;
        line.until("state").await;
    }
    standings
}

#[tokio::test]
async fn entrants_play_match_after_match_to_final_standings_on_the_default_limits() {
    let mut arcade = Arcade::new("");
    arcade.write("arcade.toml", "matches_per_minute = 1\nturn_seconds = 0\n");
    arcade.spawn(arcade.command("serve --listen 127.0.0.1:0 --movable-clock"));
    let id = create(&arcade, "boat-race --for 10m --title =Cup");
    let mut pair = meet(&arcade, &id, ["ann", "bo"]).await;
    assert_eq!(pair[0].state["tournament"], *id);
    for expected in [2, 4, 8] {
        assert_eq!(points(&concede(&arcade, &mut pair, 6).await), json!([["ann", expected], ["bo", 0]]));
    }
    // The match under way when the time is up still counts, and no other starts.
    arcade.admin("skip-time 10m --wall-only").ok();
    play_out(&mut pair, 6).await;
    pair[0].say("resign").await;
    for mut line in pair {
        while line.until("standings").await["status"] != "finished" {}
        assert_eq!(line.status().await, 0);
    }
    let shown = arcade.admin(&format!("tournament show {id} --csv")).ok();
    assert_eq!(shown, "rank,name,points,wins,draws,losses\n1,ann,8,3,0,1\n2,bo,2,1,0,3\n");
    assert_eq!(arcade.json("cy", "tournaments").await["tournaments"][0]["status"], "finished");
    assert_eq!(arcade.json("ann", "news").await["news"][0]["text"], "You won =Cup, in a field of 2.");
    assert!(arcade.error("cy", &format!("enter {id}")).await.starts_with("tournament_over: =Cup has ended"));
    assert_eq!(arcade.json("cy", &format!("watch {id}")).await["status"], "finished");
}

#[tokio::test]
async fn a_restart_loses_no_match_and_no_point_of_a_key_or_a_guest() {
    let mut arcade = Arcade::start("--movable-clock");
    let id = create(&arcade, "boat-race --for 1h");
    let mut pair = meet(&arcade, &id, ["guest", "bo"]).await;
    concede(&arcade, &mut pair, 6).await;
    play_out(&mut pair, 3).await;
    let before = pair[0].state.clone();
    arcade.restart(Signal::SIGKILL).await;
    let guest = arcade.seated("guest", &format!("resume {}", before["resume"].as_str().unwrap())).await;
    let mut pair = [guest, arcade.seated("bo", &format!("enter {id}")).await];
    assert_eq!((&pair[1].state["match"], pair[1].seq()), (&before["match"], 3));
    // The clock starts again from now, so it is moved on as far as it was.
    arcade.admin("skip-time 1min --wall-only").ok();
    assert_eq!(points(&concede(&arcade, &mut pair, 4).await), json!([["player", 4], ["bo", 0]]));
}

#[tokio::test]
async fn no_first_move_in_twenty_seconds_loses_the_match_and_pauses_the_player() {
    let arcade = Arcade::start("--movable-clock --turn-seconds 0");
    let id = create(&arcade, "memory 4 --for 1h");
    let mut pair = meet(&arcade, &id, ["ann", "bo"]).await;
    pair.sort_by_key(|line| line.some_move().is_none());
    let [idle, other] = &mut pair;
    assert!((15_000..=20_000).contains(&idle.state["clock_ms"].as_u64().unwrap()));
    arcade.skip("20s");
    assert_eq!(idle.until("end").await["reason"], "timeout");
    idle.until("paused").await;
    assert_eq!(points(&other.until("standings").await), json!([[other.name(), 2], [idle.name(), 0]]));
    let late = arcade.seated("cy", &format!("enter {id}")).await;
    assert!(late.state["players"].as_array().unwrap().contains(&other.name().into()));
    idle.say("enter").await;
    idle.until("waiting").await;
    arcade.admin("skip-time 10s --wall-only").ok();
    let later = arcade.seated("di", &format!("enter {id}")).await;
    assert!(later.state["players"].as_array().unwrap().contains(&idle.name().into()));
}

#[tokio::test]
async fn an_entrant_is_still_paired_after_their_second_session_has_left_and_the_game_is_off() {
    let arcade = Arcade::start("");
    let id = create(&arcade, "boat-race --for 1h");
    let mut first = arcade.line("ann", &format!("enter {id}")).await;
    first.until("waiting").await;
    let mut second = arcade.line("ann", &format!("enter {id}")).await;
    second.until("waiting").await;
    second.say("quit").await;
    assert_eq!(second.status().await, 1);
    arcade.write("arcade.toml", "games = 'memory'");
    arcade.admin("reload").ok();
    let bo = arcade.seated("bo", &format!("enter {id}")).await;
    assert_eq!(first.until("state").await["match"], bo.state["match"]);
}

#[tokio::test]
async fn a_guest_who_leaves_before_any_match_keeps_their_name_and_is_told_the_way_back() {
    let arcade = Arcade::start("");
    let id = create(&arcade, "boat-race --for 1h");
    let mut gus = arcade.screen("guest", &format!("enter {id} --name gus")).await;
    gus.see("What is your name?").await.press("\r", "Your resume code is").await;
    let code = gus.after("Your resume code is ").trim_end_matches('.').to_owned();
    gus.press("\x03", "Come back with").await.ended().await;
    assert!(arcade.error("guest", &format!("enter {id} --name gus")).await.starts_with("name_taken"));
    let mut back = arcade.line("guest", &format!("resume {code}")).await;
    back.until("waiting").await;
    let _bo = arcade.seated("bo", &format!("enter {id}")).await;
    back.until("state").await;
    assert_eq!(back.name(), "gus");
}

pub async fn final_standings(arcade: &Arcade, id: &str) -> Value {
    let mut watcher = arcade.line("watcher", &format!("watch {id}")).await;
    loop {
        match watcher.next().await {
            standings if standings["status"] == "finished" => return standings,
            _ => {}
        }
    }
}

#[tokio::test]
async fn a_friend_who_resigns_at_once_gives_two_points_once_and_waits_longer_each_time() {
    let arcade = Arcade::start("--movable-clock");
    let id = create(&arcade, "boat-race --for 1h");
    let mut pair = meet(&arcade, &id, ["ann", "guest"]).await;
    for _ in 0..3 {
        assert_eq!(points(&concede(&arcade, &mut pair, 0).await), json!([["ann", 2], ["player", 0]]));
    }
    assert_eq!(arcade.json("ann", "profile").await["wins"], 0);
    // After a fourth forfeit the wait is 40 seconds, so a newcomer is paired first.
    pair[1].say("resign").await;
    pair[0].until("waiting").await;
    arcade.admin("skip-time 15s --wall-only").ok();
    let cy = arcade.seated("cy", &format!("enter {id}")).await;
    assert!(cy.state["players"].as_array().unwrap().contains(&"ann".into()));
}

#[tokio::test]
async fn nobody_wins_alone_or_without_a_point() {
    for users in [&["ann"][..], &["ann", "bo"]] {
        let arcade = Arcade::start("--movable-clock");
        let id = create(&arcade, "boat-race --for 1m --in 1h --title Cup");
        for user in users {
            arcade.line(user, &format!("enter {id}")).await.until("waiting").await;
        }
        arcade.admin("skip-time 2h --wall-only").ok();
        final_standings(&arcade, &id).await;
        assert!(arcade.ssh("ann", "news").await.ok().contains("Cup has ended. Nobody"));
        assert!(!arcade.ssh("ann", &format!("standings {id}")).await.ok().contains("wins!"));
    }
}

/// Plays until one boat is ahead, and returns whose it is.
async fn take_the_lead(pair: &mut [Line; 2]) -> String {
    play_out(pair, 6).await;
    loop {
        let boats = [0, 1].map(|seat| pair[0].state["view"]["boats"][seat].as_i64());
        if boats[0] != boats[1] {
            return pair[0].state["players"][usize::from(boats[1] > boats[0])].as_str().unwrap().into();
        }
        play_out(pair, 1).await;
    }
}

#[tokio::test]
async fn a_stalled_match_counts_for_its_leader_even_if_the_server_was_down_at_the_end() {
    for was_down in [false, true] {
        let mut arcade = Arcade::start("--movable-clock --turn-seconds 0");
        let id = create(&arcade, "boat-race --for 1m");
        let mut pair = meet(&arcade, &id, ["ann", "bo"]).await;
        let leader = take_the_lead(&mut pair).await;
        if was_down {
            arcade.stop(Signal::SIGKILL).await;
            arcade.database().execute_batch("UPDATE tournaments SET starts_at = 0, ends_at = 60").unwrap();
            arcade.boot();
            pair = [arcade.seated("ann", "resume").await, arcade.seated("bo", "resume").await];
            assert_eq!(arcade.json("cy", &format!("standings {id}")).await["status"], "running");
        }
        arcade.admin("skip-time 6m --wall-only").ok();
        let standings = points(&final_standings(&arcade, &id).await);
        assert_eq!((&standings[0], &standings[1][1]), (&json!([leader, 2]), &json!(0)));
        finish(&mut pair).await;
        assert_eq!(points(&arcade.json("cy", &format!("standings {id}")).await), standings);
    }
}

#[tokio::test]
async fn a_banned_or_erased_entrant_does_not_win() {
    for order in ["ban ann --for 1h", "ban ann", "player erase ann --yes"] {
        let arcade = Arcade::start("--movable-clock");
        let id = create(&arcade, "boat-race --for 10m");
        let mut pair = meet(&arcade, &id, ["ann", "bo"]).await;
        concede(&arcade, &mut pair, 6).await;
        arcade.admin(order).ok();
        arcade.admin("skip-time 20m --wall-only").ok();
        let standings = points(&final_standings(&arcade, &id).await);
        assert_eq!((standings.as_array().unwrap().len(), &standings[0][0]), (1, &json!("bo")), "{order}");
    }
}

#[tokio::test]
async fn a_guests_code_leads_to_the_tournament_that_they_entered_last() {
    let arcade = Arcade::start("--movable-clock");
    let old = create(&arcade, "boat-race --for 1m");
    let mut guest = arcade.line("guest", "").await;
    guest.say(&format!("enter {old}")).await;
    guest.until("waiting").await;
    let bo = arcade.seated("bo", &format!("enter {old}")).await;
    let code = guest.until("state").await["resume"].as_str().unwrap().to_owned();
    arcade.admin("skip-time 2m --wall-only").ok();
    bo.say("resign").await;
    while guest.until("standings").await["status"] != "finished" {}
    let new = create(&arcade, "memory --for 1h");
    guest.say(&format!("enter {new}")).await;
    guest.until("waiting").await;
    drop(guest);
    let mut back = arcade.line("guest", &format!("resume {code}")).await;
    back.until("waiting").await;
    let _cy = arcade.seated("cy", &format!("enter {new}")).await;
    assert_eq!(back.until("state").await["tournament"], new);
}

#[tokio::test]
async fn a_bad_tournament_is_refused_and_a_cancelled_one_lets_its_entrants_go() {
    let arcade = Arcade::start("--games boat-race,memory");
    for (words, status, cause) in [
        ("memory --for 5m --in -5m", 2, "in the past"),
        ("memory --for 4s", 2, "from 5s to 24h"),
        ("memory --for 25h", 2, "from 5s to 24h"),
        ("memory 3 --for 5m", 2, "no variant 3"),
        ("dungeon --for 5m", 1, "not on offer"),
        (&format!("memory --for 5m --title {}", "x".repeat(41)), 2, "1 to 40"),
    ] {
        arcade.admin(&format!("tournament create {words}")).fails(status, cause);
    }
    assert_eq!(arcade.admin("tournament list --json").json(), json!({"tournaments": []}));
    assert!(arcade.error("ann", "enter NOSUCH").await.starts_with("unknown_tournament"));
    let id = create(&arcade, "memory --for 5m --in 1h --title a\x1b[2Jb");
    let mut ann = arcade.line("ann", &format!("enter {id}")).await;
    ann.until("waiting").await;
    arcade.admin(&format!("tournament cancel {id}")).ok();
    let standings = ann.until("standings").await;
    assert_eq!((&standings["status"], &standings["title"]), (&json!("cancelled"), &json!("a[2Jb")));
    arcade.admin(&format!("tournament cancel {id}")).fails(1, "was cancelled");
    assert!(arcade.error("bo", &format!("enter {id}")).await.contains("was cancelled"));
}

#[tokio::test]
async fn the_lobby_counts_down_and_one_key_leads_through_the_matches_to_the_podium() {
    let arcade = Arcade::start("--movable-clock --motion false");
    let mut ann = arcade.lobby("ann").await;
    let id = create(&arcade, "boat-race --for 10m --in 5m --title Cup");
    ann.see("Cup: starts in 5 min, at 20").await.see("Press e to enter").await.press("e", "You are in.").await;
    let mut bo = arcade.line("bo", &format!("enter {id}")).await;
    bo.until("waiting").await;
    arcade.admin("skip-time 5m --wall-only").ok();
    ann.see("in the tournament").await.press("?", "Help").await;
    bo.until("state").await;
    bo.say("resign").await;
    bo.until("waiting").await;
    drop(bo);
    // Help is still open, and must not keep her from the next match.
    ann.see("You are number 1 of 2, with 2").await;
    arcade.admin("skip-time 16m --wall-only").ok();
    ann.see("ann wins!").await.press("\x1b", "q quit").await.press("a", "finished").await;
    ann.press("\r", "ann wins!").await;
}

#[tokio::test]
async fn the_projector_moves_on_by_itself_at_any_size_and_never_idles_out() {
    let arcade = Arcade::start("--movable-clock --idle-minutes 1 --motion false --public-address wall.test");
    let id = create(&arcade, "memory 4 --for 1h --title Cup");
    let mut wall = arcade.patient_screen("guest", &format!("watch {id}")).await;
    wall.see(&format!("ssh -t wall.test enter {id}")).await;
    for _ in 0..2 {
        arcade.skip("2m");
        wall.refold(200, 55, "leave").await.refold(80, 24, "leave").await;
    }
    let first = meet(&arcade, &id, ["ann", "bo"]).await;
    wall.see("#1 ann").await;
    let _second = meet(&arcade, &id, ["cy", "di"]).await;
    first[1].say("resign").await;
    wall.see("ann wins!").await;
    arcade.skip("4s");
    wall.until(|text| text.lines().any(|line| line.contains(" vs ") && line.contains(" cy"))).await;
    for (columns, rows) in [(40, 20), (70, 21), (120, 35), (300, 100)] {
        wall.refold(columns, rows, "leave").await.see("ann").await;
    }
    arcade.admin("skip-time 2h --wall-only").ok();
    wall.see("ann wins! ★").await;
    for (columns, rows) in [(40, 20), (200, 55), (80, 24)] {
        wall.refold(columns, rows, "leave").await.see("ann wins! ★").await;
    }
    arcade.admin("player rename ann anna").ok();
    arcade.admin("announce Well played").ok();
    wall.see("anna wins! ★").await.see("Well played").await;
    arcade.skip("30s");
    wall.until(|text| !text.contains("Well played")).await;
}

#[tokio::test]
async fn a_loser_who_erases_themselves_does_not_undo_the_win() {
    let arcade = Arcade::start("--movable-clock");
    let id = create(&arcade, "boat-race --for 10m --title Cup");
    let mut pair = meet(&arcade, &id, ["ann", "bo"]).await;
    concede(&arcade, &mut pair, 6).await;
    drop(pair);
    arcade.admin("player erase bo --yes").ok();
    arcade.admin("skip-time 20m --wall-only").ok();
    final_standings(&arcade, &id).await;
    assert!(arcade.ssh("ann", "news").await.ok().contains("You won Cup"));
}

#[tokio::test]
async fn a_kill_while_places_are_being_told_leaves_nobody_untold_or_told_twice() {
    let mut arcade = Arcade::start("--movable-clock");
    let id = create(&arcade, "boat-race --for 10m --title Cup");
    let mut pair = meet(&arcade, &id, ["ann", "bo"]).await;
    play_out(&mut pair, 6).await;
    arcade.admin("skip-time 10m --wall-only").ok();
    pair[1].say("resign").await;
    final_standings(&arcade, &id).await;
    arcade.stop(Signal::SIGKILL).await;
    // As it stands between one slice and the next.
    let cut_off = "DELETE FROM news WHERE id = (SELECT max(id) FROM news); UPDATE tournaments SET places_untold = 1";
    arcade.database().execute_batch(cut_off).unwrap();
    arcade.boot();
    eventually("all are told", async || arcade.query::<u32>("SELECT places_untold FROM tournaments") == 0).await;
    for user in ["ann", "bo"] {
        assert_eq!(arcade.json(user, "news").await["news"].as_array().unwrap().len(), 1, "{user}");
    }
}

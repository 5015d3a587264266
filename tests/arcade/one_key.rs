//! Someone who comes alone: one key to play, playing while waiting, and being remembered.

use serde_json::json;

use crate::support::{Arcade, DOWN, Screen, duel, eventually};

/// No duel ends by itself.
const STILL: &str = "--movable-clock --turn-seconds 0";

/// Waits for a Memory match, and meanwhile has turned one card alone.
async fn on_standby(arcade: &Arcade, user: &str) -> Screen {
    let mut screen = arcade.regular(user, "play memory", "Looking for an opponent").await;
    screen.press("s", "waiting for a person").await.press("a1", "find its pair").await;
    screen
}

#[tokio::test]
async fn a_newcomers_first_move_is_three_keys_away_and_the_next_newcomer_finds_them() {
    let arcade = Arcade::start("");
    let mut ann = arcade.screen("ann", "").await;
    ann.see("What is your name?").await.see("Top 5").await.press("\r", "play the bot").await;
    ann.press("\r", "Your turn").await.channel.send(" ").await;
    let own_moves = "SELECT count(*) FROM entries JOIN seats USING (match_id, seat) WHERE bot IS NULL";
    eventually("the move is made", async || arcade.query::<u32>(own_moves) == 1).await;

    let mut bo = arcade.screen("bo", "").await;
    bo.see("What is your name?").await.press("\r", "play ann now").await.press("\r", "Asking ann").await;
    ann.see("bo is here to play you: Boat Race classic").await.press("y", "esc menu").await;
    assert!(bo.see("esc menu").await.text().contains("ann"));
    assert!(
        ann.sent().contains("\x1b]9;Arcade: bo is here to play you") && bo.sent().contains("\x1b]2;Arcade: your match")
    );
    bo.press("\x03", "Thanks").await.ended().await;
    assert!(bo.sent().contains("\x1b[23;2t"), "the title is put back");
}

#[tokio::test]
async fn enter_starts_a_person_then_a_dare_then_the_last_choice() {
    let arcade = Arcade::start("");
    arcade.clear_memory("ann", "play memory 6 --solo", 0).await;
    let mut ann = arcade.lobby("ann").await;
    ann.press(DOWN, "play alone, 6x6").await;
    arcade.clear_memory("bo", "play memory --dare", 0).await;
    ann.see("answer bo's dare").await;
    let mut cy = arcade.line("cy", "play memory 8").await;
    cy.until("waiting").await;
    ann.see("play cy now, 8x8").await;
    drop(cy);
    ann.see("answer bo's dare").await.press("\r", "ann vs bo's ghost").await;
}

#[tokio::test]
async fn taking_a_match_sets_the_solo_game_aside_through_a_rematch_and_a_kill() {
    let mut arcade = Arcade::start(STILL);
    let mut ann = on_standby(&arcade, "ann").await;
    let mut bo = arcade.line("bo", "").await;
    bo.say("play memory").await;
    ann.see("bo is here to play you").await.press("y", "esc menu").await;
    bo.until("state").await;
    bo.say("resign").await;
    ann.see("bo resigned").await.press("r", "Waiting for bo").await;
    bo.say("rematch").await;
    ann.see("series").await;
    arcade.restart(nix::sys::signal::Signal::SIGKILL).await;
    arcade.ssh_with_input("ann", "resume", "resign\n").await.ok();
    let solo = arcade.seated("ann", "resume").await;
    assert_eq!((solo.seq(), &solo.state["players"]), (1, &json!(["ann"])));
}

#[tokio::test]
async fn whoever_lets_a_match_go_by_leaves_the_queue_and_plays_on() {
    let arcade = Arcade::start(STILL);
    let mut ann = on_standby(&arcade, "ann").await;
    let bo = arcade.line("bo", "play memory").await;
    ann.see("bo is here").await;
    drop(bo);
    ann.until(|text| !text.contains("bo is here") && text.contains("waiting for a person")).await;

    let mut cy = arcade.line("cy", "play memory").await;
    ann.see("cy is here").await;
    arcade.skip("15s");
    ann.see("have left the queue").await.press("b1", "1 turn").await;
    assert!(!ann.text().contains("waiting for a person"));
    arcade.seated("di", "play memory").await;
    cy.until("state").await;

    let mut ed = on_standby(&arcade, "ed").await;
    let _fay = arcade.line("fay", "play memory").await;
    ed.see("fay is here").await.press("n", "You have left the queue").await;
}

#[tokio::test]
async fn a_solo_game_can_be_challenged_and_a_duel_is_marked_busy() {
    let arcade = Arcade::start(STILL);
    let mut ann = arcade.regular("ann", "play memory --solo", "16 cards").await;
    let _duel = duel(&arcade, ["cy", "di"], "memory").await;
    let mut bo = arcade.lobby("bo").await;
    bo.press("o", "busy in a match").await.see("playing alone").await;
    assert!(arcade.ssh("ed", "who").await.ok().contains("cy (busy)"));
    assert_eq!(arcade.error("ed", "challenge cy memory").await, "declined: cy is in a match.");
    let mut ed = arcade.line("ed", "challenge ann dungeon").await;
    ann.see("ed challenges you: Dungeon").await.press("y", "Level 1").await;
    ed.until("state").await;
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM matches WHERE ended_at IS NOT NULL"), 0);
}

#[tokio::test]
async fn the_waiting_screen_has_chat_scores_and_whoever_waits_for_something_else() {
    let arcade = Arcade::start("");
    arcade.clear_memory("cy", "play memory --solo", 0).await;
    let mut ann = arcade.regular("ann", "play memory", "8 turns").await;
    let mut bo = arcade.line("bo", "play dungeon").await;
    ann.press("tanyone?\r", "ann anyone?").await.see("Join bo at Dungeon").await.press("j", "Level 1").await;
    bo.until("state").await;
}

#[tokio::test]
async fn alerts_can_be_turned_off() {
    let arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    ann.click("Settings", "Alerts").await.click("Alerts", "Alerts    off").await;
    let _bo = arcade.line("bo", "challenge ann memory").await;
    let sent = ann.see("bo challenges you").await.sent();
    assert!(sent.contains('\x07') && !sent.contains("\x1b]"));
}

#[tokio::test]
async fn the_lobby_tells_what_happened_until_it_has_been_seen() {
    let arcade = Arcade::at_noon("");
    let mut ann = arcade.regular("ann", "play boat-race --daily", "Learn it first").await;
    assert_eq!(arcade.json("ann", "dailies").await["dailies"][0]["status"], "open");
    ann.click("Begin my attempt", "Your turn").await;
    ann.press(&" ".repeat(200), "to share").await.press("\x03", "Thanks").await.ended().await;
    assert!(ann.text().contains("Arcade daily") && ann.text().contains("play boat-race --daily"), "{}", ann.text());
    arcade.clear_memory("ann", "play memory --dare", 0).await;
    arcade.skip_to_noon(1);
    arcade.clear_memory("bo", "play memory --dare", 1).await;

    let mut dropped = arcade.lobby("ann").await;
    dropped.see("While you were away").await;
    drop(dropped);
    arcade.until_metric("sessions", 0).await;
    let mut ann = arcade.lobby("ann").await;
    for text in ["bo answered your Memory 4x4 dare: you won", "Only you finished the daily Boat Race oars", "streak 1"]
    {
        ann.see(text).await;
    }
    ann.press(DOWN, "▸ Memory").await.see("While you were away").await.press("q", "Thanks").await.ended().await;
    let mut ann = arcade.lobby("ann").await;
    assert!(!ann.see("Latest").await.text().contains("While you were away"));
    ann.click("Dailies", "ann won with").await.see("New deals in 12 h").await.press("w", "space pause").await;
}

#[tokio::test]
async fn a_guest_is_told_how_to_get_a_key_and_how_to_resume() {
    let arcade = Arcade::start("");
    let mut guest = arcade.screen("guest", "").await;
    guest.see("your name?").await.press("kit\r", "need an SSH key").await.click("Dailies", "get a key").await;
    assert!(!guest.press("\r", "ssh-keygen").await.text().contains("Begin my attempt"));

    let run = arcade.seated("guest", "play memory --solo").await;
    let (name, code) = (run.name().to_owned(), run.state["resume"].as_str().unwrap().to_owned());
    drop((guest, run));
    arcade.until_metric("sessions", 0).await;
    let told = format!("A guest called {name} has a match unfinished");
    assert!(arcade.ssh("guest", "play boat-race --bot").await.out.contains(&told));
    assert!(arcade.error("guest", &format!("name {name}")).await.contains(&told));
    let mut back = arcade.screen("guest", "").await;
    back.see(&told).await.press(&format!("{code}\r"), "16 cards left").await;
}

#[tokio::test]
async fn two_who_are_both_playing_meanwhile_are_both_asked_and_both_keep_their_games() {
    let arcade = Arcade::start(STILL);
    let mut ann = on_standby(&arcade, "ann").await;
    let mut bo = arcade.regular("bo", "play memory", "Asking ann").await;
    bo.press("s", "waiting for a person").await;
    ann.see("bo is here").await.press("y", "Asking bo").await;
    bo.see("ann is here").await.press("y", "t chat").await;
    ann.see("esc menu").await;
    assert_eq!(arcade.query::<u32>("SELECT count(set_aside) FROM held_seats"), 2);
}

#[tokio::test]
async fn joining_someone_who_waits_keeps_an_unfinished_game_and_asks_nothing() {
    let arcade = Arcade::start(STILL);
    let mut ann = on_standby(&arcade, "ann").await;
    ann.press("\x1b", "Keep playing").await.press(&format!("{DOWN}{DOWN}\r"), "stopped waiting for a person").await;
    let _bo = arcade.line("bo", "play boat-race").await;
    ann.see("play bo now").await.press(&format!("{DOWN}\r"), "esc menu").await;
    assert_eq!(arcade.query::<u32>("SELECT count(set_aside) FROM held_seats"), 1);
}

#[tokio::test]
async fn a_key_that_is_still_held_leaves_a_classic_ending_alone_and_that_leads_to_oars() {
    let arcade = Arcade::start("--motion false");
    let mut ann = arcade.regular("ann", "play boat-race --bot", "Your turn").await;
    ann.race().await;
    ann.press(&" ".repeat(20), "Press n for oars").await.press("n", "Boat Race oars").await.see("●●● oars").await;
}

#[tokio::test]
async fn the_lobbys_top_five_is_of_what_its_row_would_play() {
    let arcade = Arcade::start("");
    arcade.clear_memory("ann", "play memory 6 --solo", 0).await;
    let mut ann = arcade.lobby("ann").await;
    ann.press(DOWN, "Top 5 · Memory 6x6").await.see("18 turns").await;
    ann.go_down_to("Dailies").await.see("Top 5 · Boat Race").await;
}

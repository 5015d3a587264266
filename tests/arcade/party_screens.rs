//! Parties on the full screen.

use crate::parties::{Party, until, until_status};
use crate::support::Arcade;

#[tokio::test]
async fn a_party_is_started_from_the_lobby_joined_by_its_code_and_played_to_the_podium() {
    let arcade = Arcade::at_noon("");
    let mut ann = arcade.lobby("ann").await;
    ann.click("With friends", "Party: 1 to 200").await.press("\r", "3 rounds of each game in turn").await;
    let code = ann.after(" join ");
    ann.press("g", "Each game in turn").await.click("Memory 4x4", "3 rounds of Memory 4x4").await;
    ann.press("m", "Rounds: 3").await.click("Rounds", "9 rounds").await.click("2 rounds", "2 rounds of Memory").await;

    let mut bo = arcade.lobby("bo").await;
    bo.click("With friends", "Code:")
        .await
        .click("Code:", "Enter a code")
        .await
        .press(&format!("{}\r", code.to_lowercase()), "ann will start it")
        .await;
    let mut cy = arcade.line("cy", &format!("join {code}")).await;
    let mut wall = arcade.screen("guest", &format!("watch {code}")).await;
    wall.see(" cy   bo   ann").await;
    bo.press("t", "say").await.press("hello\r", "bo hello").await;
    ann.see("bo hello").await;

    for round in [1, 2] {
        ann.press("\r", &format!("Round {round} of 2: Memory 4x4")).await.see("Find the pairs.").await;
        arcade.skip("3s");
        cy.until("state").await;
        for screen in [&mut ann, &mut bo] {
            screen.see("16 cards left").await.press("a1", "Now find its pair").await.see("░cy 0").await;
        }
        arcade.clear(&mut cy, 0).await;
        assert!(!wall.see("1 of 3 done").await.text().contains("turn"));
        for screen in [&mut ann, &mut bo] {
            screen.press("q", "Resign").await.click("Resign", "You resigned").await;
        }
        until(&mut cy, |party| party["status"] != "playing").await;
        arcade.skip("3s");
        for screen in [&mut ann, &mut bo, &mut wall] {
            screen.see(&format!("Round {round}: the replay")).await;
        }
        arcade.skip("10s");
        ann.see(if round == 1 { "cy wins round 1, with" } else { "cy wins!" }).await;
    }
    wall.see("cy wins!").await;
    bo.see("You are number 2 of 3").await.press("q", "You have left the party").await;
}

#[tokio::test]
async fn the_leader_locks_and_kicks_by_menu_and_a_newcomer_gives_only_a_name() {
    let arcade = Arcade::start("");
    let mut ann = arcade.regular("ann", "party --host-only", "Nobody has come yet").await;
    let code = ann.after(" join ");
    let mut pupil = arcade.screen("guest", &format!("join {code}")).await;
    pupil.see("take this name").await.press("kim\r", "You are in.").await;
    ann.press("m", "Lock the door").await.click("Lock the door", "The party is locked.").await;
    ann.press("m", "Kick someone").await.click("Kick someone", "Kick whom?").await;
    ann.press("kim\r", "Nobody has come yet").await;
    pupil.see("You have been kicked out of the party.").await;
    ann.press("q", "Leave the party?").await.press("j\r", &format!("its code is {code}")).await;
}

#[tokio::test]
async fn every_scene_fits_every_window() {
    let arcade = Arcade::at_noon("");
    let mut party = Party::gather(&arcade, "boat-race --rounds 2 --bots 7", &["ann"]).await;
    let mut walls = Vec::new();
    for term in ["xterm-256color", "vt100"] {
        walls.push(arcade.terminal("guest", term, &format!("watch {}", party.code)).await);
    }
    let mut look = async |text: &str| {
        for wall in &mut walls {
            wall.see(text).await;
            for (columns, rows) in [(40, 20), (45, 60), (300, 21), (200, 55), (80, 24)] {
                wall.refold(columns, rows, " leave").await;
            }
        }
    };
    look("easy bot").await;
    for status in ["between", "finished"] {
        party.start(&arcade).await;
        look("of 8 done").await;
        party.lines[0].finish().await;
        until_status(&mut party.lines[0], status).await;
        look("the replay").await;
        arcade.skip("12s");
        look("score  gain").await;
    }
}

#[tokio::test]
async fn only_the_founder_is_offered_to_sit_out() {
    let arcade = Arcade::start("");
    let mut ann = arcade.regular("ann", "party", "m lead").await;
    let code: String = arcade.query("SELECT code FROM parties");
    let mut bo = arcade.regular("bo", &format!("join {code}"), "ann will start it").await;
    assert!(ann.press("m", "Kick someone out").await.text().contains("Sit out"));
    drop(ann);
    assert!(!bo.see("m lead").await.press("m", "Kick someone out").await.text().contains("Sit out"));
}

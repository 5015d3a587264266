//! What a person types goes where they meant it, or nowhere.

use russh::Pty;

use crate::support::{Arcade, Connection, Screen, eventually, handshake, holdable};

#[tokio::test]
async fn a_draft_outlasts_the_start_of_a_rematch_and_plays_no_move() {
    let arcade = Arcade::start("");
    let mut ann = arcade.regular("ann", "play dungeon", "Looking for").await;
    let mut bo = arcade.line("bo", "").await;
    bo.say("play dungeon").await;
    bo.until("state").await;
    bo.say("resign").await;
    ann.see("Level 1").await.press("\x1b", "Keep playing").await.press("\x1b[B\r", "rematch").await;
    ann.press("r", "Waiting for bo").await.press("twas a ", "say was a").await;
    bo.say("rematch").await;
    ann.see("series").await.press("sad dash", "say was a sad dash").await.press("\r", "ann was a sad dash").await;
    assert_eq!(bo.until("chat").await["text"], "was a sad dash");
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM entries WHERE match_id = 2"), 0);
}

#[tokio::test]
async fn keys_sent_before_a_match_has_reached_the_screen_are_not_played() {
    let arcade = Arcade::start("");
    arcade.ssh("ann", "name ann").await.ok();
    let (link, flow) = holdable(&arcade).await;
    let connection = Connection::log_in(handshake(link, "OpenSSH_far_away").await.unwrap(), "ann").await.unwrap();
    let mut ann = Screen::new(connection.open(Some(("xterm", 80, 24)), "play dungeon").await, 80, 24);
    ann.see("Looking for").await.press("?", "three levels").await;
    let prompt = connection.open(None, "").await;
    flow.send(false).unwrap();
    let _bo = arcade.seated("bo", "play dungeon").await;
    ann.channel.send("dsds").await;
    // This follows the keys on the same link, and so shows that they have arrived.
    prompt.send("name annie\n").await;
    eventually("the keys have arrived", async || arcade.admin("who").ok().contains("annie")).await;
    flow.send(true).unwrap();
    ann.see("Level 1").await.press("j", "Jump: 5").await;
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM entries"), 0);
}

#[tokio::test]
async fn a_field_has_the_word_keys_the_keypads_enter_and_the_real_cursor() {
    let arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    ann.press("tgood gaem\x1b\x7fquick 世界\x1bb", "say good quick 世界").await;
    let screen = ann.terminal.screen();
    let (row, column) = screen.cursor_position();
    assert!(!screen.hide_cursor() && screen.cell(row, column).unwrap().contents() == "世");
    ann.press("\x1bOMt123", "ann good quick 世界").await.see("say 123").await;
    assert!(ann.press("\x1b", "q quit").await.terminal.screen().hide_cursor());
}

#[tokio::test]
async fn caps_lock_changes_nothing_and_another_alphabet_gets_a_hint() {
    let arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    ann.press("ы", "Switch your keyboard layout").await.press("S", "Boards").await;
    ann.press("\x1b", "q quit").await.press("TПривет\r", "ann Привет").await;
}

#[tokio::test]
async fn the_wheel_sends_no_arrows_and_the_dungeon_leads_with_its_letters() {
    let arcade = Arcade::start("");
    let mut ann = arcade.regular("ann", "play dungeon --solo", "x sword").await;
    assert!(ann.sent().contains("\x1b[?1007l"));
    assert!(!ann.text().contains("Shift"));
    let rules = arcade.ssh("ann", "help dungeon").await.ok();
    assert!(rules.find("Shift").is_none_or(|shift| rules.find("x, then") < Some(shift)), "{rules}");
    ann.press("\x03", "Thanks").await.ended().await;
    assert!(ann.sent().contains("\x1b[?1007h"));
}

#[tokio::test]
async fn line_mode_erases_a_line_longer_than_the_window() {
    let arcade = Arcade::start("");
    let mut ann = Screen::new(arcade.connect("ann").await.open(Some(("dumb", 40, 24)), "").await, 40, 24);
    ann.press(&format!("{}z", "#".repeat(99)), "#z")
        .await
        .press(&format!("{}whoami", "\x7f".repeat(100)), "whoami")
        .await;
    assert!(!ann.text().contains('#'), "{}", ann.text());
    ann.press("\r", "You are ann").await;
}

#[tokio::test]
async fn line_mode_does_not_echo_to_a_terminal_that_asked_for_none() {
    let arcade = Arcade::start("");
    let channel = arcade.connect("ann").await.reserve().await;
    channel.inner.request_pty(false, "dumb", 80, 24, 0, 0, &[(Pty::ECHO, 0)]).await.unwrap();
    let mut ann = Screen::new(channel.start(None, "").await, 80, 24);
    assert!(!ann.press("  whoami\r", "You are ann").await.text().contains("  whoami"));
}

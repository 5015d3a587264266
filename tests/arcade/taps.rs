//! A phone: a window of 40x20, and a keyboard with no arrows and no Esc.

use crate::support::{Arcade, Screen};

async fn phone(arcade: &Arcade, command: &str, last_hint: &str) -> Screen {
    arcade.ssh("ann", "name ann").await.ok();
    let mut screen =
        Screen::new(arcade.connect("ann").await.open(Some(("xterm-256color", 40, 20)), command).await, 40, 20);
    screen.see(last_hint).await;
    screen
}

#[tokio::test]
async fn a_race_is_played_by_tapping_the_die_the_river_and_the_oars() {
    let arcade = Arcade::start("--motion false");
    let mut ann = phone(&arcade, "play boat-race oars --solo", "space roll").await;
    ann.click(" ? ", "keep").await.click("+1: ", "●●○").await;
    ann.tap(20, 9, "keep").await.click("space sail", "space roll").await;
    assert_eq!(arcade.query::<String>("SELECT group_concat(text) FROM entries"), "roll,row +1,roll,row 0");
}

#[tokio::test]
async fn every_card_of_the_largest_table_can_be_tapped() {
    let arcade = Arcade::start("--motion false");
    let mut ann = phone(&arcade, "play memory 10 --solo", "100 cards left").await;
    let text = ann.text();
    let column = text.lines().find(|line| line.contains(" i ")).unwrap().chars().count();
    let row = text.lines().position(|line| line.trim_start().starts_with("10")).expect(&text);
    ann.tap(column, row + 1, "Now find its pair").await;
    assert_eq!(arcade.query::<String>("SELECT text FROM entries"), "flip j10");
}

#[tokio::test]
async fn a_tap_in_the_dungeon_walks_and_a_tapped_key_arms() {
    let arcade = Arcade::start("--motion false");
    let mut ann = phone(&arcade, "play dungeon --solo", "q menu").await;
    // Nothing stands within two cells of the start.
    ann.click("j jump", "Jump: 5").await.click("-5", "95 points").await;
    ann.tap(1, 2, "94 points").await.tap(1, 2, "93 points").await;
    assert_eq!(arcade.query::<String>("SELECT group_concat(text) FROM entries"), "jump right,step left,step left");
}

#[tokio::test]
async fn every_page_fits_and_is_reached_and_left_with_letters() {
    let arcade = crate::compatibility::revive("format-1", "--motion false", "");
    arcade.ssh_with_input("ann", "resume", "resign\n").await;
    let mut ann = phone(&arcade, "", "q quit").await;
    for (keys, text) in [
        ("ml", "[oars]"),
        ("m\r", "Invite a friend"),
        ("s", "▸ Boat Race oars"),
        ("pm", "Bests"),
        ("phm", "Bots beaten"),
        ("pk", "in use"),
        ("ph\rl", "move 1 of"),
        ("w", "Live matches"),
        ("o", "Online"),
        ("n", "No news yet"),
        ("?jjj", "line mode"),
        ("kkk\r", "New deals in"),
        ("kk\rjj\r\r\r", "line to"),
        ("k\rk", "▸ Name"),
    ] {
        ann.press(keys, text).await;
        while !ann.text().contains("q quit") {
            let before = ann.until(|text| text.lines().skip(18).any(|line| line.contains("q "))).await.text();
            ann.channel.send("q").await;
            ann.until(|text| text != before).await;
        }
        ann.press("\x1b[H", "▸ Boat Race").await;
    }
}

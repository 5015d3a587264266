//! What terminals differ in: escape strings, the mouse, the keys that scroll, and the focus.

use vt100::MouseProtocolMode;

use crate::support::{Arcade, Screen};
use crate::tournaments::create;

const PAGE_UP: &str = "\x1b[5~";
const PAGE_DOWN: &str = "\x1b[6~";
const HOME: &str = "\x1b[H";
const END: &str = "\x1b[F";
const WHEEL_UP: &str = "\x1b[<64;5;5M";
const WHEEL_DOWN: &str = "\x1b[<65;5;5M";

fn has_mouse_reports(screen: &Screen) -> bool {
    screen.terminal.screen().mouse_protocol_mode() != MouseProtocolMode::None
}

/// Each of them moves on from the top, and its opposite comes back. `last` shows only at the end.
async fn scrolls_by_every_key(screen: &mut Screen, last: &str) {
    let top = screen.text();
    assert!(!top.contains(last), "{top}");
    for (down, up) in [(PAGE_DOWN, PAGE_UP), (WHEEL_DOWN, WHEEL_UP), (END, HOME)] {
        screen.channel.send(down).await;
        screen.until(|text| text != top && (down != END || text.contains(last))).await;
        screen.channel.send(up).await;
        screen.until(|text| text == top).await;
    }
}

#[tokio::test]
async fn a_notification_is_plain_ascii_and_wrapped_for_a_multiplexer() {
    let arcade = Arcade::start("");
    arcade.ssh("bo", "name ěc").await.ok();
    for (user, term, opening) in [
        ("ann", "xterm", "\\\x1b]9;"),
        ("cy", "screen.xterm-256color", "\x1bP\x1b]9;"),
        ("di", "tmux-256color", "\x1bPtmux;\x1b\x1b]9;"),
    ] {
        arcade.ssh(user, &format!("name {user}")).await.ok();
        let mut screen = arcade.terminal(user, term, "").await;
        screen.see("q quit").await;
        let _challenger = arcade.line("bo", &format!("challenge {user} memory")).await;
        let sent = screen.see("ěc challenges").await.sent();
        assert!(sent.contains(&format!("{opening}Arcade: ec ")) && sent.contains("\x1b]2;Arcade: ec "), "{sent:?}");
    }
}

#[tokio::test]
async fn a_window_that_has_the_focus_gets_no_notification() {
    let arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    assert!(ann.sent().contains("\x1b[?1004h\x1b[?1004$p"));
    for (number, (report, is_notified)) in
        [("\x1b[?1004;1$y", false), ("\x1b[O", true), ("\x1b[I", false)].iter().enumerate()
    {
        ann.press(&format!("{report}s"), "Boards").await.press("q", "q quit").await;
        arcade.admin(&format!("announce number{number}")).ok();
        let sent = ann.see(&format!("number{number}")).await.sent();
        assert_eq!(sent.contains(&format!("]9;Arcade: number{number}")), *is_notified, "{report:?}");
    }
    ann.press("q", "Thanks").await.ended().await;
    assert!(ann.sent().contains("\x1b[?1004l"));
}

#[tokio::test]
async fn falling_to_line_mode_puts_the_title_back() {
    let arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    ann.refold(30, 10, "Press Enter").await;
    arcade.admin("announce hello").ok();
    while !ann.sent().contains("\x1b]2;Arcade: hello") {
        ann.read().await;
    }
    ann.press("\r", "Welcome").await;
    assert!(ann.sent().contains("\x1b[23;2t") && ann.sent().contains("\x1b[?1004l"));
}

#[tokio::test]
async fn with_the_mouse_off_neither_the_wheel_nor_a_click_makes_a_move() {
    let arcade = Arcade::start("");
    arcade.ssh("ann", "name ann").await.ok();
    arcade.database().execute(r#"UPDATE players SET preferences = '{"mouse":false}'"#, []).unwrap();
    let mut ann = arcade.screen("ann", "play dungeon --solo").await;
    assert!(has_mouse_reports(ann.see("x sword").await), "or the wheel would send arrows");
    ann.tap(30, 6, "").await.press(&[WHEEL_DOWN, WHEEL_UP, "?"].concat(), "Help: Dungeon").await;
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM entries"), 0);
    assert!(!has_mouse_reports(&ann));
}

#[tokio::test]
async fn an_old_style_click_far_to_the_right_types_nothing() {
    let arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    ann.press("ta", "say a").await.channel.send(*b"\x1b[M \xc2\x98*\x1b[M#\xc2\x98*\x1b[M \x98*\x1b[M#\x98*").await;
    ann.press("b\r", "ann ab").await;
}

#[tokio::test]
async fn help_lists_and_a_podium_scroll_by_every_key() {
    let arcade = Arcade::at_noon("");
    let id = create(&arcade, "boat-race --for 1min --in 1h");
    for number in 10..40 {
        arcade.line(&format!("pupil{number}"), &format!("enter {id}")).await.until("waiting").await;
    }
    let mut ann = arcade.regular("ann", "play dungeon --solo", "x sword").await;
    let rules = arcade.ssh("ann", "rules dungeon").await.ok();
    let last_word = rules.lines().nth_back(1).unwrap().rsplit(' ').next().unwrap();
    scrolls_by_every_key(ann.press("?", "j more").await, last_word).await;

    let mut bo = arcade.lobby("bo").await;
    bo.refold(40, 20, "q quit").await;
    scrolls_by_every_key(bo.press("s", "No scores yet").await, "The Deep ratings").await;

    arcade.skip("2h");
    let mut projector = arcade.screen("cy", &format!("watch {id}")).await;
    scrolls_by_every_key(projector.see("finished").await.see("pupil10").await, "pupil39").await;
}

#[tokio::test]
async fn chat_scrolls_by_pages_and_home_goes_to_the_start_of_a_draft_if_there_is_one() {
    let arcade = Arcade::start("");
    for number in 10..30 {
        arcade.ssh(&format!("pupil{number}"), &format!("say line{number}")).await.ok();
    }
    let mut ann = arcade.lobby("ann").await;
    ann.press("t", "enter send").await.press(WHEEL_UP, " 1 newer").await.press(PAGE_UP, " 9 newer").await;
    ann.press(HOME, "line10").await.press(PAGE_DOWN, " 4 newer").await.press(&format!("b{HOME}a"), "say ab").await;
}

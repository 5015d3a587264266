//! The painted screens: they fill any window, can be read in any colours, and keep to their budgets of bytes.

use serde_json::Value;
use vt100::Color;

use crate::compatibility::revive;
use crate::support::{Arcade, Screen};

const SIZES: [(u16, u16); 7] = [(40, 20), (44, 38), (64, 20), (80, 24), (120, 35), (200, 55), (300, 100)];
const GAMES: [(&str, &str); 3] = [("ann", "bo"), ("cy", "di"), ("ed", "fay")];

fn arcade() -> Arcade {
    revive("format-1", "--motion false", "")
}

fn painted_share(screen: &Screen) -> f64 {
    screen.cells().filter(|cell| cell.bgcolor() != Color::Default).count() as f64 / screen.cells().count() as f64
}

#[tokio::test]
async fn every_game_fills_every_window_and_refolds_in_mid_match() {
    let arcade = arcade();
    for (user, rival) in GAMES {
        let rival = arcade.seated(rival, "resume").await;
        let river = rival.state["view"]["river"].as_array().cloned().unwrap_or_default();
        let mut screen = arcade.screen(user, "resume").await;
        screen.see("esc menu").await;
        for (columns, rows) in SIZES {
            let text = screen.refold(columns, rows, " menu").await.text();
            assert!(painted_share(&screen) > 0.4, "{columns}x{rows}: {}\n{text}", painted_share(&screen));
            let label = |feature: &Value| match feature["push"].as_i64().unwrap() {
                push @ ..0 => format!("#{}", -push),
                push => format!("C{push}"),
            };
            if river.is_empty() {
                continue;
            }
            let map = screen.press("m", "close-up").await.text();
            screen.press("m", "m map").await;
            for shown in [&text, &map] {
                let cells: Vec<_> = shown.chars().collect();
                let is_label = |pair: &[char]| "#C".contains(pair[0]) && pair[1].is_ascii_digit();
                assert!(!cells.windows(4).any(|four| four.chunks(2).all(is_label)), "labels touch:\n{shown}");
            }
            for wanted in river.iter().map(label) {
                let expected = river.iter().filter(|feature| label(feature) == wanted).count();
                assert_eq!(map.matches(&wanted).count(), expected, "{wanted} at {columns}x{rows}\n{map}");
            }
        }
    }
}

#[tokio::test]
async fn a_whole_frame_keeps_to_its_budget() {
    let arcade = arcade();
    let largest_table = arcade.regular("kit", "play memory 10 --solo", "esc menu").await;
    let mut screens = vec![largest_table, arcade.lobby("lee").await];
    for (user, _) in GAMES {
        screens.push(arcade.regular(user, "resume", "esc menu").await);
    }
    for screen in &mut screens {
        screen.refold(80, 24, "? ").await;
        let start = screen.bytes.windows(4).rposition(|bytes| bytes == b"\x1b[2J").unwrap();
        assert!(screen.bytes.len() - start <= 12_000, "{}\n{}", screen.bytes.len() - start, screen.text());
    }
}

const XTERM: [u32; 16] = [
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00,
    0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];
const PUTTY: [u32; 16] = [
    0x000000, 0xbb0000, 0x00bb00, 0xbbbb00, 0x0000bb, 0xbb00bb, 0x00bbbb, 0xbbbbbb, 0x555555, 0xff5555, 0x55ff55,
    0xffff55, 0x5555ff, 0xff55ff, 0x55ffff, 0xffffff,
];

fn rgb(colour: Color, sixteen: &[u32; 16], default: u32) -> [u8; 3] {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [_, red, green, blue] = match colour {
        Color::Default => default.to_be_bytes(),
        Color::Idx(index @ ..16) => sixteen[usize::from(index)].to_be_bytes(),
        Color::Idx(index @ 232..) => [8 + 10 * (index - 232); 4],
        Color::Idx(index) => [0, (index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level),
        Color::Rgb(red, green, blue) => [0, red, green, blue],
    };
    [red, green, blue]
}

/// As WCAG defines it, from 1 to 21.
fn contrast(colours: [[u8; 3]; 2]) -> f64 {
    let linear = |value: u8| match f64::from(value) / 255.0 {
        value @ ..=0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    let [one, other] = colours.map(|[r, g, b]| 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05);
    one.max(other) / one.min(other)
}

fn assert_legible(screen: &Screen) {
    for cell in screen.cells().filter(|cell| cell.contents().starts_with(char::is_alphanumeric)) {
        for (sixteen, paper) in [(&XTERM, 0), (&XTERM, 0xffffff), (&PUTTY, 0), (&PUTTY, 0xffffff)] {
            let ink = match cell.fgcolor() {
                Color::Idx(index @ ..8) if cell.bold() => Color::Idx(index + 8),
                ink => ink,
            };
            let ratio = contrast([rgb(ink, sixteen, paper ^ 0xffffff), rgb(cell.bgcolor(), sixteen, paper)]);
            let colours = (cell.contents(), ink, cell.bgcolor());
            assert!(ratio >= 3.0, "{colours:?} on paper {paper:06x} has {ratio:.2}\n{}", screen.text());
        }
    }
}

/// The settings page shows every role that text can have.
#[tokio::test]
async fn all_text_can_be_read_on_white_and_on_black() {
    let arcade = arcade();
    for (user, term, colour_term) in [("kit", "xterm", ""), ("lee", "xterm-256color", ""), ("mo", "xterm", "truecolor")]
    {
        let open = async |user: &str, command: &str| {
            let channel = arcade.connect(user).await.reserve().await;
            channel.inner.set_env(false, "COLORTERM", colour_term).await.unwrap();
            Screen::new(channel.start(Some((term, 80, 24)), command).await, 80, 24)
        };
        let mut lobby = open(user, "").await;
        assert_legible(lobby.see("looks broken").await);
        assert_legible(lobby.press("\rthello\r", &format!("{user} hello")).await);
        assert_legible(lobby.press("k\r", "-15 bite").await);
        assert_legible(lobby.press("\r", "colour-blind").await);
        assert_legible(lobby.press("q", "q quit").await);
        for (user, _) in GAMES {
            let mut game = open(user, "resume").await;
            assert_legible(game.see("esc menu").await);
            assert_legible(game.refold(40, 20, "q menu").await);
        }
    }
}

#[tokio::test]
async fn a_seat_has_one_colour_on_the_board_and_beside_it() {
    let arcade = arcade();
    for term in ["xterm", "xterm-256color"] {
        let mut ann = arcade.terminal("ann", term, "resume").await;
        ann.see("esc menu").await;
        let badges = ann.cells().filter(|cell| cell.contents() == "A" && cell.bgcolor() != Color::Default);
        let colours: Vec<_> = badges.map(|cell| cell.bgcolor()).collect();
        assert!(colours.len() >= 2 && colours.iter().all(|colour| *colour == colours[0]), "{colours:?}");
    }
}

#[tokio::test]
async fn a_window_too_small_for_pictures_goes_on_in_line_mode() {
    let arcade = Arcade::start("");
    let mut ann = arcade.regular("ann", "play memory 4 --solo", "16 cards left").await;
    ann.refold(39, 30, "leave.").await.see("This window is 39x30").await;
    ann.press("a1\r", "The cards are dealt").await.press("flip a1\r", "You turned a1").await;
    assert!(!ann.terminal.screen().alternate_screen());
    assert_eq!(arcade.admin("who --json").json()["sessions"][0]["full_screen"], false);
    ann.press("resign\r", "Welcome to the arcade").await.press("quit\r", "quit").await;
    assert_eq!(ann.ended().await, Some(0));
}

#[tokio::test]
async fn a_bot_waits_until_a_miss_has_been_turned_back() {
    let arcade = Arcade::start("--movable-clock --bot-delay-ms 10000");
    arcade.ssh("ann", "name ann").await.ok();
    let mut ann = arcade.patient_screen("ann", "play memory 6 --bot easy").await;
    ann.see("36 cards left").await;
    let moves = || arcade.query::<u32>("SELECT count(*) FROM entries");
    while !ann.text().contains("Your turn") {
        let before = ann.text();
        arcade.skip("30s");
        ann.until(|text| text != before).await;
    }
    let faces: Vec<char> = arcade.query::<String>("SELECT setup ->> 'cards' FROM matches").chars().collect();
    let shown: String = arcade.query("SELECT coalesce(group_concat(text), '') FROM entries");
    let place = |index: usize| format!("{}{}", (b'a' + index as u8 % 6) as char, index / 6 + 1);
    let mut fresh = (0..36).filter(|&index| !shown.contains(&place(index)));
    let first = fresh.next().unwrap();
    let second = fresh.find(|&index| faces[index] != faces[first]).unwrap();
    ann.press(&(place(first) + &place(second)), "A miss. bot's turn").await;
    let missed = moves();
    arcade.skip("15s");
    ann.press("?", "Help").await;
    assert_eq!(moves(), missed, "an ordinary pause is over, but not the one for a miss");
    arcade.skip("10s");
    crate::support::eventually("the bot moves", async || moves() > missed).await;
}

#[tokio::test]
async fn match_chat_keeps_its_lines_and_scrolls_back() {
    let arcade = Arcade::start("--movable-clock --turn-seconds 0");
    let mut ann = arcade.regular("ann", "play boat-race", "Looking for").await;
    let bo = arcade.seated("bo", "play boat-race").await;
    ann.see("esc menu").await;
    for number in 1..=10 {
        bo.say(&format!("say line {number}.")).await;
        ann.see(&format!("bo line {number}.")).await;
        arcade.skip("3s");
    }
    assert!(["line 8.", "line 9.", "column 1"].iter().all(|text| ann.text().contains(text)), "{}", ann.text());
    assert!(!ann.press("t", "scroll").await.text().contains("line 1."));
    ann.press("\x1b[A\x1b[A", "2 newer").await.see("bo line 1.").await;
}

//! A snapshot of every screen. They show a released data directory, so its boards and dice are always the same.

use crate::compatibility::revive;
use crate::feats::until_judged;
use crate::support::{Arcade, DOWN, Screen};

const UP: &str = "\x1b[A";

fn arcade() -> Arcade {
    revive("format-1", "--motion false --public-address arcade.example.com", "")
}

/// Codes, dates and running countdowns are blanked.
fn snapshot(name: &str, screen: &Screen) {
    let mut text = screen.text();
    for date in screen.text().split_whitespace().filter(|word| word.parse::<jiff::civil::Date>().is_ok()) {
        text = text.replace(date, "YYYY-MM-DD");
    }
    for label in [" join ", " link ", "is away: "].into_iter().filter(|label| screen.text().contains(label)) {
        let word = screen.after(label);
        if word.chars().all(|character| character.is_ascii_uppercase() || character.is_ascii_digit()) {
            text = text.replace(&format!("{label}{word}"), &format!("{label}{}", "*".repeat(word.len())));
        }
    }
    if let Some((_, rest)) = screen.text().split_once("New deals in ") {
        let countdown = rest.split('│').next().unwrap();
        text = text.replace(countdown, &"*".repeat(countdown.len()));
    }
    if let Some(heading) = text.lines().position(|line| line.ends_with("M  T  W  T  F  S  S")) {
        let is_a_week = |row| (heading + 1..=heading + 5).contains(&row);
        let blanked = |(row, line): (usize, &str)| match is_a_week(row) {
            true => format!("{}\n", line.chars().take(54).collect::<String>().trim_end()),
            false => format!("{line}\n"),
        };
        text = text.lines().enumerate().map(blanked).collect();
    }
    // Yesterday's deals stay open for the first hour of a UTC day.
    text = text.replace("The last runs can still finish.", "Nobody finished yesterday.     ");
    insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}

#[tokio::test]
async fn games_at_every_size_and_in_ascii() {
    let arcade = arcade();
    for (game, user, rival) in [("boat-race", "ann", "bo"), ("memory", "cy", "di"), ("dungeon", "ed", "fay")] {
        let _rival = arcade.seated(rival, "resume").await;
        let mut screen = arcade.screen(user, "resume").await;
        snapshot(game, screen.see("esc menu").await);
        screen.resize(140, 42).await;
        screen.until(|text| text.lines().last().is_some_and(|line| line.contains("esc menu"))).await;
        snapshot(&format!("{game}-large"), &screen);
        let mut plain = arcade.terminal(user, "vt100", "resume").await;
        snapshot(&format!("{game}-ascii"), plain.see("esc menu").await);
        assert!(plain.bytes.is_ascii());
    }
}

#[tokio::test]
async fn around_a_match() {
    let arcade = arcade();
    let mut ann = arcade.screen("ann", "").await;
    snapshot("opponent-away", ann.see("is away").await);
    // At the prompt, so as to be still there after the end.
    let bo = arcade.line("bo", "").await;
    bo.say("resume").await;
    ann.until(|text| !text.contains("is away")).await;
    snapshot("rules", ann.press("?", "three oars").await);
    snapshot("menu", ann.press("\r\x1b", "Keep playing").await);
    snapshot("result", ann.press(&format!("{DOWN}\r"), "Choices of oar").await);
    snapshot("review", ann.press("v", "Review: Boat").await);
}

#[tokio::test]
async fn around_the_lobby() {
    let arcade = arcade();
    arcade.until_metric("matches", 3).await;
    let mut newcomer = arcade.screen("kit", "").await;
    snapshot("welcome", newcomer.see("▸ kit").await);
    // The recovered matches are listed in whatever order they were loaded, so they are ended first.
    for user in ["bo", "cy", "ed", "fay"] {
        arcade.ssh_with_input(user, "resume", "resign\n").await;
    }
    until_judged(&arcade).await;
    let mut ann = arcade.screen("ann", "").await;
    let _kit = arcade.seated("kit", "play memory 6 --solo").await;
    ann.see("2 online").await.see("Memory 6x6").await;
    snapshot("lobby", ann.press("tanyone for oars?\r", "ann anyone").await);
    let mut twin = arcade.screen("ann", "").await;
    snapshot("second-terminal", twin.see("Already here").await);
    for (name, keys, text) in [
        ("live", "w", "Live matches"),
        ("online", "o", "▸ kit"),
        ("challenge", "o\r", "To which game?"),
        ("scores", &*format!("s{UP}"), "Your best"),
        ("ratings", &format!("s{UP}{UP}{UP}"), "provisional"),
        ("profile", "p", "Bests"),
        ("history", "ph", "Matches"),
        ("replay", &format!("ph\r{DOWN}"), "move 10 of"),
        ("keys", "pk", "in use"),
        ("link", "pkl", "Do not share"),
        ("help", "?", "Everywhere"),
        ("setup", &format!("{DOWN}m"), "How many cards"),
        ("waiting", "m\r", "Looking for"),
        ("invite", "m\ri", "Send your friend"),
        ("dailies", &format!("{UP}{UP}{UP}\r"), "New deals in"),
        ("friends", &format!("{UP}{UP}\r"), "Party: 1 to 200"),
        ("dares", &format!("{UP}{UP}\r{UP}{UP}\r"), "A new dare"),
        ("dare", &format!("{UP}{UP}\r{UP}{UP}\r\r\r"), "Dare somebody by name"),
        ("news", "n", "No news yet"),
        ("code", &format!("{UP}{UP}\r{UP}\r"), "Enter a code"),
        ("lesson", "jjl\t\t", "Sword and bend"),
        ("dungeon-rules", "jjm?", "Get out of"),
        ("settings", &format!("{UP}\r"), "Glyphs"),
    ] {
        snapshot(name, ann.press(keys, text).await);
        // Each Esc but the last is settled by the next, and Home puts the lobby's cursor back.
        ann.press("\x1b\x1b\x1b\x1b\x1b[H", "q quit")
            .await
            .see("▸ Boat Race    play")
            .await
            .until(|text| !text.contains("waiting"))
            .await;
    }
}

#[tokio::test]
async fn a_ghost_in_every_game() {
    for (game, user, moves) in
        [("boat-race", "ann", " ".repeat(12)), ("memory", "cy", "a1b1c1d1".into()), ("dungeon", "ed", "dsds".into())]
    {
        let arcade = arcade();
        // A dare's deal is drawn afresh, so the stored one is replaced by that of a released match.
        let variant = if game == "boat-race" { "oars" } else { "" };
        let mut first = arcade.seated("mira", &format!("play {game} {variant} --dare")).await;
        let released = format!(
            "(SELECT rules_version, seed, setup FROM matches JOIN held_seats ON match_id = matches.id
              JOIN players ON players.id = player_id WHERE name = '{user}')"
        );
        let id = first.id().to_owned();
        drop(first);
        arcade.until_metric("matches", 3).await;
        let swap = |table| format!("UPDATE {table} SET (rules_version, seed, setup) = {released}");
        arcade
            .database()
            .execute_batch(&format!("{}; {} WHERE code = '{id}'", swap("deals"), swap("matches")))
            .unwrap();
        first = arcade.seated("mira", "resume").await;
        first.finish().await;

        let mut kit =
            arcade.regular("kit", &format!("play {game} {variant} --dare"), "mira has played this same deal").await;
        kit.press(&format!("{moves}?"), "Help").await.press("\r", "esc menu").await;
        snapshot(&format!("{game}-ghost"), &kit);
    }
}

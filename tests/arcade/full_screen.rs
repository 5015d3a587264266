//! Playing on the full screen, and its manners towards a terminal.

use nix::sys::signal::Signal;

use crate::support::{Arcade, DOWN, Screen};

#[tokio::test]
async fn two_people_race_and_rematch_and_the_winner_stays_in_the_top_five_until_a_reset() {
    let mut arcade = Arcade::start("");
    let mut ann = arcade.screen("ann", "").await;
    let mut bo = arcade.screen("guest", "").await;
    ann.see("What is your name?")
        .await
        .see("Top 5")
        .await
        .press("\r", "q quit")
        .await
        .press("m\r", "Play the bot")
        .await;
    bo.see("What is your name?").await.press("b o\r", "one word").await.press("\x15ANN\r", "taken").await;
    bo.press("\x15bo\r", "ann is waiting").await.press("m", "Quick match").await.press("\r", "esc menu").await;
    let next_seats =
        if bo.text().contains("you are A") { ["you are A", "you are B"] } else { ["you are B", "you are A"] };
    tokio::join!(ann.race(), bo.race());
    let (winner, name) = if ann.text().contains("You win!") { (&ann, "ann") } else { (&bo, "bo") };
    assert!(winner.text().contains("number 1 in the Top 5"));
    let turns = arcade.admin("leaderboard show --json").json()["entries"][0]["score"].clone();
    assert!(winner.text().contains(&format!("{turns} turns")));
    assert_eq!(arcade.top_score(), format!("{name} {turns}\n"));

    ann.press("r", "Waiting for bo").await;
    bo.see("ann wants a rematch").await.press("r", next_seats[1]).await.see("series").await;
    ann.see(next_seats[0]).await.press("\x1b", "Keep playing").await.press(&format!("{DOWN}\r"), "You resigned").await;
    bo.see("ann resigned").await.press("\x03", "Thanks for playing").await;
    assert_eq!(bo.ended().await, Some(0));

    assert_eq!(arcade.stop(Signal::SIGTERM).await, Some(0));
    ann.see("shutting down").await.ended().await;
    arcade.boot();
    assert_eq!(arcade.top_score(), format!("{name} {turns}\n"), "a win by resignation is no score");
    let mut lobbies = [arcade.screen("ann", "").await, arcade.lobby("cy").await];
    for lobby in &mut lobbies {
        lobby.see("q quit").await.see(&format!("{turns} turns")).await;
    }
    arcade.admin("leaderboard reset --yes").ok();
    assert_eq!(arcade.top_score(), "");
    for lobby in &mut lobbies {
        lobby.see("No scores yet").await;
    }
}

#[tokio::test]
async fn two_terminals_with_one_key_can_play_each_other() {
    let arcade = Arcade::start("");
    let mut first = arcade.regular("ann", "play boat-race", "Looking for an opponent").await;
    let mut second = arcade.screen("ann", "play boat-race").await;
    second.see("Carry on here as ann").await.press("\r", "▸ ann2").await.press("\r", "resume code").await;
    first.see("ann2").await.see("esc menu").await;
}

#[tokio::test]
async fn someone_alone_gets_the_bot_and_is_asked_before_giving_a_match_up() {
    let arcade = Arcade::start("--bot-delay-ms 50");
    let mut ann = arcade.regular("ann", "play boat-race", "Play the bot").await;
    ann.press("b", "Your turn")
        .await
        .press("\x1b", "finish it later")
        .await
        .press(&format!("{DOWN}{DOWN}\r"), "▸ Resume")
        .await;
    ann.press(&format!("{DOWN}{DOWN}m"), "How many cards").await.press("3", "Try: 2, 4, 6, 8, 10").await;
    ann.press("10", "[10x10]").await.press(&format!("{DOWN}\r"), "Unfinished match").await;
    ann.press(&format!("{DOWN}\r"), "100 cards left")
        .await
        .press("j10", "Now find its pair")
        .await
        .press("a1b", "1 turn")
        .await;
}

#[tokio::test]
async fn two_at_one_keyboard_race_for_the_top_five() {
    let arcade = Arcade::start("");
    let mut host = arcade.lobby("ann").await;
    host.click("m more", "One keyboard")
        .await
        .click("One keyboard", "second player's name")
        .await
        .press("kit\r", "esc menu")
        .await;
    host.press(&" ".repeat(400), "number 1 in the Top 5").await;
    assert_eq!(arcade.top_score().lines().count(), 1);
    assert_eq!(arcade.ssh("ann", "history --json").await.json()["matches"][0]["players"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn a_miss_stays_on_show_while_play_goes_on_and_is_then_hidden() {
    let arcade = Arcade::start("--motion false");
    let mut ann = arcade.regular("ann", "play memory 6 --solo", "36 cards left").await;
    let setup: String = arcade.query("SELECT setup ->> 'cards' FROM matches");
    let faces: Vec<char> = setup.chars().collect();
    let second = (1..6).find(|&column| faces[column] != faces[0]).unwrap();
    let face_up = |screen: &str| {
        screen.lines().skip(2).take(20).flat_map(|line| line.chars().take(50)).filter(char::is_ascii_uppercase).count()
    };
    ann.press(&format!("a1{}1f6", (b'a' + second as u8) as char), "Now find its pair").await;
    assert_eq!(face_up(&ann.text()), 3);
    ann.until(|screen| face_up(screen) == 1).await;
}

#[tokio::test]
async fn the_dungeon_takes_both_kinds_of_key_and_asks_before_a_fatal_move() {
    let arcade = Arcade::start("");
    let mut ann = arcade.regular("ann", "play dungeon --solo", "Hunt: a kill pays 30").await;
    ann.press("\x1b[A", "blocked by the edge").await.press("f", "arrows on level 2").await;
    ann.press("\x1b[1;2A", "Jump: 5").await.press("\x7f\x1b[c", "Sword: lunge 1").await.press("\x1b", "x sword").await;
    ann.press("j\x1bOC", "Jumped").await.press("a", "Walked 1 step").await;
    ann.channel.send("\x1b[200~ddddssss\x1b[201~").await;
    ann.press("?", "Get out of three levels").await.press("\r", "2 turns").await;
    // Far more steps than there are points, and none confirmed.
    ann.press(&format!("{}n?", "adws ".repeat(300)), "Get out of three levels").await;
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM matches WHERE ended_at IS NOT NULL"), 0);
    ann.press(&format!("\r{}", "aywydysy y".repeat(100)), "Game over").await;
}

#[tokio::test]
async fn any_window_is_survived() {
    let arcade = Arcade::start("");
    let connection = arcade.connect("guest").await;
    for (columns, rows, drawn) in [(0, 0, (80, 24)), (65_535, 65_535, (300, 100))] {
        let mut screen = Screen::new(connection.open(Some(("xterm", columns, rows)), "").await, drawn.0, drawn.1);
        screen.see(&format!("a window of {columns}x{rows}")).await.see("What is your name?").await;
    }
    let mut ann = arcade.regular("ann", "play dungeon --solo", "Level 1").await;
    for size in (0..90).step_by(7) {
        ann.channel.inner.window_change(size, 90 - size, 0, 0).await.unwrap();
    }
    ann.resize(60, 10).await;
    ann.see("This window is 60x10, and the pictures need").await;
    ann.resize(80, 22).await;
    ann.see("Level 1").await.see("esc menu").await;
}

#[tokio::test]
async fn colour_follows_what_the_client_reports() {
    let arcade = Arcade::start("");
    for (term, variable, wanted, unwanted) in [
        ("xterm-256color", ("LANG", "en_GB.UTF-8"), "38;5;", "38;2;"),
        ("xterm-256color", ("COLORTERM", "truecolor"), "38;2;", "38;5;"),
        ("xterm-256color", ("NO_COLOR", "1"), "╭", "[38"),
        ("xterm", ("LANG", "C"), "[94m", "╭"),
        ("vt100", ("COLORTERM", ""), "+--", "[35"),
    ] {
        let mut channel = arcade.connect("guest").await.reserve().await;
        channel.inner.set_env(false, variable.0, variable.1).await.unwrap();
        channel = channel.start(Some((term, 80, 24)), "").await;
        let mut screen = Screen::new(channel, 80, 24);
        let sent = String::from_utf8(screen.see("ctrl-c quit").await.bytes.clone()).unwrap();
        assert!(sent.contains(wanted) && !sent.contains(unwanted), "{term} {variable:?}: {sent:?}");
        assert!(!sent.contains("?1002h") && !sent.contains("?1003h"), "no motion reports");
    }
}

#[tokio::test]
async fn settings_are_remembered_for_a_key() {
    let arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    ann.click("Settings", "Glyphs").await.click("Glyphs", "Unicode").await.press("\r", "plain ASCII").await;
    ann.click("Name", "Your new name").await.press("世界\x7f\r", "?  - 1 online").await;
    ann.press("\x03", "Thanks").await.ended().await;
    assert!(arcade.screen("ann", "").await.see("q quit").await.bytes.is_ascii());
    assert_eq!(arcade.ssh("ann", "whoami --json").await.json()["name"], "世");
}

#[tokio::test]
async fn moving_a_cursor_is_cheap_and_a_resting_screen_is_silent() {
    let arcade = Arcade::start("--motion false");
    let mut screens = [arcade.lobby("ann").await, arcade.regular("bo", "play memory --solo", "16 cards left").await];
    // The picture follows the games, so the cursor starts beneath them.
    screens[0].see("2 online").await.see("Memory 4x4").await.go_down_to("Dailies").await;
    for screen in &mut screens {
        let sent = screen.bytes.len();
        let before = screen.text();
        screen.channel.send(DOWN).await;
        screen.until(|now| now != before).await;
        assert!(screen.bytes.len() - sent < 300, "{}", screen.bytes.len() - sent);
    }
    // Whatever a resting screen had sent would come before the repaint.
    for screen in &mut screens {
        let sent = screen.bytes.len();
        arcade.ssh("cy", "top").await.ok();
        screen.channel.send("\x0c").await;
        screen.read().await;
        let repaint = &screen.bytes[sent..];
        assert!(repaint.strip_prefix(b"\x1b[?2026h").unwrap_or(repaint).starts_with(b"\x1b[0m\x1b[2J"));
    }
}

#[tokio::test]
async fn random_bytes_leave_the_session_usable_or_end_it_with_the_terminal_restored() {
    use rand::{RngExt, SeedableRng};
    let arcade = Arcade::start("");
    for seed in 0..8 {
        let mut chance = rand::rngs::ChaCha8Rng::seed_from_u64(seed);
        let mut screen = arcade.lobby(&format!("monkey{seed}")).await;
        let pieces =
            ["\r", "\r", DOWN, DOWN, "\x1b[C", "\x1b", " ", "b", "p", "s", "x", "d", "a1", "?", "\x1b[<0;9;9M"];
        let mut noise = Vec::new();
        for _ in 0..3000 {
            match chance.random_range(0..20) {
                index @ ..15 => noise.extend(pieces[index].bytes()),
                _ => noise.extend(Some(chance.random::<u8>()).filter(|byte| !b"q\x03".contains(byte))),
            }
        }
        screen.channel.send([&noise[..], b"\x03"].concat()).await;
        assert_eq!(screen.ended().await, Some(0), "seed {seed}");
    }
    assert!(!arcade.log().contains("panicked"), "{}", arcade.log());
}

#[tokio::test]
async fn a_refusal_stays_on_show_until_a_key_or_a_move() {
    let arcade = Arcade::start("");
    let mut bo = arcade.line("bo", "play dungeon").await;
    bo.until("waiting").await;
    let mut ann = arcade.regular("ann", "play dungeon", "x sword").await;
    ann.press("\x1b[A", "blocked by the edge").await;
    arcade.admin("player rename bo robert").ok();
    assert!(ann.see("robert").await.text().contains("blocked by the edge"));
    bo.until("state").await;
    bo.make_a_move().await;
    ann.until(|text| !text.contains("blocked by the edge")).await;
}

#[tokio::test]
async fn a_race_that_both_give_up_says_so_of_both() {
    let arcade = Arcade::start("");
    let mut screen = arcade.regular("ann", "play dungeon", "esc").await;
    let bo = arcade.seated("bo", "play dungeon").await;
    screen.see("you are ").await;
    bo.say("resign").await;
    screen.see("lost").await.press("\x1b", "Keep playing").await;
    screen.press(&format!("{DOWN}\r"), "bo resigned. You resigned.").await;
}

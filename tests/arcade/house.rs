//! A place of one's own: its settings, and changing them while people play.

use nix::sys::signal::Signal;

use crate::support::{Arcade, duel, eventually, finish};

fn reload(arcade: &Arcade, settings: &str) -> String {
    arcade.write("arcade.toml", settings);
    arcade.admin("reload").ok()
}

#[tokio::test]
async fn a_reload_changes_the_lobby_and_the_games_and_drops_nobody() {
    let arcade = Arcade::start("--motion false");
    let mut cy = arcade.lobby("cy").await;
    cy.press("jj", "Top 5 · Dungeon").await;
    let mut pair = duel(&arcade, ["ann", "bo"], "boat-race").await;
    let settings = "name = 'Клуб'\nwelcome = \"Hello,\\u001b[2J class\\nBe kind.\"\ngames = ['memory']\n\
                    turn_seconds = 7\nlog_level = 'debug'\n";
    let told = reload(&arcade, settings);
    let (in_force, waiting) = told.split_once("Needs a restart").unwrap();
    assert!(in_force.contains("turn_seconds = 7") && waiting.contains("log_level"), "{told}");
    cy.see("Клуб")
        .await
        .see("Hello,[2J class")
        .await
        .see("Be kind.")
        .await
        .until(|text| !text.contains("Dungeon"))
        .await;
    let id = finish(&mut pair).await["match"].as_str().unwrap().to_owned();
    arcade.ssh("ann", &format!("replay {id}")).await.ok();
    assert!(arcade.error("ann", "play boat-race --bot").await.starts_with("game_off"));
    assert_eq!(arcade.json("ann", "games").await["games"].as_array().unwrap().len(), 1);
    let [first, second] = duel(&arcade, ["ann", "bo"], "memory").await;
    assert!(first.state["clock_ms"].as_u64().or(second.state["clock_ms"].as_u64()).unwrap() <= 7000);
}

#[tokio::test]
async fn a_bad_file_changes_nothing_and_names_its_line() {
    let arcade = Arcade::start("");
    for bad in ["games = ['chess']", "chat = 'some'", "blocked_words = 'missing'", "name = ''", "nmae = 1", "= 1"] {
        arcade.write("arcade.toml", format!("guests = false\n{bad}\n"));
        arcade.admin("reload").fails(1, "arcade.toml, line 2");
    }
    arcade.signal(Signal::SIGHUP);
    eventually("the log tells of it", async || arcade.log().contains("were not reloaded")).await;
    arcade.ssh("guest", "who").await.ok();
    arcade.write("arcade.toml", "guests = false\n");
    arcade.signal(Signal::SIGHUP);
    eventually("guests are kept out", async || arcade.ssh("guest", "who").await.status == 1).await;
    assert!(arcade.error("guest", "who").await.contains("ssh-keygen"));
    arcade.ssh("ann", "who").await.ok();
}

#[tokio::test]
async fn limits_follow_a_reload_and_a_refusal_says_when_to_try_again() {
    let mut arcade = Arcade::new("");
    arcade.boot_as_shipped();
    reload(&arcade, "matches_per_minute = 1\n");
    drop(arcade.seated("ann", "play memory --solo").await);
    let refusal = arcade.line("ann", "play memory --solo").await.next().await;
    assert!((1..=60_001).contains(&refusal["retry_after_ms"].as_u64().unwrap()), "{refusal}");
    reload(&arcade, "matches_per_minute = 0\nmax_connections_per_address = 9\n");
    let mut held = vec![arcade.seated("ann", "play memory --solo").await];
    while let Ok(connection) = arcade.try_connect("bo").await {
        held.push(crate::support::Line::new(connection.open(None, "").await));
        assert!(held.len() <= 9);
    }
}

#[tokio::test]
async fn chat_can_be_for_keys_or_off_and_blocked_words_are_refused_in_chat_and_names() {
    let arcade = Arcade::start("");
    arcade.write("words.txt", "\u{feff}poop\r\n");
    assert!(reload(&arcade, "chat = 'keys'\nblocked_words = 'words.txt'\n").contains("1 word blocked"));
    for (user, command, code) in [
        ("guest", "say hello", "needs_key"),
        ("ann", "say oh P00P", "blocked_word"),
        ("ann", "name MrPoop", "invalid_name"),
        ("ann", "play memory --solo --name рoop", "invalid_name"),
        ("ann", "play memory --with poop", "invalid_name"),
    ] {
        assert!(arcade.error(user, command).await.starts_with(code), "{command}");
    }
    assert_eq!(arcade.seated("poop7", "play memory --solo").await.name(), "player");
    arcade.ssh("ann", "say hello").await.ok();
    reload(&arcade, "chat = 'off'\n");
    assert!(arcade.error("ann", "say hello").await.starts_with("chat_off"));
}

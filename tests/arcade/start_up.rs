//! Settings, and everything that can stop a start.

use std::collections::BTreeMap;

use nix::sys::signal::Signal;

use crate::support::{Arcade, command, run};

fn contents(arcade: &Arcade) -> BTreeMap<std::path::PathBuf, Vec<u8>> {
    let files = std::fs::read_dir(arcade.path("")).unwrap().map(|entry| entry.unwrap().path());
    files.map(|file| (file.clone(), std::fs::read(file).unwrap())).collect()
}

#[tokio::test]
async fn the_greeting_says_how_to_play_and_where_things_are() {
    let arcade = Arcade::start("");
    assert!(arcade.greeting.contains(&format!("ssh -p {} 127.0.0.1", arcade.address.port())));
    assert!(arcade.greeted("Host key").starts_with("SHA256:") && arcade.greeting.contains("--listen 0.0.0.0:"));
    assert_eq!(std::path::Path::new(arcade.greeted("Data")), arcade.path(""));
    arcade.admin("serve --listen 127.0.0.1:0").fails(1, "another server is already running");
    let other = Arcade::new("");
    other.admin(&format!("--listen {}", arcade.address)).fails(1, "in use");
    assert!(!other.path("").exists());
    std::fs::write(other.home.path().join("data"), "").unwrap();
    other.admin("--listen 127.0.0.1:0").fails(1, "data directory");
    arcade.ssh("ann", "top").await.ok();
}

#[tokio::test]
async fn damaged_files_stop_the_start_and_are_left_as_they_are() {
    let mut arcade = Arcade::start("");
    arcade.score("ann").await;
    arcade.stop(Signal::SIGTERM).await;
    let good = contents(&arcade);
    let database = &good[&arcade.path("arcade.db")];
    arcade.database().pragma_update(None, "user_version", 999).unwrap();
    let newer = std::fs::read(arcade.path("arcade.db")).unwrap();
    arcade.write("arcade.db", database);
    let scribbled = [&database[..8192], &[0x55; 8192], &database[16_384..]].concat();
    for (name, bytes, cause) in [
        ("host_ed25519", &b""[..], "is empty"),
        ("host_ed25519", b"-----BEGIN OPENSSH", "is damaged"),
        ("arcade.db", b"not a database at all, though long enough to look at", "is damaged"),
        ("arcade.db", &database[..database.len() / 2], "is damaged"),
        ("arcade.db", &scribbled, "is damaged"),
        ("arcade.db", &newer, "newer release"),
    ] {
        arcade.write(name, bytes);
        let before = contents(&arcade);
        arcade.admin("--listen 127.0.0.1:0").fails(1, cause);
        assert!(contents(&arcade) == before, "{name}: {cause}");
        arcade.write(name, &good[&arcade.path(name)]);
    }
}

#[test]
fn a_top_score_file_that_is_not_ours_is_kept() {
    let mut arcade = Arcade::new("");
    arcade.write("TopScore.txt", "old 12\n");
    arcade.boot();
    assert_eq!(arcade.top_score(), "");
    assert_eq!(std::fs::read_to_string(arcade.path("TopScore.kept-1.txt")).unwrap(), "old 12\n");
}

#[test]
fn a_flag_beats_the_environment_which_beats_the_file() {
    let arcade = Arcade::new("");
    arcade.write(
        "arcade.toml",
        "\u{feff}# saved on Windows\r\n\r\n  turn_seconds = 1\r\nbot_delay_ms=1 # quick\r\nidle_minutes = 1",
    );
    let environment = [("ARCADE_TURN_SECONDS", "2"), ("ARCADE_BOT_DELAY_MS", "2"), ("ARCADE_TURN_SECS", "2")];
    let ran = run(arcade.command("config --turn-seconds 3").envs(environment), "");
    assert!(ran.err.contains("ARCADE_TURN_SECS is no setting. Did you mean ARCADE_TURN_SECONDS?"));
    let settings = ran.ok();
    assert!(
        ["turn_seconds = 3\n", "bot_delay_ms = 2\n", "idle_minutes = 1\n"].iter().all(|line| settings.contains(line))
    );
    arcade.write("again.toml", &settings);
    let again = run(command(["config", "--config"]).arg(arcade.path("again.toml")), "").ok();
    assert!(again.ends_with(settings.split_once('\n').unwrap().1), "what it prints is a settings file");
}

#[test]
fn a_bad_setting_names_its_file_and_line() {
    let arcade = Arcade::new("");
    for (text, cause) in [
        ("\n\nturn_second = 5", "arcade.toml, line 3: unknown setting \"turn_second\". Did you mean turn_seconds?"),
        ("#\nmax_connections = -1", "arcade.toml, line 2: bad value for max_connections"),
        ("listen = \"2222\"", "line 1: bad value for listen: expected an address and port"),
        ("\nlisten = [", "arcade.toml, line 2"),
    ] {
        arcade.write("arcade.toml", text);
        arcade.admin("config").fails(1, cause);
        arcade.admin("serve").fails(1, cause);
    }
    arcade.write("arcade.toml", "");
    arcade.admin("config --turn-seconds soon").fails(2, "--turn-seconds: bad value");
}

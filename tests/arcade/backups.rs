//! A restored arcade is the same place, and the settings that chores go by.

use std::fs::File;
use std::os::unix::fs::MetadataExt;

use nix::sys::signal::Signal;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::moderators::public_key;
use crate::support::{Arcade, command, duel, play_out, run};

#[tokio::test]
async fn a_backup_restored_elsewhere_keeps_scores_a_live_match_and_the_fingerprint() {
    let arcade = Arcade::start("");
    arcade.write("arcade.toml", "# ours\nturn_seconds = 99\n");
    arcade.admin("reload").ok();
    arcade.score("cy").await;
    let mut pair = duel(&arcade, ["ann", "bo"], "boat-race").await;
    play_out(&mut pair, 3).await;
    arcade.admin("backup data/arcade.db").fails(1, "not a backup");
    arcade.admin("backup saved.tar").ok();
    let file = arcade.home.path().join("saved.tar");
    let whole = std::fs::read(&file).unwrap();
    let restore = format!("restore {}", file.display());
    assert_eq!(file.metadata().unwrap().mode() & 0o777, 0o600);
    arcade.admin(&format!("{restore} --yes")).fails(1, "server is running");

    let mut elsewhere = Arcade::new("");
    let mut flipped = whole.clone();
    flipped[9000] ^= 1;
    for bad in [&whole[..whole.len() / 2], &whole[..whole.len() - 1], &flipped, b"holiday photos", b""] {
        std::fs::write(elsewhere.home.path().join("bad.tar"), bad).unwrap();
        elsewhere.admin("restore bad.tar").fails(1, "not a usable backup");
        assert!(!elsewhere.path("").exists());
    }
    elsewhere.admin(&restore).ok();
    elsewhere.boot();
    assert_eq!(
        (elsewhere.top_score(), elsewhere.greeted("Host key")),
        (arcade.top_score(), arcade.greeted("Host key"))
    );
    assert!(elsewhere.admin("config").ok().contains("turn_seconds = 99"));
    assert_eq!(elsewhere.seated("ann", "resume").await.state["view"], pair[0].state["view"]);

    elsewhere.score("di").await;
    elsewhere.stop(Signal::SIGKILL).await;
    elsewhere.admin(&restore).fails(1, "--yes");
    let report = elsewhere.admin(&format!("{restore} --yes")).ok();
    let kept = report.trim_end().trim_end_matches('.').rsplit(' ').next().unwrap();
    assert_eq!(elsewhere.top_score(), arcade.top_score());
    assert!(run(&mut command(["leaderboard", "show", "--data-dir", kept]), "").ok().contains("di"));
}

/// With ann as its only player and moderator, all set by flag or variable, and its files outside the data directory.
fn private_arcade() -> Arcade {
    let mut arcade = Arcade::new("");
    for (name, text) in [("friends", public_key("ann")), ("helpers", public_key("ann")), ("words", "bother".into())] {
        std::fs::write(arcade.home.path().join(name), text).unwrap();
    }
    let mut serve = arcade.command("serve --listen 127.0.0.1:0 --moderator-keys helpers --blocked-words words");
    serve.env("ARCADE_AUTHORIZED_KEYS", "friends");
    arcade.boot_with(serve);
    arcade
}

fn saved(arcade: &Arcade) -> File {
    arcade.admin("backup saved.tar").ok();
    File::open(arcade.home.path().join("saved.tar")).unwrap()
}

#[tokio::test]
async fn a_private_arcade_comes_back_private_with_its_moderators_and_words() {
    for is_stopped in [false, true] {
        let mut arcade = private_arcade();
        if is_stopped {
            arcade.stop(Signal::SIGTERM).await;
        }
        let backup = saved(&arcade);
        drop(arcade);
        let mut elsewhere = Arcade::new("");
        let restored = elsewhere.command("restore -").stdin(backup).output().unwrap();
        assert!(restored.status.success() && !String::from_utf8_lossy(&restored.stdout).contains("Warning"));
        elsewhere.boot();
        for stranger in ["bo", "guest"] {
            assert!(elsewhere.try_connect(stranger).await.is_err());
        }
        elsewhere.ssh("ann", "admin who").await.ok();
        assert!(elsewhere.error("ann", "say oh bother").await.starts_with("blocked_word"));
    }
}

#[tokio::test]
async fn a_backup_goes_through_a_pipe() {
    let arcade = Arcade::start("");
    arcade.score("ann").await;
    let mut backup = arcade.command("backup -").stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut copy = Arcade::new("");
    assert!(copy.command("restore -").stdin(backup.stdout.take().unwrap()).output().unwrap().status.success());
    assert!(backup.wait().unwrap().success());
    copy.boot();
    assert_eq!(copy.top_score(), arcade.top_score());
}

#[test]
fn a_restore_names_a_second_settings_file_and_does_not_let_it_open_the_door() {
    let arcade = private_arcade();
    saved(&arcade);
    let elsewhere = Arcade::new("");
    let second = elsewhere.home.path().join("second.toml");
    let restore = format!("restore {} --config second.toml", arcade.home.path().join("saved.tar").display());
    std::fs::write(&second, "authorized_keys = 'off'").unwrap();
    elsewhere.admin(&restore).fails(1, "second.toml, line 1 would open it to anyone");
    assert!(!elsewhere.path("arcade.db").exists());
    std::fs::write(&second, "turn_seconds = 5").unwrap();
    let report = elsewhere.admin(&restore).ok();
    assert!(report.contains("turn_seconds = 5 stays in force from"), "{report}");
    assert!(report.contains("The backup has turn_seconds = 60."), "{report}");
}

/// As the last release made them: its database and host key, and the text of its settings file.
fn write_old_backup(arcade: &Arcade, settings: &str) {
    let released = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/format-5/data");
    let mut files =
        ["arcade.db", "host_ed25519"].map(|name| (name, std::fs::read(released.join(name)).unwrap())).to_vec();
    files.push(("arcade.toml", settings.into()));
    let sums = files.iter().map(|(name, bytes)| (name.to_string(), json!(hex::encode(Sha256::digest(bytes)))));
    let manifest = json!({"format": 1, "sha256": sums.collect::<serde_json::Map<_, _>>()});
    files.push(("arcade-backup.json", manifest.to_string().into()));
    let mut archive = tar::Builder::new(File::create(arcade.home.path().join("old.tar")).unwrap());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    archive.finish().unwrap();
}

#[tokio::test]
async fn a_backup_of_the_last_release_says_what_it_lacks_and_starts() {
    let mut arcade = Arcade::new("");
    write_old_backup(&arcade, "turn_seconds = 99\nmoderator_keys = '/nowhere/helpers'\nblocked_words = 'words'\n");
    let report = arcade.admin("restore old.tar").ok();
    for told in ["from an older release", "/nowhere/helpers is not in the backup", "turn_seconds = 99"] {
        assert!(report.contains(told), "{report}");
    }
    arcade.boot();
    assert!(arcade.ssh("ann", "profile").await.ok().contains("ann"));
}

#[tokio::test]
async fn a_private_arcade_whose_settings_or_keys_are_lost_lets_nobody_in() {
    for settings in ["authorized_keys = 'friends'", "authorized_keys = 'friends'\nno_such = 1"] {
        let mut arcade = Arcade::new("");
        write_old_backup(&arcade, settings);
        assert!(arcade.admin("restore old.tar").ok().contains("nobody can get in until"));
        arcade.boot();
        assert!(arcade.try_connect("guest").await.is_err());
    }
}

#[tokio::test]
async fn a_bad_settings_file_stops_no_chore_and_config_shows_what_is_in_force() {
    let mut arcade = Arcade::start("--turn-seconds 7");
    arcade.write("arcade.toml", "turn_second = [");
    let outside = arcade.home.path().join("outside.toml");
    std::fs::write(&outside, "data_dir = 'data'\nlisten = [").unwrap();
    for chore in ["status", "who", "backup saved.tar", "config"] {
        let ran = arcade.admin(chore);
        assert!(ran.err.contains("arcade.toml, line 1"), "{ran:?}");
        ran.ok();
    }
    run(command(["status", "--config"]).arg(&outside), "").ok();
    assert!(arcade.admin("config").ok().contains("turn_seconds = 7\n"));
    arcade.admin("config --check").fails(1, "arcade.toml, line 1");

    arcade.stop(Signal::SIGTERM).await;
    arcade.admin("backup saved.tar").ok();
    arcade.admin("restore saved.tar --yes").ok();
    assert!(arcade.admin("config").ok().contains("turn_seconds = 7\n"));
    std::fs::write(&outside, "datadir = 'data'").unwrap();
    run(command(["bans", "--config"]).arg(&outside), "").fails(1, "Did you mean data_dir?");
}

#[tokio::test]
async fn a_restore_names_a_flag_of_the_stopped_server_that_will_beat_the_backup() {
    let mut arcade = private_arcade();
    arcade.admin("backup saved.tar").ok();
    arcade.stop(Signal::SIGTERM).await;
    let said = arcade.admin("restore saved.tar --yes").ok();
    assert!(said.contains("helpers\" stays in force from --moderator-keys"), "{said}");
    assert!(said.lines().any(|line| line.starts_with("Make later edits") && line.ends_with("/helpers.")), "{said}");
}

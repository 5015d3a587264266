//! The operator's commands, against a running server and a stopped one.

use std::os::unix::fs::{MetadataExt, PermissionsExt};

use nix::sys::signal::Signal;
use serde_json::json;

use crate::support::{Arcade, command, duel, finish, play_out, run};

/// Runs the same checks twice.
async fn running_and_stopped(prepare: impl AsyncFn(&Arcade), check: impl AsyncFn(&Arcade)) {
    for running in [true, false] {
        let mut arcade = Arcade::start("");
        prepare(&arcade).await;
        if !running {
            arcade.stop(Signal::SIGKILL).await;
        }
        check(&arcade).await;
    }
}

async fn two_scores(arcade: &Arcade) {
    arcade.score("ann").await;
    arcade.score("bo").await;
}

#[tokio::test]
async fn a_reset_asks_first_and_can_be_undone_but_a_strike_cannot() {
    running_and_stopped(two_scores, async |arcade| {
        let before = arcade.top_score();
        arcade.admin("leaderboard reset").fails(1, "--yes");
        assert!(arcade.admin("leaderboard reset --dry-run").ok().contains("2 scores (boat-race classic: 2)"));
        arcade.admin("leaderboard reset chess --yes").fails(2, "No game is called chess");
        arcade.admin("leaderboard reset --daily --yes").ok();
        assert_eq!(arcade.top_score(), before);
        let best = arcade.admin("leaderboard show --limit 1 --json").json()["entries"][0]["match"].clone();
        for _ in 0..2 {
            arcade.admin("leaderboard reset --yes").ok();
            assert_eq!(arcade.top_score(), "");
        }
        let remove = format!("leaderboard remove {}", best.as_str().unwrap());
        arcade.admin(&remove).fails(1, "Add --yes");
        assert!(arcade.admin(&format!("{remove} --dry-run")).ok().contains("This deletes 1 score"));
        arcade.admin(&format!("{remove} --yes")).ok();
        arcade.admin("leaderboard undo").ok();
        assert_eq!(arcade.top_score(), before.split_once('\n').unwrap().1);
        arcade.admin("leaderboard undo").fails(1, "no reset");
        let audit = arcade.admin("audit --json").json();
        let actions: Vec<_> = audit["entries"].as_array().unwrap().iter().map(|entry| &entry["action"]).collect();
        assert_eq!(actions, ["leaderboard reset", "leaderboard remove", "leaderboard undo"]);
    })
    .await;
}

#[tokio::test]
async fn players_are_renamed_and_erased_and_old_matches_pruned() {
    let prepare = async |arcade: &Arcade| {
        two_scores(arcade).await;
        finish(&mut duel(arcade, ["ann", "bo"], "memory 2").await).await;
    };
    running_and_stopped(prepare, async |arcade| {
        arcade.admin("player rename ann BO").fails(1, "taken");
        arcade.admin("player rename nobody x").fails(1, "No player is called nobody");
        arcade.admin("player rename ann Zoë").ok();
        assert!(arcade.top_score().contains("Zoë "));
        arcade.admin("player erase zoë").fails(1, "--yes");
        arcade.admin("player erase zoë --yes").ok();
        assert!(arcade.top_score().starts_with("bo ") && arcade.top_score().lines().count() == 1);
        let audit = arcade.admin("audit").ok();
        assert!(audit.contains("player erase") && !audit.contains("Zoë") && !audit.contains("ann"), "{audit}");
        assert_eq!(arcade.query::<u32>("SELECT count(*) FROM keys"), 1);
        assert!(arcade.admin("prune --older-than 90d --yes").ok().contains("nothing"));
        arcade.admin("prune --older-than 0s").fails(1, "--yes");
        arcade.admin("prune --older-than 0s --yes").ok();
        assert_eq!(arcade.query::<u32>("SELECT count(*) FROM matches"), 1);
    })
    .await;
}

#[tokio::test]
async fn erasing_a_player_in_a_match_leaves_their_opponent_a_whole_history() {
    let arcade = Arcade::start("");
    let mut pair = duel(&arcade, ["ann", "bo"], "boat-race").await;
    play_out(&mut pair, 2).await;
    arcade.admin(&format!("player erase {} --yes", pair[0].name())).ok();
    assert_eq!(pair[0].until("error").await["code"], "erased");
    assert_eq!(pair[1].until("end").await["winner"], 1);
    let record = arcade.ssh("cy", &format!("record {}", pair[1].id())).await.ok();
    assert!(record.contains("(erased)") && run(&mut command(["verify", "-"]), &record).status == 0);
}

#[tokio::test]
async fn live_commands_reach_sessions_and_need_a_server() {
    let mut arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    let mut bo = arcade.seated("bo", "play memory --solo").await;
    let status = arcade.admin("status --json").json();
    assert_eq!((&status["players"], &status["matches"]), (&json!(2), &json!(1)));
    assert_eq!(arcade.admin("who --json").json()["sessions"][1]["name"], "ann");
    arcade.admin("announce back in five").ok();
    ann.see("Announcement: back in five").await;
    assert_eq!(bo.until("announcement").await["text"], "back in five");
    arcade.admin("mute ann --for 1h").ok();
    ann.press("thi\r", "You are muted until").await;
    arcade.admin("unmute ann").ok();
    ann.press("\r", "ann hi").await;
    arcade.admin("kick ann").ok();
    assert_eq!(ann.see("kicked").await.ended().await, Some(1));
    arcade.admin("kick ann").fails(1, "not online");
    arcade.stop(Signal::SIGKILL).await;
    for line in ["status", "who", "announce hi", "kick bo"] {
        arcade.admin(line).fails(1, "not running");
    }
    let never_run = Arcade::new("");
    never_run.admin("leaderboard show").fails(1, "no data directory");
    never_run.write("notes.txt", "");
    never_run.admin("leaderboard show").fails(1, "holds no database");
}

#[tokio::test]
async fn bans_end_sessions_and_outlive_a_restart() {
    let mut arcade = Arcade::start("");
    let key = arcade.ssh("ann", "whoami --json").await.json()["fingerprint"].as_str().unwrap().to_owned();
    for target in ["ann", &key, "127.0.0.0/8"] {
        let mut ann = arcade.lobby("ann").await;
        arcade.admin(&format!("ban {target} --for 7d --reason spam")).ok();
        ann.see("You are banned").await.ended().await;
        arcade.restart(Signal::SIGTERM).await;
        assert_eq!(arcade.admin("bans --json").json()["bans"][0]["target"], target);
        match target {
            "127.0.0.0/8" => assert!(arcade.try_connect("bo").await.is_err()),
            _ => arcade.ssh("ann", "top").await.fails(1, ": spam"),
        }
        arcade.admin(&format!("unban {target}")).ok();
    }
    arcade.admin("unban ann").fails(1, "no ban");
    arcade.admin("ban 10.0.0.0/99").fails(2, "not a name");
    arcade.admin("ban ann --for 0s").ok();
    arcade.ssh("ann", "top").await.ok();
}

#[tokio::test]
async fn the_data_is_private_and_root_leaves_it_to_its_owner() {
    let mut arcade = Arcade::start("");
    for (name, mode) in [("", 0o700), ("host_ed25519", 0o600), ("arcade.db", 0o600), ("admin.sock", 0o600)] {
        assert_eq!(arcade.path(name).metadata().unwrap().mode() & 0o777, mode, "{name}");
    }
    arcade.score("ann").await;
    arcade.stop(Signal::SIGTERM).await;
    let directory = arcade.path("");
    let service = 61_234;
    let files = || std::fs::read_dir(&directory).unwrap().map(|entry| entry.unwrap().path()).chain([directory.clone()]);
    // Only root can give files away, and only root could leave the wrong ones.
    if nix::unistd::geteuid().is_root() {
        std::fs::set_permissions(arcade.home.path(), PermissionsExt::from_mode(0o755)).unwrap();
        files().for_each(|file| std::os::unix::fs::chown(file, Some(service), Some(service)).unwrap());
        for line in ["leaderboard reset --yes", "backup saved.tar", "restore saved.tar --yes"] {
            arcade.admin(line).ok();
            assert!(files().all(|file| file.metadata().unwrap().uid() == service), "{line}");
        }
    }
}

#[test]
fn help_completions_and_the_man_page_know_every_command() {
    for arguments in [&["--help"][..], &["completions", "bash"], &["man"]] {
        let text = run(&mut command(arguments), "").ok();
        assert!(["leaderboard", "backup", "verify", "unban"].iter().all(|word| text.contains(word)), "{arguments:?}");
    }
    run(&mut command(["frobnicate"]), "").fails(2, "frobnicate");
}

#[test]
fn an_order_from_another_release_is_refused() {
    use std::io::{Read, Write};
    let arcade = Arcade::start("");
    let order = r#"{"request":"Reload","agreed":true,"operator":"ann"}"#;
    for line in [order.into(), format!(r#"{{"release":"other","order":{order}}}"#)] {
        let mut socket = std::os::unix::net::UnixStream::connect(arcade.path("admin.sock")).unwrap();
        writeln!(socket, "{line}").unwrap();
        let mut answer = String::new();
        socket.read_to_string(&mut answer).unwrap();
        assert!(answer.contains("different releases"), "{answer}");
    }
}

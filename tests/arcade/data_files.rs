//! What is in the data directory's files, and where they may be.

use std::fs;
use std::os::unix::fs::symlink;

use nix::sys::signal::Signal;

use crate::support::{Arcade, eventually};

fn wal_bytes(arcade: &Arcade) -> u64 {
    arcade.path("arcade.db-wal").metadata().unwrap().len()
}

#[tokio::test]
async fn a_rename_or_an_erasure_reaches_every_guest_who_had_the_name() {
    for (order, left) in [("player rename rude polite", 3), ("player erase rude --yes", 0)] {
        let arcade = Arcade::start("");
        for _ in 0..3 {
            arcade.seated("guest", "play memory --solo --name rude").await.finish().await;
            arcade.until_metric("sessions", 0).await;
        }
        assert!(arcade.admin(order).ok().contains("2 earlier guests"));
        let board = arcade.admin("leaderboard show memory").ok();
        assert_eq!((board.matches("rude").count(), board.matches("polite").count()), (0, left), "{board}");
    }
}

#[tokio::test]
async fn an_erased_name_is_in_no_file_and_its_player_is_promised_no_seat() {
    let arcade = Arcade::start("");
    arcade.score("Zebedee").await;
    let mut screen = arcade.regular("Zebedee", "play memory --solo", "16 cards").await;
    assert!(arcade.has_on_disk("Zebedee"));
    arcade.admin("player erase zebedee --yes").ok();
    assert!(!arcade.has_on_disk("Zebedee") && !arcade.has_on_disk("zebedee"));
    screen.see("erased your player").await.ended().await;
    assert!(!screen.text().contains("seat"), "{}", screen.text());
}

#[tokio::test]
async fn a_quiet_server_empties_its_wal_once_an_outside_reader_has_left() {
    let arcade = Arcade::start("");
    let reader = arcade.database();
    reader.execute_batch("BEGIN; SELECT * FROM players").unwrap();
    arcade.score("ann").await;
    assert!(wal_bytes(&arcade) > 0);
    drop(reader);
    eventually("the WAL is empty", async || wal_bytes(&arcade) == 0).await;
    let alone = Arcade::new("");
    alone.write("arcade.db", fs::read(arcade.path("arcade.db")).unwrap());
    assert!(alone.admin("leaderboard show").ok().contains("ann"));
}

#[tokio::test]
async fn files_may_be_symlinks_and_stay_so() {
    let mut arcade = Arcade::start("");
    arcade.write("arcade.toml", "turn_seconds = 99\n");
    arcade.stop(Signal::SIGTERM).await;
    let elsewhere = tempfile::tempdir().unwrap();
    let names = ["arcade.db", "TopScore.txt", "host_ed25519", "arcade.toml"];
    for name in names {
        fs::rename(arcade.path(name), elsewhere.path().join(name)).unwrap();
        symlink(elsewhere.path().join(name), arcade.path(name)).unwrap();
    }
    let fingerprint = arcade.greeted("Host key").to_owned();
    arcade.boot();
    arcade.score("ann").await;
    arcade.admin("backup saved.tar").ok();
    arcade.score("bo").await;
    assert!(names.iter().all(|name| arcade.path(name).is_symlink()));
    assert_eq!((arcade.greeted("Host key"), arcade.top_score().lines().count()), (&*fingerprint, 2));
    arcade.stop(Signal::SIGKILL).await;
    arcade.admin("restore saved.tar --yes").ok();
    assert!(names[..2].iter().all(|name| arcade.path(name).is_symlink()));
    assert!(arcade.top_score().starts_with("ann ") && !arcade.admin("leaderboard show").ok().contains("bo "));
}

//! Reports from players, and who sees them.

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::support::{Arcade, duel, key_of};

const HOSTILE: &str = "<b>{player}</b>, '; DROP TABLE reports; --";

fn reports(arcade: &Arcade) -> Value {
    arcade.admin("reports --json").json()["reports"].take()
}

#[tokio::test]
async fn a_report_keeps_what_was_said_and_reaches_every_moderator_but_its_subject() {
    let mut arcade = Arcade::new("");
    let keys = ["mod", "pest"].map(|user| key_of(user).public_key().to_openssh().unwrap());
    arcade.write("moderators", keys.join("\n"));
    arcade.write("arcade.toml", "moderator_keys = 'moderators'");
    arcade.boot();
    let mut moderator = arcade.line("mod", "").await;
    moderator.say("whoami").await;
    moderator.next().await;
    let mut pair = duel(&arcade, ["ann", "pest"], "boat-race").await;
    pair.sort_by_key(|line| line.name().to_owned());
    pair[1].say("say you stink").await;
    pair[0].until("chat").await;
    let id = arcade.json("ann", &format!("report pest {HOSTILE}")).await["report"].as_str().unwrap().to_owned();
    assert_eq!(moderator.until("report").await["text"], HOSTILE);

    arcade.restart(Signal::SIGKILL).await;
    arcade.admin("player rename pest bore").ok();
    let report = &reports(&arcade)[0];
    let kept = json!([report["report"], report["about"], report["from"], report["text"], report["chat"]]);
    assert_eq!(kept, json!([id, "bore", "ann", HOSTILE, ["you stink"]]));
    assert!(arcade.admin("events").ok().contains("ann has reported bore"));
    assert_eq!(arcade.json("mod", "admin reports").await["reports"][0], *report);
    assert_eq!(arcade.json("pest", "admin reports").await["reports"], json!([]));
    arcade.ssh("pest", &format!("admin reports close {id}")).await.fails(1, "No open report");
    assert!(arcade.error("ann", "admin reports").await.starts_with("forbidden"));
    arcade.ssh("mod", &format!("admin reports close {id}")).await.ok();
    assert_eq!(reports(&arcade), json!([]));
}

#[tokio::test]
async fn a_player_has_five_open_and_erasing_takes_those_about_and_by_them() {
    let arcade = Arcade::start("");
    for user in ["ann", "bo", "cy"] {
        arcade.ssh(user, &format!("name {user}")).await.ok();
    }
    for (line, code) in [("bo", "usage"), ("ann me", "usage"), ("zed rude", "unknown_player")] {
        assert!(arcade.error("ann", &format!("report {line}")).await.starts_with(code), "{line}");
    }
    assert!(arcade.error("ann", &format!("report bo {}", "x".repeat(301))).await.contains("300 characters"));
    for _ in 0..5 {
        arcade.ssh("ann", "report bo secret-one").await.ok();
    }
    assert!(arcade.error("ann", "report bo again").await.starts_with("too_many"));
    arcade.ssh("bo", "report cy secret-two").await.ok();
    arcade.ssh("cy", "report ann stays").await.ok();
    arcade.admin("prune --older-than 0s --yes").ok();
    assert_eq!(reports(&arcade).as_array().unwrap().len(), 7);
    arcade.admin("player erase bo --yes").ok();
    assert_eq!(reports(&arcade).as_array().unwrap().len(), 1);
    assert_eq!(arcade.admin("events").ok().lines().count(), 1);
    assert!(!arcade.has_on_disk("secret-"));
}

#[tokio::test]
async fn a_report_is_one_key_from_a_line_of_chat_and_in_the_menu_of_a_match() {
    let arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    arcade.ssh("pest", "say you stink").await.ok();
    ann.see("you stink").await.press("t", "tab report").await.press("\t", "Report pest").await;
    ann.press("rude\r", "The host has your report").await;
    assert_eq!(reports(&arcade)[0]["chat"], json!(["you stink"]));

    let mut pest = arcade.line("pest", "play boat-race").await;
    pest.until("waiting").await;
    let mut bo = arcade.regular("bo", "play boat-race", "esc menu").await;
    bo.press("\x1b", "Report pest").await.click("Report pest", "What happened?").await;
    bo.press("slow\r", "The host has your report").await;
    assert_eq!(reports(&arcade)[1]["from"], "bo");
}

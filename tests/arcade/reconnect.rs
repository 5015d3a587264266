//! Bad links, stalling opponents and restarts.

use nix::sys::signal::Signal;
use serde_json::json;

use crate::support::{Arcade, Connection, Line, Screen, duel, eventually, finish, fragile, holdable, play_out};

#[tokio::test]
async fn a_guest_comes_back_by_code_and_a_key_takes_its_seat_over() {
    let arcade = Arcade::start("");
    let mut pair = duel(&arcade, ["ann", "guest"], "boat-race").await;
    play_out(&mut pair, 2).await;
    pair.sort_by_key(|line| line.name() != "ann");
    let [mut ann, guest] = pair;
    let code = guest.state["resume"].as_str().unwrap().to_owned();
    let before = guest.state.clone();
    drop(guest);
    let absence = ann.until("presence").await;
    assert!(
        absence["present"] == false && absence["seat"] == before["seat"] && absence["grace_ms"].as_u64() > Some(50_000)
    );
    arcade.ssh("guest", "resume WRONG").await.fails(1, "No seat has that resume code");
    let guest = arcade.seated("guest", &format!("resume {}", code.to_lowercase())).await;
    assert_eq!((&guest.state["view"], &guest.state["seat"]), (&before["view"], &before["seat"]));
    assert_eq!(ann.until("presence").await["present"], true);
    assert!(!arcade.has_on_disk(&code) && !arcade.log().contains(&code));

    let second = arcade.seated("ann", "resume").await;
    assert_eq!(ann.until("error").await["code"], "taken_over");
    assert_eq!(ann.status().await, 1);
    let end = finish(&mut [second, guest]).await;
    assert_eq!(arcade.line("guest", &format!("resume {code}")).await.until("end").await, end);
}

#[tokio::test]
async fn a_dead_link_is_noticed_in_a_match_and_its_player_forfeits_at_zero() {
    let arcade = Arcade::start("--reconnect-seconds 1 --movable-clock");
    let (connection, cut) = fragile(&arcade, "ann").await;
    let mut ann = Line::new(connection.open(None, "play boat-race --json").await);
    ann.until("waiting").await;
    let bo = arcade.seated("bo", "play boat-race").await;
    ann.until("state").await;
    let mut pair = [ann, bo];
    play_out(&mut pair, 2).await;
    cut.send(()).unwrap();
    arcade.skip("7s");
    // The live link shows that it is one, as it would in 12 real seconds.
    pair[1].say("board").await;
    pair[1].until("state").await;
    arcade.skip("12s");
    assert_eq!(pair[1].until("presence").await["present"], false);
    let end = pair[1].until("end").await;
    assert_eq!((&end["reason"], &end["winner"]), (&json!("abandoned"), &pair[1].state["seat"]));
}

#[tokio::test]
async fn a_slow_link_gets_the_latest_frame_and_not_a_backlog() {
    let arcade = Arcade::start("");
    arcade.ssh("ann", "name ann").await.ok();
    let (near, flow) = holdable(&arcade).await;
    let connection = Connection::over(near, "ann").await.unwrap();
    let mut ann = Screen::new(connection.open(Some(("xterm", 80, 24)), "play boat-race --with kit").await, 80, 24);
    let whole_frame = ann.see("space roll").await.bytes.len();
    flow.send(false).unwrap();
    // Too few for either boat to finish, and each asks for a whole frame.
    for moves in 1..=14 {
        ann.channel.send("\x0c ").await;
        arcade.until_metric("moves_total", moves).await;
    }
    flow.send(true).unwrap();
    ann.until(|screen| screen.matches("7 turns").count() == 2).await;
    // A link that was quick until now is trusted with this much. A backlog would be 15 frames.
    const TRUSTED_BYTES: usize = 17 << 10;
    assert!(ann.bytes.len() < TRUSTED_BYTES + 4 * whole_frame, "{} bytes, in frames of {whole_frame}", ann.bytes.len());
}

#[tokio::test]
async fn a_new_full_screen_replaces_a_dead_one_without_asking() {
    let arcade = Arcade::start("");
    arcade.ssh("ann", "name ann").await.ok();
    let (connection, cut) = fragile(&arcade, "ann").await;
    let mut dead = Screen::new(connection.open(Some(("xterm", 80, 24)), "play memory --solo").await, 80, 24);
    dead.see("16 cards").await.press("a1", "find its pair").await;
    cut.send(()).unwrap();
    arcade.screen("ann", "").await.see("find its pair").await;
}

#[tokio::test]
async fn a_player_who_stalls_runs_out_of_time_unless_the_match_never_began() {
    let arcade = Arcade::start("--turn-seconds 5 --movable-clock");
    let mut pair = duel(&arcade, ["ann", "bo"], "boat-race").await;
    play_out(&mut pair, 2).await;
    let mut unbegun = duel(&arcade, ["cy", "di"], "memory").await;
    arcade.screen("ed", &format!("watch {}", unbegun[0].id())).await.see("s to move").await;
    arcade.skip("5s");
    let [end, aborted] = [pair[1].until("end").await, unbegun[1].until("end").await];
    assert_eq!((&end["reason"], &end["winner"]), (&json!("timeout"), &json!(1)));
    assert_eq!((&aborted["reason"], &aborted["winner"]), (&json!("aborted"), &json!(null)));
    assert_eq!(arcade.top_score(), "");
}

#[tokio::test]
async fn an_idle_session_is_warned_and_then_closed() {
    let arcade = Arcade::start("--idle-minutes 0.03");
    let mut ann = arcade.screen("ann", "").await;
    ann.see("Still there?").await.see("idle for too long").await;
    assert_eq!(ann.ended().await, Some(0));
}

#[tokio::test]
async fn live_matches_come_back_after_any_kind_of_stop() {
    let mut arcade = Arcade::start("");
    let mut pair = duel(&arcade, ["ann", "bo"], "boat-race oars").await;
    let users = pair.each_ref().map(|line| line.name().to_owned());
    for signal in [Signal::SIGTERM, Signal::SIGKILL, Signal::SIGINT] {
        play_out(&mut pair, 3).await;
        let before = pair[0].state.clone();
        arcade.restart(signal).await;
        if signal != Signal::SIGKILL {
            assert_eq!(pair[0].until("error").await["code"], "shutting_down");
        }
        pair[0] = arcade.seated(&users[0], "resume").await;
        assert!(pair[0].until("presence").await["grace_ms"].as_u64() > Some(300_000));
        pair[1] = arcade.seated(&users[1], "resume").await;
        for field in ["match", "seq", "view", "commitment", "moves"] {
            assert_eq!(pair[0].state[field], before[field]);
        }
    }
    assert_eq!(finish(&mut pair).await["reason"], "finished");
}

#[tokio::test]
async fn a_solo_match_waits_a_week_with_no_task() {
    let mut arcade = Arcade::start("");
    for user in ["ann", "bo"] {
        arcade.ssh_with_input(user, "play memory --solo", "flip a1\n").await.fails(1, "Your seat is kept");
    }
    arcade.until_metric("matches", 0).await;
    assert!(arcade.query::<i64>("SELECT min(expires_at) - unixepoch() FROM matches") > 7 * 86_400 - 60);
    arcade.database().execute("UPDATE matches SET expires_at = 1 WHERE id = 2", []).unwrap();
    arcade.restart(Signal::SIGTERM).await;
    arcade.until_metric(r#"matches_ended_total{reason="abandoned"}"#, 1).await;
    assert_eq!(arcade.seated("ann", "resume").await.finish().await["reason"], "finished");
    assert_eq!(arcade.line("bo", "resume").await.until("end").await["reason"], "abandoned");
}

#[tokio::test]
async fn a_journal_that_will_not_replay_aborts_that_match_alone() {
    let mut arcade = Arcade::start("");
    let mut pairs = [duel(&arcade, ["ann", "bo"], "boat-race").await, duel(&arcade, ["cy", "di"], "boat-race").await];
    for pair in &mut pairs {
        play_out(pair, 4).await;
    }
    arcade.stop(Signal::SIGKILL).await;
    arcade.database().execute("UPDATE entries SET text = 'fly' WHERE match_id = 1 AND seq = 3", []).unwrap();
    arcade.boot();
    arcade.until_metric("matches", 1).await;
    eventually("it is aborted", async || arcade.query::<u32>("SELECT count(result) FROM matches") == 1).await;
    assert!(
        arcade
            .log()
            .lines()
            .any(|line| line.contains("ERROR") && line.contains(pairs[0][0].id()) && line.contains("move 3"))
    );
    assert_eq!(arcade.seated("cy", "resume").await.seq(), 4);
    arcade.seated("ann", "play memory --solo").await;
}

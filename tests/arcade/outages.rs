//! Nobody loses for the server's fault.

use std::time::Duration;

use nix::sys::signal::Signal;

use crate::support::{Arcade, duel, eventually, finish, play_out};

#[tokio::test]
async fn a_server_that_was_paused_starts_the_clocks_and_allowances_again() {
    let arcade = Arcade::start("--turn-seconds 3 --reconnect-seconds 3");
    let mut present = duel(&arcade, ["ann", "bo"], "boat-race").await;
    let mut parted = duel(&arcade, ["cy", "di"], "boat-race").await;
    play_out(&mut present, 2).await;
    play_out(&mut parted, 2).await;
    let [mut stays, leaves] = parted;
    let absent = leaves.name().to_owned();
    drop(leaves);
    stays.until("presence").await;
    arcade.signal(Signal::SIGSTOP);
    // The pause is the fault itself, and a stopped server's clock cannot be moved.
    tokio::time::sleep(Duration::from_millis(3500)).await;
    arcade.signal(Signal::SIGCONT);
    eventually("it is logged", async || arcade.log().contains("WARN") && arcade.log().contains("stalled")).await;
    let mut parted = [stays, arcade.seated(&absent, "resume").await];
    let (first, second) = tokio::join!(finish(&mut present), finish(&mut parted));
    assert_eq!([&first["reason"], &second["reason"]], ["finished"; 2]);
}

#[tokio::test]
async fn no_clock_runs_while_the_store_fails_and_players_are_told_when_it_is_back() {
    let arcade = Arcade::start("--turn-seconds 30 --movable-clock");
    let mut pair = duel(&arcade, ["ann", "bo"], "boat-race").await;
    play_out(&mut pair, 2).await;
    let fault = "CREATE TRIGGER full BEFORE INSERT ON entries BEGIN SELECT RAISE(ROLLBACK, 'disk'); END";
    arcade.database().execute_batch(fault).unwrap();
    pair[0].say("roll").await;
    assert_eq!(pair[0].refused().await, "store_failed");
    arcade.skip("5m");
    arcade.database().execute_batch("DROP TRIGGER full").unwrap();
    for line in &mut pair {
        line.until("recovered").await;
    }
    pair[0].say("board").await;
    assert!(pair[0].until("state").await["clock_ms"].as_u64() > Some(20_000));
    assert_eq!(finish(&mut pair).await["reason"], "finished");
}

#[tokio::test]
async fn erasing_a_player_leaves_everyone_elses_scores_untouched_and_their_ranks_right() {
    let arcade = Arcade::start("");
    for user in ["ann", "bo"] {
        arcade.score(user).await;
    }
    // Every score is made a tie, with ann's 500 ahead of bo's. To renumber any would be a fault.
    let ties = "
        DELETE FROM scores; DELETE FROM merit_counts; DELETE FROM struck_scores;
        WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < 500)
        INSERT INTO scores (sheet_id, match_id, player_id, score, turns, merit, ties_ahead, at)
            SELECT 1, 1, iif(n < 500, 1, 2), 20, 20, 20 * 65537, n, 0 FROM numbers;
        CREATE TRIGGER renumbered BEFORE UPDATE ON scores BEGIN SELECT RAISE(FAIL, 'renumbered'); END";
    arcade.database().execute_batch(ties).unwrap();
    let rank = async || arcade.ssh("bo", "profile --json").await.json()["bests"][0]["rank"].clone();
    assert_eq!(rank().await, 501);
    arcade.admin("player erase ann --yes").ok();
    assert_eq!(rank().await, 1);
    assert_eq!(arcade.top_score(), "bo 20\n");
}

#[tokio::test]
async fn a_neighbours_wrong_codes_keep_nobody_from_their_seat() {
    let arcade = Arcade::start("");
    let code = arcade.seated("guest", "play memory --solo").await.state["resume"].as_str().unwrap().to_owned();
    let retries = arcade.ssh_with_input("guest", "--json", &"join STALE\nresume STALE\n".repeat(20)).await.ok();
    assert_eq!(retries.matches("unknown_code").count(), 40);
    let guesses: String = (0..20).map(|number| format!("resume WRONG{}\n", "A".repeat(number))).collect();
    assert!(arcade.ssh_with_input("guest", "--json", &guesses).await.ok().contains("rate_limited"));
    arcade.seated("guest", &format!("resume {code}")).await;
}

#[tokio::test]
async fn a_jump_of_the_date_ends_every_daily_run_before_the_seed_is_shown() {
    let arcade = Arcade::start("--movable-clock");
    let mut ann = arcade.seated("ann", "play dungeon --daily").await;
    let mut bo = arcade.seated("bo", "play dungeon --daily").await;
    ann.finish().await;
    bo.make_a_move().await;
    bo.until("state").await;
    arcade.skip("2d --wall-only");
    assert!(arcade.ssh("cy", &format!("record {}", ann.id())).await.json()["seed"].is_string());
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM matches WHERE ended_at IS NULL"), 0);
    assert_eq!(bo.until("end").await["reason"], "abandoned");
}

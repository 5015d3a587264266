//! A store that fails.

use crate::support::{Arcade, duel, eventually, finish, play_out};

#[tokio::test]
async fn a_failing_database_refuses_the_move_and_play_goes_on_when_it_clears() {
    let arcade = Arcade::start("");
    let mut pair = duel(&arcade, ["ann", "bo"], "boat-race").await;
    play_out(&mut pair, 2).await;
    // FAIL ends only the statement. ROLLBACK ends the whole transaction, as a full disk does.
    for kind in ["FAIL", "ROLLBACK"] {
        let fault = |table| {
            format!("CREATE TRIGGER {table}_fault BEFORE INSERT ON {table} BEGIN SELECT RAISE({kind}, 'disk'); END;")
        };
        arcade.database().execute_batch(&(fault("entries") + &fault("heartbeat"))).unwrap();
        pair[0].say("roll\nboard").await;
        assert_eq!(pair[0].refused().await, "store_failed");
        assert_eq!(pair[0].until("state").await["seq"], 2);
        assert!(arcade.http("/healthz").starts_with("HTTP/1.1 503"));
        arcade.database().execute_batch("DROP TRIGGER entries_fault; DROP TRIGGER heartbeat_fault").unwrap();
        assert!(arcade.http("/healthz").starts_with("HTTP/1.1 200"));
    }
    play_out(&mut pair, 1).await;
    assert_eq!(pair[1].seq(), 3);
    assert_eq!(finish(&mut pair).await["reason"], "finished");
}

#[tokio::test]
async fn a_score_is_kept_when_its_file_cannot_be_written_and_the_file_catches_up() {
    let arcade = Arcade::start("");
    std::fs::create_dir(arcade.path("TopScore.txt.new")).unwrap();
    arcade.score("ann").await;
    assert!(arcade.admin("leaderboard show").ok().contains("ann") && arcade.top_score().is_empty());
    std::fs::remove_dir(arcade.path("TopScore.txt.new")).unwrap();
    eventually("the file catches up", async || arcade.top_score().starts_with("ann ")).await;
}

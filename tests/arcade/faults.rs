//! A store that fails.

use nix::sys::signal::Signal;

use crate::support::{Arcade, Connection, duel, eventually, finish, holdable, play_out};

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

#[tokio::test]
async fn what_needs_no_disk_is_done_on_a_full_one_and_says_so() {
    let arcade = Arcade::start("");
    arcade.ssh("ann", "name ann").await.ok();
    arcade.clear_memory("bo", "dare ann memory", 0).await;
    let mut rude = arcade.line("guest", "--name rude").await;
    rude.say("say boo").await;
    rude.until("chat").await;
    for (number, write) in ["INSERT ON audit", "INSERT ON players", "UPDATE ON news"].iter().enumerate() {
        let fault = format!("CREATE TRIGGER fault{number} BEFORE {write} BEGIN SELECT RAISE(ROLLBACK, 'full'); END");
        arcade.database().execute_batch(&fault).unwrap();
    }
    arcade.write("arcade.toml", "chat = 'off'");
    for chore in ["kick rude", "announce Sorry", "chat clear", "reload", "backup saved.tar"] {
        assert!(arcade.admin(chore).ok().contains("not in the audit log"), "{chore}");
    }
    assert_eq!(rude.refused().await, "kicked");
    assert!(arcade.error("ann", "say hello").await.starts_with("chat_off"));
    assert_eq!(arcade.json("ann", "news").await["news"][0]["kind"], "dared");
}

#[tokio::test]
async fn waiting_for_a_client_that_reads_nothing_is_no_stall() {
    let mut arcade = Arcade::start("");
    let (link, flowing) = holdable(&arcade).await;
    let channel = Connection::over(link, "ann").await.unwrap().open(None, "").await;
    flowing.send_replace(false);
    // Its answers are far more than the client's window.
    channel.send(format!("name flooder\n{}", "help\n".repeat(5000))).await;
    eventually("the flood has begun", async || arcade.admin("player show flooder").status == 0).await;
    // It is a match that looks for stalls.
    let _pair = duel(&arcade, ["bo", "cy"], "boat-race").await;
    assert_eq!(arcade.stop(Signal::SIGTERM).await, Some(0));
    assert!(!arcade.log().contains("stalled"), "{}", arcade.log());
}

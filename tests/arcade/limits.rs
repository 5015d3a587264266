//! Clients that ask too much, and the others who must not notice.

use futures_util::future::join_all;
use russh::ChannelMsg;
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

use crate::support::{Arcade, Connection, PATIENCE, duel, eventually, finish};

async fn others_finish_a_match(arcade: &Arcade) {
    assert_eq!(finish(&mut duel(arcade, ["one", "other"], "boat-race").await).await["reason"], "finished");
}

/// All that a socket says before the server closes it.
async fn last_words(mut socket: TcpStream) -> String {
    let mut bytes = Vec::new();
    drop(tokio::time::timeout(PATIENCE, socket.read_to_end(&mut bytes)).await.expect("the server closes it"));
    String::from_utf8_lossy(&bytes).into()
}

#[tokio::test]
async fn huge_pastes_and_endless_sequences_go_nowhere() {
    let arcade = Arcade::start("");
    let mut ann = arcade.regular("ann", "play dungeon --solo", "0 turns").await;
    let mut bo = arcade.seated("bo", "play dungeon --solo").await;
    let flood = async {
        for (opening, filler, closing) in
            [("\x1b[200~", "ds", "\x1b[201~"), ("\x1b[", "1;", "~"), ("\x1b]", "ds", "\x07")]
        {
            ann.channel.send([opening, &filler.repeat(5 << 20), closing].concat()).await;
        }
        ann.press("j", "Jump: 5").await.see("0 turns").await;
        bo.say(&"x".repeat(10 << 20)).await;
        assert_eq!(bo.next().await["code"], "line_too_long");
    };
    tokio::join!(flood, others_finish_a_match(&arcade));
    assert_eq!(bo.finish().await["reason"], "finished");
}

#[tokio::test]
async fn a_flood_is_held_back_and_still_answered_in_full() {
    const VOLLEY: usize = 500;
    let arcade = Arcade::start("");
    arcade.score("ann").await;
    let mut flooder = arcade.line("ann", "").await;
    assert_eq!(arcade.metric("held_back_seconds_total"), 0.0);
    let is_held_back = async || {
        flooder.channel.send("top\n".repeat(VOLLEY)).await;
        for _ in 0..VOLLEY {
            assert!(flooder.next().await["entries"].as_array().unwrap().iter().any(|entry| entry["name"] == "ann"));
        }
        arcade.metric("held_back_seconds_total") > 0.0
    };
    tokio::join!(eventually("the flood is held back", is_held_back), others_finish_a_match(&arcade));
}

#[tokio::test]
async fn many_floods_take_turns_and_all_are_answered_in_full() {
    const VOLLEY: usize = 40;
    let arcade = Arcade::start("");
    let id = arcade.score("ann").await["match"].as_str().unwrap().to_owned();
    let questions = format!("history ann\nrecord {id}\nreview {id}\n");
    let flood = async |number: usize| {
        let mut flooder = arcade.line(&format!("flooder{number}"), "").await;
        flooder.channel.send(questions.repeat(VOLLEY)).await;
        for _ in 0..VOLLEY {
            assert_eq!(flooder.next().await["matches"][0]["match"], id);
            assert_eq!(flooder.next().await["match"], id);
            assert_eq!(flooder.next().await["match"], id);
        }
    };
    tokio::join!(join_all((0..30).map(flood)), others_finish_a_match(&arcade));
}

#[tokio::test]
async fn a_reader_that_stalls_delays_nobody_and_is_dropped() {
    let arcade = Arcade::start("--movable-clock");
    let stalled = arcade.seated("ann", "play dungeon --solo").await;
    // Megabytes of answers, which it never reads.
    stalled.say(&"board\n".repeat(10_000)).await;
    others_finish_a_match(&arcade).await;
    let is_dropped = async || {
        arcade.skip("20s");
        arcade.log().contains("stopped answering")
    };
    eventually("it is dropped", is_dropped).await;
    arcade.until_metric("connections", 0).await;
}

#[tokio::test]
async fn long_answers_that_nobody_reads_are_kept_once_each_and_only_up_to_the_limit_for_an_address() {
    let arcade = Arcade::start("--movable-clock --max-connections-per-address 1000");
    let id = crate::tournaments::create(&arcade, "boat-race --in 1h --for 1h");
    let fill = "WITH RECURSIVE crowd (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM crowd WHERE n < 5000)
                INSERT INTO players (id, name, guest, name_chosen) SELECT 100 + n, 'entrant-' || n, 0, 1 FROM crowd;
                INSERT INTO entrants (tournament_id, player_id) SELECT tournaments.id, players.id FROM tournaments, players";
    arcade.database().execute_batch(fill).unwrap();
    let command = format!("standings {id} --json");
    let whole = arcade.ssh("guest", &command).await.ok();
    let room_for = (24 << 20) / whole.len();
    let mut unread = Vec::new();
    let mut ask =
        async || unread.push(Connection::never_reading(arcade.socket().await).await.open(None, &command).await);
    let rename = |name: &str| arcade.database().execute("UPDATE players SET name = ? WHERE id = 101", [name]).unwrap();
    for _ in 0..room_for + 5 {
        ask().await;
    }
    let mut different = 1;
    while !arcade.log().contains("stopped answering") {
        assert!(different < 2 * room_for, "nobody is dropped");
        different += 1;
        rename(&format!("other-{different:03}"));
        ask().await;
        // Someone who reads is still answered in full. By then the one before has been too.
        assert_eq!(arcade.ssh("guest", &command).await.ok().len(), whole.len());
    }
    assert!(different >= room_for, "somebody is dropped after {different}");
}

#[tokio::test]
async fn silent_connections_are_closed_and_cannot_block_the_door() {
    let arcade = Arcade::start("--login-seconds 3 --max-pending-logins 8");
    let mut silent = Vec::new();
    for _ in 0..40 {
        silent.push(arcade.socket().await);
    }
    let _never_opens_a_channel = arcade.connect("ann").await;
    let _never_starts_a_session = arcade.connect("bo").await.reserve().await;
    others_finish_a_match(&arcade).await;
    arcade.until_metric("connections", 0).await;
    assert!(arcade.metric(r#"refusals_total{code="pending_logins"}"#) >= 32.0);
    assert!(arcade.log().lines().count() < 12, "{}", arcade.log());
}

#[tokio::test]
async fn a_full_arcade_still_lets_a_player_back_to_their_seat() {
    let arcade = Arcade::start("--max-connections 2");
    let [_first, second] = duel(&arcade, ["ann", "bo"], "boat-race").await;
    arcade.ssh("cy", "play memory --solo").await.fails(1, "The arcade is full");
    let _back = arcade.seated(second.name(), "resume").await;
    let mut crowd = Vec::new();
    for _ in 0..10 {
        crowd.push(arcade.socket().await);
    }
    assert!(last_words(arcade.socket().await).await.contains("The arcade is full"));
}

#[tokio::test]
async fn a_channel_that_has_closed_makes_room_for_another_at_once() {
    let arcade = Arcade::start("");
    let connection = arcade.connect("ann").await;
    let _others = tokio::join!(connection.reserve(), connection.reserve(), connection.reserve());
    for _ in 0..300 {
        connection.open(None, "whoami").await.rest().await.ok();
    }
}

#[tokio::test]
async fn each_limit_names_itself() {
    let arcade = Arcade::start("--max-connections-per-address 1");
    let connection = arcade.connect("ann").await;
    assert!(last_words(arcade.socket().await).await.contains("Too many connections from your address"));
    let _channels =
        tokio::join!(connection.reserve(), connection.reserve(), connection.reserve(), connection.reserve());
    assert!(connection.0.channel_open_session().await.is_err());

    let arcade = Arcade::start("--connections-per-minute 5 --matches-per-minute 2 --players-per-hour 2");
    for _ in 0..2 {
        arcade.seated("ann", "play memory --solo").await;
    }
    arcade.ssh("ann", "play memory --solo").await.fails(1, "starting matches too fast");
    arcade.ssh("bo", "name bo").await.ok();
    arcade.ssh("cy", "name cy").await.fails(1, "Too many new players");
    assert!(last_words(arcade.socket().await).await.contains("Too many new connections"));
}

#[tokio::test]
async fn there_is_no_sftp_or_forwarding() {
    let arcade = Arcade::start("");
    let connection = arcade.connect("ann").await;
    let mut channel = connection.reserve().await;
    channel.inner.request_subsystem(true, "sftp").await.unwrap();
    assert!(matches!(channel.inner.wait().await, Some(ChannelMsg::Failure)));
    assert!(
        connection
            .0
            .channel_open_direct_tcpip("127.0.0.1", arcade.address.port().into(), "127.0.0.1", 1)
            .await
            .is_err()
    );
    assert!(connection.0.tcpip_forward("127.0.0.1", 0).await.is_err());
}

#[tokio::test]
async fn the_soft_descriptor_limit_is_raised_and_running_out_does_not_end_the_listener() {
    let mut arcade = Arcade::new("");
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"ulimit -Sn 24 && ulimit -Hn 64 && exec "$0" --listen 127.0.0.1:0 --data-dir "$1""#]);
    limited.arg(env!("CARGO_BIN_EXE_arcade")).arg(arcade.path(""));
    arcade.boot_with(limited);
    let mut crowd = Vec::new();
    for _ in 0..80 {
        crowd.push(arcade.socket().await);
    }
    crowd[30].read_u8().await.unwrap();
    eventually("it runs out", async || arcade.log().contains("cannot accept")).await;
    drop(crowd);
    others_finish_a_match(&arcade).await;
}

//! A private arcade, proxies, addresses, logs and metrics.

use nix::sys::signal::Signal;
use serde_json::Value;
use tokio::io::AsyncWriteExt;

use crate::support::{Arcade, Connection, counted, eventually, key_of};

async fn proxied(arcade: &Arcade, header: &[u8]) -> Result<Connection, russh::Error> {
    let mut socket = arcade.socket().await;
    socket.write_all(header).await.unwrap();
    Connection::over(socket, "ann").await
}

#[tokio::test]
async fn a_private_arcade_follows_its_keys_file() {
    let mut arcade = Arcade::new("");
    let [ann, bo] = ["ann", "bo"].map(|user| key_of(user).public_key().to_openssh().unwrap());
    arcade.write("arcade.toml", "authorized_keys = \"friends\"");
    arcade.write(
        "friends",
        format!("\u{feff}# friends\r\n\r\n  {}  ann's laptop\r\nfrom=\"a b\" {bo}\r\n", ann.replace(' ', "\t")),
    );
    arcade.boot();
    let mut inside = arcade.lobby("ann").await;
    assert!(arcade.try_connect("bo").await.is_err() && arcade.try_connect("guest").await.is_err());
    assert!(arcade.log().contains("line 4: the key has options"));
    arcade.write("friends", bo);
    arcade.ssh("bo", "top").await.ok();
    assert!(arcade.try_connect("ann").await.is_err());
    inside.see("no longer allowed").await;
    std::fs::remove_file(arcade.path("friends")).unwrap();
    assert!(arcade.try_connect("bo").await.is_err());
}

#[tokio::test]
async fn limits_and_bans_apply_to_the_address_that_a_trusted_proxy_gives() {
    const V1: &[u8] = b"PROXY TCP6 2001:db8::7 2001:db8::1 4000 22\r\n";
    const V2: &[u8] = b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x07\xc0\0\x02\x01\x0f\xa0\0\x16";
    let arcade = Arcade::start("--trusted-proxies 127.0.0.1 --max-connections-per-address 1");
    let mut sessions = Vec::new();
    for (header, address) in [(V1, "2001:db8::7"), (V2, "192.0.2.7")] {
        let mut channel = proxied(&arcade, header).await.unwrap().open(None, "").await;
        channel.read().await;
        assert!(arcade.admin("who").ok().contains(address));
        sessions.push(channel);
    }
    assert!(proxied(&arcade, b"PROXY TCP6 2001:db8:0:ff::9 2001:db8::1 4000 22\r\n").await.is_err(), "the same /56");
    assert!(proxied(&arcade, b"\r\n\r\n\0\r\nQUIT\n\x20\x11\0\0").await.is_ok(), "a health check");
    assert!(proxied(&arcade, b"").await.is_err(), "a trusted peer must send a header");
    arcade.admin("ban 192.0.2.0/24").ok();
    sessions.remove(1).rest().await.fails(1, "banned");
    assert!(proxied(&Arcade::start(""), V1).await.is_err(), "nobody else may");
}

#[tokio::test]
async fn a_session_that_waits_in_silence_is_never_quiet_for_half_a_minute() {
    let arcade = Arcade::at_noon("");
    let id = crate::tournaments::create(&arcade, "memory --for 1h --in 5h");
    let (link, received) = counted(&arcade).await;
    let channel = Connection::over(link, "ann").await.unwrap().open(None, &format!("enter {id} --json")).await;
    let mut ann = crate::support::Line::new(channel);
    ann.until("waiting").await;
    for _ in 0..3 {
        ann.say("standings").await;
        ann.until("standings").await;
        let before = *received.borrow();
        arcade.skip("29s");
        eventually("something is sent", async || *received.borrow() > before).await;
    }
}

#[tokio::test]
async fn it_listens_on_several_addresses() {
    let second = if std::net::TcpListener::bind("[::1]:0").is_ok() { "[::1]:0" } else { "127.0.0.1:0" };
    let mut arcade = Arcade::start(&format!("--listen {second}"));
    arcade.ssh("ann", "name first").await.ok();
    arcade.address = arcade.greeted("Listening").split(", ").nth(1).unwrap().parse().unwrap();
    assert!(arcade.ssh("ann", "whoami").await.ok().contains("first"));
}

#[tokio::test]
async fn logs_have_spans_and_no_seeds_and_metrics_count() {
    let arcade = Arcade::start("--log-format json --log-level trace");
    let end = arcade.score("ann").await;
    let record = arcade.ssh("ann", &format!("record {}", end["match"].as_str().unwrap())).await.json();
    let log: Vec<Value> = arcade.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(log.iter().any(|line| line["span"]["name"] == "connection" && line["span"]["address"] == "127.0.0.1"));
    assert!(log.iter().any(|line| line["span"]["id"] == end["match"] && line["fields"]["message"] == "match ended"));
    assert!(!arcade.log().contains(record["seed"].as_str().unwrap()));
    arcade.lobby("ann").await;
    assert_eq!(arcade.metric("moves_total"), arcade.query::<f64>("SELECT count(*) FROM entries"));
    assert!(arcade.metric("commit_seconds_count") > 0.0 && arcade.metric("frame_seconds_count") > 0.0);
    assert!(arcade.http("/").starts_with("HTTP/1.1 404"));
}

#[tokio::test]
async fn a_hang_up_is_survived_and_head_is_answered() {
    let arcade = Arcade::start("");
    arcade.signal(Signal::SIGHUP);
    arcade.ssh("ann", "top").await.ok();
    for path in ["/healthz", "/metrics"] {
        let response = arcade.request("HEAD", path);
        assert!(response.starts_with("HTTP/1.1 200") && response.ends_with("\r\n\r\n"), "{response}");
    }
}

#[tokio::test]
async fn the_log_explains_a_key_that_is_not_let_in() {
    let mut arcade = Arcade::new("");
    let [ann, bo] = ["ann", "bo"].map(|user| key_of(user).public_key().to_openssh().unwrap());
    let encoded = bo.split(' ').nth(1).unwrap();
    let putty = format!("---- BEGIN SSH2 PUBLIC KEY ----\nComment: \"bo\"\n{encoded}\n---- END SSH2 PUBLIC KEY ----");
    arcade.write("arcade.toml", "authorized_keys = \"friends\"");
    arcade.write("friends", format!("{ann} ann@laptop{bo}\n{putty}\n"));
    arcade.boot();
    arcade.ssh("ann", "top").await.ok();
    assert!(arcade.try_connect("bo").await.is_err());
    let fingerprint = key_of("bo").fingerprint(Default::default()).to_string();
    for expected in ["line 1: two keys have run together", "line 2: this key is in PuTTY's form", &fingerprint] {
        assert!(arcade.log().contains(expected), "{}", arcade.log());
    }
    assert!(!arcade.log().contains("line 3"));
}

//! Requests and sockets that lie, dawdle or ask too much. Each is refused or bounded, and costs nobody else.

use futures_util::SinkExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{Arcade, Browser, PATIENCE, WEB, eventually};

#[tokio::test]
async fn a_page_of_another_origin_gets_no_socket() {
    let arcade = Arcade::start(WEB);
    let ann = arcade.browser_of("ann").await;
    let own = format!("http://{}", ann.address);
    for path in ["/line?command=erase-me+--yes", "/screen"] {
        for origin in ["http://other.example", "http://127.0.0.1:1", "null", &format!("{own}.other.example")] {
            assert_eq!(ann.with("origin", origin).socket(path).await.err(), Some(403), "{origin}");
        }
        ann.clone().get(path).await.says(400, "only a WebSocket");
    }
    assert_eq!(ann.with("origin", &own).json("whoami").await["name"], "ann");
}

#[tokio::test]
async fn a_forged_host_makes_no_link() {
    let arcade = Arcade::start(WEB);
    let mut forger = arcade.browser().with("host", "other.example").with("x-forwarded-host", "other.example");
    let page = forger.get("/top").await.says(200, &format!("http://{}/games/", forger.address));
    assert!(!page.text().contains("other.example") && !page.head.contains("other.example"));
}

#[tokio::test]
async fn only_a_proxys_last_entry_names_the_address() {
    let arcade = Arcade::start(WEB);
    arcade.admin("ban 192.0.2.7").ok();
    let from = |entries| arcade.browser().with("x-forwarded-for", entries);
    from("192.0.2.7").get("/").await.says(200, "canvas");
    arcade.write("arcade.toml", "web_proxies = ['127.0.0.1']\nmax_connections_per_address = 1\n");
    arcade.admin("reload").ok();
    from("192.0.2.1, 192.0.2.7").get("/").await.says(403, "banned");
    from("192.0.2.1").with("x-forwarded-for", "::ffff:192.0.2.7").get("/").await.says(403, "banned");
    from("192.0.2.7, 192.0.2.1").get("/").await.says(200, "canvas");
    from("nonsense").get("/").await.says(400, "X-Forwarded-For");
    let _held = from("192.0.2.2").line("").await;
    assert_eq!(from("192.0.2.2").socket("/line").await.err(), Some(429));
    from("192.0.2.2").get("/").await.says(429, "Too many connections");
    assert_eq!(from("192.0.2.3").json("whoami").await["guest"], true);
}

#[tokio::test]
async fn both_doors_count_against_one_limit_and_only_sockets_against_the_rate() {
    let arcade = Arcade::start(&format!("{WEB} --max-connections-per-address 2"));
    let held = (arcade.connect("ann").await, arcade.browser().line("").await);
    arcade.browser().get("/").await.says(429, "Too many connections");
    assert!(arcade.try_connect("bo").await.is_err());
    drop(held);

    let arcade = Arcade::start(&format!("{WEB} --connections-per-minute 2"));
    for _ in 0..5 {
        arcade.browser().get("/").await.says(200, "canvas");
    }
    arcade.ssh("ann", "who").await.ok();
    arcade.browser().json("who").await;
    assert_eq!(arcade.browser().socket("/line").await.err(), Some(429));
}

#[tokio::test]
async fn a_request_or_a_socket_that_never_gets_going_is_closed() {
    let arcade = Arcade::start(&format!("{WEB} --login-seconds 1"));
    let browser = arcade.browser();
    let silent = browser.socket("/screen").await.unwrap();
    let mut unfinished = Vec::new();
    let form = "POST / HTTP/1.1\r\ncontent-length: 20\r\n\r\nco";
    for start in ["", "GET / HTTP/1.1\r\nhost: ", "GET / HTTP/1.1\r\n\r\nGET", form] {
        unfinished.push(browser.connect().await);
        unfinished.last_mut().unwrap().write_all(start.as_bytes()).await.unwrap();
    }
    for mut stream in unfinished {
        drop(timeout(PATIENCE, stream.read_to_end(&mut Vec::new())).await.expect("it is closed"));
    }
    assert_eq!(silent.rest().await.0, "");
    arcade.until_metric("connections", 0).await;
}

#[tokio::test]
async fn what_is_too_large_or_makes_no_sense_is_refused() {
    let arcade = Arcade::start(WEB);
    let mut browser = arcade.browser_of("ann").await;
    assert_eq!(browser.with("x-padding", &"x".repeat(20_000)).get("/").await.status, 431);
    browser.request("POST", "/", &"x".repeat(600)).await.says(400, "at most 512 bytes");
    assert_eq!(browser.request("DELETE", "/top", "").await.status, 405);
    assert_eq!(browser.json(&"x".repeat(1100)).await["code"], "line_too_long");

    let mut prompt = browser.line("--json").await;
    prompt.say(&"x".repeat(1100)).await;
    assert_eq!(prompt.next().await["code"], "line_too_long");
    prompt.say(&"x".repeat(9000)).await;
    assert_eq!(prompt.rest().await.1, Some(1009));

    let mut screen = browser.screen("", true).await;
    screen.see("q quit").await.say(r#"{"size":[4294967295,4294967295]}"#).await;
    screen.see("300x100 is drawn").await.say("nonsense").await;
    assert_eq!(screen.rest().await.1, Some(1003));

    let mut old_page = browser.socket("/screen").await.unwrap();
    old_page.say(r#"{"version":"0","command":"","size":[80,24],"wants_motion":true}"#).await;
    assert_eq!(old_page.rest().await.1, Some(4900));
}

#[tokio::test]
async fn a_made_up_cookie_is_nobody_or_a_newcomer_within_the_limit() {
    let arcade = Arcade::start(&format!("{WEB} --players-per-hour 2"));
    let key = arcade.browser_of("ann").await.json("whoami").await["fingerprint"].as_str().unwrap().to_owned();
    let with = |value: &str| Browser { cookie: Some(format!("other=1; arcade={value}")), ..arcade.browser() };
    for value in ["", "x", &key, &"z".repeat(64), &"a".repeat(66)] {
        assert_eq!(with(value).json("whoami").await["guest"], true, "{value}");
    }
    assert_eq!(with(&"a".repeat(64)).json("name bo").await["name"], "bo");
    assert_eq!(with(&"b".repeat(64)).json("name cy").await["code"], "rate_limited");
}

#[tokio::test]
async fn a_wrong_code_in_an_address_counts_like_a_typed_one() {
    let arcade = Arcade::at_noon(WEB);
    for digit in "23456789AB".chars() {
        arcade.browser().get(&format!("/j/2222222{digit}")).await.says(404, "unknown");
    }
    assert!(arcade.browser().get("/j/33333333").await.says(429, "wrong codes").header("retry-after").is_some());
    assert!(arcade.error("ann", "join 33333333").await.starts_with("rate_limited"));
}

#[tokio::test]
async fn a_socket_that_never_reads_is_dropped_while_others_play() {
    let arcade = Arcade::at_noon(WEB);
    let mut deaf = arcade.browser().line("").await;
    // Their answers are far more than the kernel's buffers hold.
    for _ in 0..10 {
        deaf.say(&"help\n".repeat(1500)).await;
        deaf.inner.send(Message::Ping(vec![0; 125].into())).await.unwrap();
    }
    arcade.score("ann").await;
    eventually("it is dropped", async || {
        arcade.skip("61s");
        arcade.metric("connections") == 0.0
    })
    .await;
}

#[tokio::test]
async fn a_page_that_spreads_is_read_once_and_new_pictures_have_a_limit() {
    let arcade = Arcade::start(WEB);
    let mut ids = Vec::new();
    for _ in 0..40 {
        let mut run = arcade.seated("ann", "play memory --solo").await;
        run.say("resign").await;
        ids.push(run.until("end").await["match"].as_str().unwrap().to_owned());
    }
    let reads = arcade.metric("reads_total");
    for _ in 0..200 {
        arcade.browser().get(&format!("/m/{}", ids[0])).await.says(200, "Replay");
    }
    assert!(arcade.metric("reads_total") - reads < 100.0);
    let mut statuses = Vec::new();
    for id in ids.iter().chain(&ids[..1]) {
        statuses.push(arcade.browser().get(&format!("/m/{id}.gif")).await.status);
    }
    assert!(statuses[..30] == [200; 30] && statuses.contains(&429) && statuses[40] == 200, "{statuses:?}");
}

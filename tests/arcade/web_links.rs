//! The pages that links lead to, their pictures, and the links in what SSH shows.

use serde_json::Value;

use crate::support::{Arcade, WEB, duel, finish};

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn gif_frames(gif: &[u8]) -> usize {
    gif::DecodeOptions::new().read_info(gif).unwrap().into_iter().map(Result::unwrap).count()
}

#[tokio::test]
async fn an_invites_page_says_who_asks_and_does_not_use_it_up() {
    let arcade = Arcade::start(WEB);
    let mut ann = arcade.line("ann", "play memory --invite").await;
    let waiting = ann.until("waiting").await;
    let mut phone = arcade.browser();
    assert_eq!(text(&waiting["url"]), format!("http://{}/j/{}", phone.address, text(&waiting["invite"])));
    for _ in 0..2 {
        let title = r#"<meta property="og:title" content="ann invites you to Memory 4x4">"#;
        phone.get(text(&waiting["url"])).await.says(200, title).says(200, "/games/memory.png");
    }
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM keys"), 1);
    let mut screen = phone.screen(&format!("join {}", text(&waiting["invite"])), true).await;
    screen.see("This browser will remember it").await.press("\r", "esc menu").await;
    assert_eq!(ann.until("state").await["kinds"], serde_json::json!(["key", "key"]));
    assert_eq!(screen.grid.controls["command"], "resume");
    phone.get(text(&waiting["url"])).await.says(404, "unknown, used or expired");
}

#[tokio::test]
async fn a_dare_shows_no_more_than_a_guest_could_see_and_its_run_stays_sealed() {
    let arcade = Arcade::start(WEB);
    let mut bo = arcade.browser_of("bo").await;
    let mut stranger = arcade.browser();
    let open = arcade.clear_memory("ann", "play memory --dare --invite", 1).await;
    let page = stranger.get(text(&open["dare"]["url"])).await.says(200, "ann dares you to Memory");
    assert!(!page.text().contains("9 turns") && !page.text().contains(text(&open["match"])));
    for ending in ["", ".png", ".gif"] {
        let sealed = stranger.get(&format!("{}{ending}", text(&open["url"]))).await.says(404, "until the dare is over");
        assert!(!sealed.text().contains("ann "));
    }
    let named = arcade.clear_memory("ann", "dare bo memory", 0).await;
    stranger.get(text(&named["dare"]["url"])).await.says(404, "for somebody else");
    bo.get(text(&named["dare"]["url"])).await.says(200, "ann dares you");
    assert_eq!(bo.json("dares").await["dares"][0]["url"], named["dare"]["url"]);
    arcade.clear_memory("cy", &format!("join {}", text(&open["dare"]["code"])), 0).await;
    stranger.get(text(&open["url"])).await.says(200, "Replay");
}

#[tokio::test]
async fn a_dailys_share_text_ends_with_its_page_which_begins_nothing() {
    let arcade = Arcade::at_noon(WEB);
    let end = arcade.clear_memory("ann", "play memory --daily", 0).await;
    let link = text(&end["share"]).lines().last().unwrap();
    let mut phone = arcade.browser_of("bo").await;
    let page = phone.get(link).await.says(200, r#"data-command="play memory --daily""#).says(200, "ann");
    assert!(!page.text().contains(text(&end["match"])));
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM matches"), 1);
    phone.get(text(&end["url"])).await.says(404, "A daily run cannot be watched");
    phone.get("/daily/chess").await.says(404, "No game is called chess");
}

#[tokio::test]
async fn a_match_has_a_page_while_it_is_played_and_pictures_afterwards() {
    let arcade = Arcade::start(WEB);
    let mut phone = arcade.browser();
    let mut pair = duel(&arcade, ["ann", "bo"], "boat-race").await;
    let path = format!("/m/{}", pair[0].id());
    phone.get(&path).await.says(200, "They are playing now");
    phone.get(&format!("{path}.png")).await.says(404, "once it is over");
    let end = finish(&mut pair).await;
    phone.get(&path).await.says(200, " beat ").says(200, &format!(r#"content="{}.png""#, text(&end["url"])));
    let png = phone.get(&format!("{path}.png")).await.body;
    assert_eq!(png::Decoder::new(std::io::Cursor::new(&png)).read_info().unwrap().info().size(), (1200, 630));
    let gif = phone.get(&format!("{path}.gif")).await.body;
    assert!(gif_frames(&gif) > pair[0].seq() as usize && gif.len() < 2_000_000);
    phone.get("/top/boat-race/classic").await.says(200, &path);
    phone.get("/top").await.says(200, &path);

    arcade.admin("player erase ann --yes").ok();
    assert!(!phone.get(&path).await.says(200, "(erased)").text().contains("ann:"));
    assert_ne!(phone.get(&format!("{path}.png")).await.body, png);
    assert_ne!(phone.get(&format!("{path}.gif")).await.body, gif);
}

#[tokio::test]
async fn a_match_that_nobody_plays_now_has_no_page_and_a_long_one_a_small_gif() {
    let arcade = Arcade::start(WEB);
    let mut ann = arcade.seated("ann", "play memory 10 --solo").await;
    let path = format!("/m/{}", ann.id());
    for _ in 0..700 {
        ann.make_a_move().await;
        ann.until("state").await;
    }
    drop(ann);
    arcade.until_metric("matches", 0).await;
    arcade.browser().get(&path).await.says(404, "Nobody is playing");
    arcade.ssh_with_input("ann", "resume", "resign\n").await.ok();
    arcade.browser().get(&path).await.says(200, "ann gave up");
    let gif = arcade.browser().get(&format!("{path}.gif")).await.body;
    assert!((50..=301).contains(&gif_frames(&gif)) && gif.len() < 2_000_000);
}

#[tokio::test]
async fn a_hosts_words_stay_text_in_pages_and_previews() {
    let mut arcade = Arcade::new(WEB);
    arcade.write("arcade.toml", "name = '\"><script>x'\nwelcome = '\"><script>y'\n");
    arcade.boot();
    let created = arcade.admin("tournament create memory --for 5m --title \"><script>z --json").json();
    assert_eq!(arcade.json("ann", "tournaments").await["tournaments"][0]["url"], created["url"]);
    for path in ["/", "/text", "/top", text(&created["url"]), "/daily/%22%3E%3Cscript%3E", "/t/<script>"] {
        let page = arcade.browser().get(path).await;
        assert!(!page.text().contains("<script>"), "{}", page.text());
        assert!(page.status == 400 || page.header("content-security-policy").unwrap().contains("script-src 'self';"));
    }
    let page = arcade.browser().get(text(&created["url"])).await;
    page.says(200, "<h1>&quot;&gt;&lt;script&gt;z</h1>").says(200, "Enter</button>");
    let manifest: Value = serde_json::from_slice(&arcade.browser().get("/manifest.json").await.body).unwrap();
    assert_eq!(manifest["name"], "\"><script>x");
    assert_eq!(arcade.browser().get(text(&manifest["icons"][0]["src"])).await.status, 200);
}

#[tokio::test]
async fn a_terminal_shows_the_link_and_a_qr_code_where_there_is_room() {
    let arcade = Arcade::start(&format!("{WEB} --web-address https://Arcade.Example.com/"));
    assert!(arcade.greeting.contains("    https://arcade.example.com\n"));
    let mut ann = arcade.regular("ann", "play memory --invite", "https://arcade.example.com/j/").await;
    let white =
        |ann: &crate::support::Screen| ann.cells().filter(|cell| cell.bgcolor() == vt100::Color::Idx(231)).count();
    assert!(white(&ann) > 200 && ann.text().contains(" join "), "{}", ann.text());
    ann.refold(40, 20, "stop waiting").await.see("https://arcade.example.com/j/").await;
    assert!(white(&ann) < 50);
}

#[tokio::test]
async fn without_the_setting_there_is_no_port_and_no_link() {
    let arcade = Arcade::start("");
    assert!(!arcade.greeting.contains("Web") && !arcade.greeting.contains("browser"));
    let sockets = std::fs::read_dir(format!("/proc/{}/fd", arcade.pid())).unwrap().flatten();
    let sockets: Vec<_> = sockets.filter_map(|entry| entry.path().read_link().ok()).collect();
    let table = std::fs::read_to_string("/proc/net/tcp").unwrap();
    let listening = table.lines().map(|line| Vec::from_iter(line.split_whitespace())).filter(|row| row[3] == "0A");
    let own = listening.filter(|row| sockets.contains(&format!("socket:[{}]", row[9]).into()));
    assert_eq!(own.count(), 2, "SSH and the metrics");
    let end = arcade.clear_memory("ann", "play memory --dare --invite", 0).await;
    assert!(!end.to_string().contains("url"));
}

#[tokio::test]
async fn a_wildcard_address_needs_a_name_for_its_links() {
    let arcade = Arcade::new("");
    arcade.admin("serve --listen 127.0.0.1:0 --web-listen 0.0.0.0:0").fails(2, "Set web_address, or public_address");
    arcade.admin("serve --web-address https://example.com/games").fails(2, "with no path");
    assert!(!arcade.path("").exists());
    let arcade = Arcade::start("--web-listen 0.0.0.0:0 --public-address room.example:2222");
    let port = arcade.greeted("Web").rsplit(':').next().unwrap();
    assert!(arcade.greeting.contains(&format!("http://room.example:{port}\n")), "{}", arcade.greeting);
}

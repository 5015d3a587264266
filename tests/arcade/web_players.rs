//! A browser as a player: its cookie, its keys, its sockets, and the host's chores.

use nix::sys::signal::Signal;

use crate::support::{Arcade, Browser, WEB, key_of};

async fn fingerprint(browser: &Browser) -> String {
    browser.json("whoami").await["fingerprint"].as_str().unwrap().into()
}

async fn link_code(arcade: &Arcade, user: &str) -> String {
    arcade.json(user, "link").await["link"].as_str().unwrap().into()
}

fn public_keys(users: &[&str]) -> String {
    users.iter().map(|user| key_of(user).public_key().to_openssh().unwrap() + "\n").collect()
}

#[tokio::test]
async fn a_line_socket_says_what_ssh_does_and_closes_with_its_exit_status() {
    let arcade = Arcade::start(WEB);
    for command in ["help", "games --json", "rules memory", "play chess", "replay NOTHING --json"] {
        let ran = arcade.ssh("guest", command).await;
        let expected = (ran.out + &ran.err, Some(4000 + ran.status as u16));
        assert_eq!(arcade.browser().line(command).await.rest().await, expected);
    }
    let mut program = arcade.browser().line("play boat-race --bot --json").await;
    loop {
        match program.next().await {
            event if event["event"] == "end" => break,
            event if event["moves"][0] == "roll" => program.say("roll").await,
            _ => {}
        }
    }
    assert_eq!(program.rest().await.1, Some(4000));
}

#[tokio::test]
async fn a_cookie_keeps_its_player_through_a_restart_and_only_its_hash_is_stored() {
    let mut arcade = Arcade::start(WEB);
    let mut phone = arcade.browser();
    assert_eq!(phone.json("whoami").await["guest"], true);
    let first = phone.get("/").await;
    let set = first.header("set-cookie").unwrap();
    assert!(set.contains("HttpOnly") && set.contains("SameSite=Lax") && !set.contains("Secure"), "{set}");
    assert_eq!(phone.get("/top").await.header("set-cookie"), Some(set));
    phone.json("whoami").await;
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM keys"), 0);
    let mut screen = phone.screen("play memory --daily", true).await;
    screen.see("take this name").await.press("\x05\x15\x1b[200~ann\x1b[201~\r", "Not yet").await;
    screen.press("jj\r", "esc menu").await;
    arcade.stop(Signal::SIGTERM).await;
    assert_eq!(screen.rest().await.1, Some(1012));
    let secret = phone.cookie.as_ref().unwrap().split_once('=').unwrap().1;
    assert!(secret.len() == 64 && !arcade.has_on_disk(secret) && !arcade.log().contains(secret));
    arcade.boot();
    let mut phone = Browser { cookie: phone.cookie, ..arcade.browser() };
    phone.screen("", true).await.see("Daily Memory").await.see("ann").await;
    assert!(fingerprint(&phone).await.starts_with("web:"));
}

#[tokio::test]
async fn under_https_the_cookie_is_secure_and_this_hosts_alone() {
    let arcade = Arcade::start(&format!("{WEB} --web-address https://arcade.example.com"));
    let page = arcade.browser().get("/").await;
    let set = page.header("set-cookie").unwrap();
    assert!(set.starts_with("__Host-arcade=") && set.contains("Secure"), "{set}");
}

#[tokio::test]
async fn a_browser_and_an_ssh_key_are_linked_in_either_direction() {
    let arcade = Arcade::start(WEB);
    let phone = arcade.browser_of("ann").await;
    let code = phone.json("link").await["link"].as_str().unwrap().to_owned();
    assert_eq!(arcade.json("laptop", &format!("link {code}")).await["name"], "ann");

    let mut tablet = arcade.browser_of("newcomer").await;
    let mut screen = tablet.screen("", true).await;
    screen.see("q quit").await.press("kk\rk\r", "Enter a code").await;
    screen.press(&format!("{}\r", link_code(&arcade, "laptop").await), "You are now ann").await;
    assert_eq!(arcade.json("laptop", "keys").await["keys"].as_array().unwrap().len(), 3);
    arcade.ssh("laptop", &format!("unlink {}", fingerprint(&tablet).await)).await.ok();
    assert!(screen.rest().await.0.contains("removed from its player"));
    assert_ne!(tablet.json("whoami").await["name"], "ann");
}

#[tokio::test]
async fn a_browser_is_banned_muted_and_erased_like_any_key_and_is_no_moderator() {
    let mut arcade = Arcade::new(&format!("{WEB} --moderator-keys data/moderators"));
    arcade.write("moderators", public_keys(&["ann"]));
    arcade.boot();
    let mut phone = arcade.browser_of("phone").await;
    phone.json(&format!("link {}", link_code(&arcade, "ann").await)).await;
    assert_eq!(phone.json("admin who").await["code"], "forbidden");
    arcade.admin("mute ann").ok();
    assert_eq!(phone.json("say hi").await["code"], "muted");
    let key = fingerprint(&phone).await;
    let mut screen = phone.screen("play memory --solo --name ann", true).await;
    screen.see("take this name").await;
    arcade.admin(&format!("ban {key}")).ok();
    assert_eq!(screen.rest().await.1, Some(4001));
    assert_eq!(phone.json("whoami").await["code"], "banned");
    arcade.admin(&format!("unban {key}")).ok();
    arcade.admin("player erase ann --yes").ok();
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM keys"), 0);
    arcade.admin("ban 127.0.0.1").ok();
    phone.get("/").await.says(403, "banned");
}

#[tokio::test]
async fn a_player_with_only_browsers_counts_as_a_guest_for_chat_and_for_entry() {
    let arcade = Arcade::start(&format!("{WEB} --chat keys"));
    let [mut alone, mut linked] = [arcade.browser_of("bo").await, arcade.browser_of("cy").await];
    linked.json(&format!("link {}", link_code(&arcade, "ann").await)).await;
    assert_eq!(alone.json("say hi").await["code"], "needs_key");
    assert_eq!(linked.json("say hi").await["said"], true);
    arcade.write("arcade.toml", "guests = false\n");
    arcade.admin("reload").ok();
    alone.get("/top").await.says(403, "Link code");
    assert_eq!(alone.socket("/line").await.err(), Some(403));
    linked.get("/top").await.says(200, "Leaderboards");
}

#[tokio::test]
async fn a_private_arcade_tells_a_browser_nothing_unless_it_is_linked_to_a_key_that_is_let_in() {
    let mut arcade = Arcade::new(&format!("{WEB} --authorized-keys data/members --name Hideout"));
    arcade.write("members", public_keys(&["ann", "ann2", "bo"]));
    arcade.boot();
    let end = arcade.score("ann").await;
    let url = end["url"].as_str().unwrap();
    let mut phone = arcade.browser();
    let closed = phone.get("/").await.says(403, "Link code").text();
    assert!(!closed.contains("Hideout") && !closed.contains("ssh -p"));
    let paths = [url, &format!("{url}.png"), &format!("{url}.gif"), "/top", "/text", "/j/X", "/manifest.json", "/none"];
    for path in paths {
        assert_eq!(phone.get(path).await.says(403, "").text(), closed, "{path}");
    }
    for path in ["/screen", "/line?command=top"] {
        assert_eq!(phone.socket(path).await.err(), Some(403));
    }

    let form = format!("code={}", link_code(&arcade, "ann").await);
    phone.get(&format!("/?{form}")).await.says(403, "Link code");
    phone.with("origin", "http://other.example").request("POST", "/", &form).await.says(403, "Only a page at");
    phone.request("POST", "/", "code=WRONG").await.says(403, "unknown, used or expired");
    assert_eq!(phone.request("POST", url, &form).await.status, 303);
    phone.get(url).await.says(200, "ann beat bot");
    arcade.browser().get(url).await.says(403, "Link code");

    let mut prompt = phone.line("--json").await;
    prompt.say("whoami").await;
    assert_eq!(prompt.next().await["name"], "ann");
    arcade.write("members", public_keys(&["bo"]));
    assert!(prompt.rest().await.0.contains("not_authorized"));
    phone.get(url).await.says(403, "Link code");
}

#[tokio::test]
async fn a_browser_loses_a_private_arcade_when_its_ssh_key_is_unlinked() {
    let mut arcade = Arcade::new(&format!("{WEB} --authorized-keys data/members"));
    arcade.write("members", public_keys(&["ann"]));
    arcade.boot();
    let mut phone = arcade.browser();
    phone.get("/").await;
    phone.request("POST", "/", &format!("code={}", link_code(&arcade, "ann").await)).await;
    let mut screen = phone.screen("", true).await;
    screen.see("take this name").await;
    let key = arcade.json("ann", "whoami").await["fingerprint"].as_str().unwrap().to_owned();
    arcade.ssh("ann", &format!("unlink {key}")).await;
    assert!(screen.rest().await.0.contains("no longer allowed"));
}

#[tokio::test]
async fn a_ban_of_an_ssh_key_throws_out_the_browser_that_is_linked_to_it() {
    let arcade = Arcade::start(WEB);
    let mut phone = arcade.browser_of("newcomer").await;
    phone.json(&format!("link {}", link_code(&arcade, "ann").await)).await;
    let mut screen = phone.screen("", true).await;
    screen.see("take this name").await;
    let key = arcade.json("ann", "whoami").await["fingerprint"].as_str().unwrap().to_owned();
    arcade.admin(&format!("ban {key}")).ok();
    assert!(screen.rest().await.0.contains("banned"));
}

#[tokio::test]
async fn a_second_tab_closes_the_first_but_not_a_projector() {
    let arcade = Arcade::start(WEB);
    let id = arcade.admin("tournament create memory --for 5m --json").json()["tournament"].take();
    let watch = format!("watch {}", id.as_str().unwrap());
    let mut phone = arcade.browser_of("ann").await;
    let mut projector = phone.screen(&watch, true).await;
    projector.see("To play, open").await.see(&format!(r#""command":"{watch}""#)).await;
    let mut first = phone.screen("play memory --invite", true).await;
    first.see(r#""share":"http://"#).await;
    phone.screen("play memory --invite", true).await.see("Send your friend this link").await;
    assert_eq!(first.rest().await, ("The arcade is open in another tab or terminal.\n".into(), Some(4001)));
    arcade.admin("announce Still on").ok();
    projector.see("Still on").await;
}

#[tokio::test]
async fn a_tab_that_wakes_up_or_opens_its_own_invite_leaves_the_one_in_use_alone() {
    let arcade = Arcade::start(WEB);
    let mut phone = arcade.browser_of("ann").await;
    let mut in_use = phone.screen("play memory --invite", true).await;
    in_use.see("Send your friend this link").await;
    let shown = in_use.grid.text();
    let code = shown.split("/j/").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(phone.screen(&format!("join {code}"), true).await.rest().await.0.contains("your own invite"));
    let woken = phone.retry("").await;
    // A socket answers pings only while it is read.
    tokio::select! {
        (said, _) = woken.rest() => assert_eq!(said, "The arcade is open in another tab or terminal.\n"),
        _ = in_use.rest() => panic!("the tab in use was closed"),
    }
    // That one has gone by now.
    phone.retry("").await.see("q quit").await;
}

#[tokio::test]
async fn a_wish_for_less_motion_is_the_default_until_the_player_chooses() {
    let arcade = Arcade::start(WEB);
    let mut phone = arcade.browser_of("ann").await;
    phone.screen("", true).await.see("q quit").await.press("k\r", "Motion    on").await;
    let mut screen = phone.screen("", false).await;
    screen.see("q quit").await.press("k\r", "Motion    off").await.press("jj\r", "Motion    on").await;
    phone.screen("", false).await.see("q quit").await.press("k\r", "Motion    on").await;
}

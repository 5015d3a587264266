//! What people say arrives as they typed it, unless the host has blocked it.

use crate::moderators::moderated;
use crate::support::Arcade;

#[tokio::test]
async fn chat_and_announcements_are_the_rest_of_the_line() {
    let arcade = moderated();
    let mut bo = arcade.line("bo", "").await;
    bo.say("whoami").await;
    bo.next().await;
    let emoji = "👩\u{200D}🔬 ❤\u{FE0F} 🇩🇪";
    let lines = ["we are #1", "it's Bo's turn", "a\\b  \"c\" $d", "--solo or --json is fine", "-1 for that", emoji];
    for (number, text) in lines.into_iter().enumerate() {
        arcade.ssh(&format!("pupil{number}"), &format!("say {text} --json")).await.json();
        assert_eq!(bo.until("chat").await["text"], text);
        arcade.ssh("mod", &format!("admin announce {text}")).await.ok();
        assert_eq!(bo.until("announcement").await["text"], text);
    }
}

#[tokio::test]
async fn a_title_or_a_reason_needs_no_quotes_of_its_own() {
    let arcade = moderated();
    for words in ["--title Bo's #1 Cup --for 5m", "--for 5m --title \"Bo's #1 Cup\"", "--title='Bo's #1 Cup' --for=5m"]
    {
        let made = arcade.json("mod", &format!("admin tournament create memory {words}")).await;
        let standings = arcade.json("mod", &format!("standings {}", made["tournament"].as_str().unwrap())).await;
        assert_eq!(standings["title"], "Bo's #1 Cup");
    }
    arcade.ssh("bo", "name bo").await.ok();
    arcade.ssh("mod", "admin ban bo --reason that's enough --for 1h").await.ok();
    arcade.ssh("bo", "whoami").await.fails(1, "that's enough");
}

#[tokio::test]
async fn an_emoji_that_is_typed_reaches_another_screen_whole() {
    let arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    let mut bo = arcade.lobby("bo").await;
    ann.press("t👩\u{200D}🔬 ❤\u{FE0F} done\r", "done").await;
    let sent = bo.see("done").await.sent();
    assert!(sent.contains("👩\u{200D}🔬") && sent.contains("❤\u{FE0F}"));
}

#[tokio::test]
async fn the_filter_lets_the_innocent_through_and_reads_its_file_as_it_was_meant() {
    let mut arcade = Arcade::new("");
    arcade.write("words", "ass\nbum\nculo\nควาย\ntwo words\nfudge # mild\nblast, drat\n*heck*\n");
    arcade.write("arcade.toml", "blocked_words = 'words'");
    arcade.boot();
    for innocent in ["name Hassan", "name Cassie", "say burn", "say artículo", "say mild"] {
        arcade.ssh("ann", innocent).await.ok();
    }
    for guilty in
        ["name two_words", "name BigBum9", "name xheckx", "say ไอ้ควายนี่", "say fudge!", "say drat", "say b1ast"]
    {
        assert!(arcade.error("bo", guilty).await.contains("blocked here"), "{guilty}");
    }
}

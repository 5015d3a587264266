//! How a match ends on the screen, and how it is seen again.

use crate::support::{Arcade, Screen, command, run};

/// Clears a 4x4 table after so many misses.
pub async fn clear(arcade: &Arcade, screen: &mut Screen, misses: usize, text: &str) {
    screen.see("16 cards left").await;
    let cards: String = arcade.query("SELECT setup ->> 'cards' FROM matches ORDER BY id DESC");
    let mut order: Vec<_> = cards.chars().zip(0u8..).collect();
    order.sort_unstable();
    let places: Vec<_> = order.iter().map(|(_, at)| format!("{}{}", (b'a' + at % 4) as char, at / 4 + 1)).collect();
    let missed = (0..misses).map(|miss| places[2 * miss + 1].clone() + &places[2 * miss + 2]);
    for keys in missed.chain(places.chunks(2).map(<[String]>::concat)) {
        screen.channel.send(keys).await;
    }
    screen.see(text).await;
}

#[tokio::test]
async fn a_lost_race_is_told_in_columns_and_its_hashes_are_a_key_away() {
    let arcade = Arcade::start("--motion false --public-address arcade.example.com");
    let mut ann = arcade.regular("ann", "play boat-race", "Looking for").await;
    let mut bo = arcade.regular("bo", "play boat-race", "esc menu").await;
    tokio::join!(ann.race(), bo.race());
    let mut loser = if ann.text().contains("You win!") { bo } else { ann };
    let column: u32 = loser.after("on column ").trim_end_matches(',').parse().unwrap();
    let text = loser.text();
    assert!(text.contains(&format!(", {} column", 100 - column)) && text.contains("ahead of you."), "{text}");
    assert!(!text.split_whitespace().any(|word| word.len() == 64), "{text}");

    for (columns, rows) in [(80, 40), (40, 50)] {
        let text = loser.refold(columns, rows, " lobby").await.press("i", "does not").await.text();
        let lines = text.lines().map(str::trim).skip_while(|line| !line.starts_with("ssh arcade.example.com"));
        let script = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n").replace("\\\n", "");
        let (fetch, verify) = script.split_once('|').unwrap();
        let record = arcade.ssh("cy", fetch.trim_start_matches("ssh arcade.example.com ")).await.ok();
        assert!(verify.contains("--commitment") && verify.contains("--digest"));
        run(&mut command(verify.split_whitespace().skip(1)), &record).ok();
        loser.press("q", " lobby").await;
    }
}

#[tokio::test]
async fn a_personal_best_is_cheered_and_a_worse_run_is_measured_against_it() {
    let arcade = Arcade::start("--motion false");
    let mut ann = arcade.regular("ann", "play memory 4 --solo", "esc menu").await;
    clear(&arcade, &mut ann, 2, "Sharp! Cleared in 10 turns, 2.4 under the par of 12.4.").await;
    assert!(!ann.see("play again").await.text().contains("best"));
    ann.channel.send("r").await;
    clear(&arcade, &mut ann, 1, "number 1 in the Top 5 · a personal best (was 10 turns)").await;
    ann.channel.send("r").await;
    clear(&arcade, &mut ann, 1, "number 2 in the Top 5 · best ever 9 turns").await;
}

#[tokio::test]
async fn a_replay_plays_by_itself_and_can_be_paused_hurried_and_jumped_along() {
    let arcade = Arcade::start("--movable-clock");
    let mut ann = arcade.regular("ann", "play memory 4 --solo", "esc menu").await;
    clear(&arcade, &mut ann, 2, "Sharp!").await;
    ann.press("qph\r", "► 1×").await.see("move 2 of 20").await.press(" ", "paused").await;
    ann.press("5", "move 10 of").await;
    arcade.skip("5s");
    ann.press("l", "move 11 of").await.tap(9, 23, "move 0 of").await;
    ann.press(" +++", "► 8×").await.see("Cleared in 10 turns").await.see("paused").await;
}

#[tokio::test]
async fn a_dailys_score_counts_as_a_personal_best_and_an_ended_streak_is_told() {
    let arcade = Arcade::at_noon("");
    for _ in 0..2 {
        arcade.clear_memory("ann", "play memory --daily", 0).await;
        arcade.skip_to_noon(1);
    }
    let best = arcade.json("ann", "profile").await["daily_bests"][0]["score"].clone();
    let run = arcade.seated("ann", "play memory 6 --solo").await;
    let cards: String = arcade.query(&format!("SELECT setup ->> 'cards' FROM matches WHERE code = '{}'", run.id()));
    let mut places: Vec<_> = cards.chars().zip(0u8..).collect();
    places.sort_unstable();
    let flip = |&(_, place): &(char, u8)| format!("flip {}{}\n", (b'a' + place % 6) as char, place / 6 + 1);
    let said = arcade.ssh_with_input("ann", "resume", &places.iter().map(flip).collect::<String>()).await.out;
    assert!(said.contains(&format!("a personal best (was {best} turns)")), "{said}");
    arcade.skip_to_noon(1);
    assert!(arcade.ssh("ann", "dailies").await.ok().contains("Your streak of 2 days has ended."));
}

#[tokio::test]
async fn a_lost_dare_says_whose_run_it_describes_and_an_unanswered_one_is_news_to_both() {
    let arcade = Arcade::at_noon("--motion false");
    arcade.clear_memory("bo", "play memory --dare", 0).await;
    let mut ann = arcade.seated("ann", "play memory --dare").await;
    let id = arcade.clear(&mut ann, 2).await["match"].as_str().unwrap().to_owned();
    assert!(arcade.ssh("cy", &format!("replay {id}")).await.ok().contains("bo wins. ann's run: "));

    arcade.clear_memory("bo", "dare ann memory", 0).await;
    arcade.skip_to_noon(8);
    for (user, news) in [("ann", "as you did not answer it"), ("bo", "has expired unanswered")] {
        crate::support::eventually(news, async || arcade.ssh(user, "news").await.ok().contains(news)).await;
    }
}

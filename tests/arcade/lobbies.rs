//! An open lobby follows what others do, and a crowd of them reads the database no more than one.

use crate::dares::give_up;
use crate::support::{Arcade, Screen, eventually};

const CROWD: u32 = 50;

async fn all_see(lobbies: &mut [Screen], text: &str) {
    for lobby in lobbies {
        lobby.see(text).await;
    }
}

#[tokio::test]
async fn a_strangers_result_or_new_name_is_not_read_again_for_each_lobby() {
    let arcade = Arcade::start("");
    let mut lobbies = Vec::new();
    for number in 0..CROWD {
        lobbies.push(arcade.lobby(&format!("idler{number}")).await);
    }
    arcade.clear_memory("bo", "play memory --dare", 0).await;
    all_see(&mut lobbies, "answer bo's dare").await;

    let before = arcade.metric("reads_total");
    arcade.admin("player rename bo Bobby").ok();
    all_see(&mut lobbies, "answer Bobby's dare").await;
    arcade.clear_memory("cy", "play memory --dare", 1).await;
    for lobby in &mut lobbies {
        lobby.until(|text| !text.contains("answer Bobby's dare")).await;
    }
    let reads = arcade.metric("reads_total") - before;
    assert!((1.0..f64::from(CROWD)).contains(&reads), "{reads} reads");
}

#[tokio::test]
async fn a_name_leaves_the_lobby_of_whoever_it_dared_when_its_player_does() {
    for order in ["player rename Zebedee Zoe", "player erase Zebedee --yes", "ban Zebedee"] {
        let arcade = Arcade::start("");
        let mut ann = arcade.lobby("ann").await;
        arcade.clear_memory("Zebedee", "dare ann memory", 0).await;
        ann.see("answer Zebedee's dare").await.see("1 dare for you").await;
        arcade.admin(order).ok();
        ann.until(|text| !text.contains("Zebedee's dare") && !text.contains("Zebedee dares")).await;
    }
}

#[tokio::test]
async fn nobody_is_offered_their_own_dare_or_one_from_someone_they_ignore() {
    let arcade = Arcade::start("");
    arcade.clear_memory("ann", "play memory --dare", 0).await;
    arcade.ssh("bo", "ignore ann").await.ok();
    // He is not given hers, so he leaves one of his own behind it.
    arcade.clear_memory("bo", "play memory --dare", 0).await;
    arcade.ssh("bo", "unignore ann").await.ok();
    let mut ann = arcade.lobby("ann").await;
    let mut cy = arcade.lobby("cy").await;
    ann.see("answer bo's dare").await;
    cy.see("answer ann's dare").await;
    arcade.ssh("cy", "ignore ann").await.ok();
    cy.see("answer bo's dare").await;
}

#[tokio::test]
async fn more_dares_than_a_lobby_waits_for_still_expire_when_one_opens() {
    const DARES: u32 = 210;
    let arcade = Arcade::start("--movable-clock --connections-per-minute 1000");
    for number in 0..DARES {
        give_up(&arcade, &format!("darer{number}"), "play memory --dare --invite", 1).await;
    }
    let waiting = || arcade.query::<u32>("SELECT count(*) FROM dares WHERE state = 'waiting'");
    assert_eq!(waiting(), DARES);
    arcade.admin("skip-time 30d --wall-only").ok();
    arcade.lobby("ann").await;
    eventually("all have expired", async || waiting() == 0).await;
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM deals WHERE seed IS NOT NULL"), 0);
}

#[tokio::test]
async fn news_that_is_read_elsewhere_leaves_the_lobby() {
    let arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    arcade.clear_memory("bo", "dare ann memory", 0).await;
    ann.see("all news").await;
    arcade.ssh("ann", "news").await.ok();
    // Reading is passed on with the next lasting write.
    arcade.admin("player rename bo Bobby").ok();
    ann.until(|text| !text.contains("all news")).await;
}

#[tokio::test]
async fn news_stays_marked_as_new_while_its_page_is_open() {
    let arcade = Arcade::start("");
    let mut ann = arcade.lobby("ann").await;
    ann.press("n", "No news yet").await;
    arcade.clear_memory("bo", "dare ann memory", 0).await;
    ann.see(" new ").await;
    arcade.admin("player rename bo Bobby").ok();
    assert!(ann.see("Bobby dares you").await.text().contains(" new "));
}

#[tokio::test]
async fn an_open_list_of_dares_follows_a_rivals_linked_key() {
    let arcade = Arcade::start("");
    arcade.ssh("phone", "name phone").await.ok();
    arcade.clear_memory("bo", "dare phone memory", 0).await;
    let mut bo = arcade.lobby("bo").await;
    bo.click("With friends", "Dare: one friend").await.click("Dare: one friend", "phone").await;
    let code = arcade.json("ann", "link").await["link"].as_str().unwrap().to_owned();
    arcade.ssh("phone", &format!("link {code}")).await.ok();
    bo.until(|text| !text.contains("phone") && text.contains("ann")).await;
}

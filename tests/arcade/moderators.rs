//! Running a room: moderators over SSH, rude guests, and looking after players.

use nix::sys::signal::Signal;
use serde_json::json;

use crate::dares::give_up;
use crate::support::{Arcade, Line, key_of};

pub fn public_key(user: &str) -> String {
    key_of(user).public_key().to_openssh().unwrap() + "\n"
}

pub fn moderated() -> Arcade {
    let mut arcade = Arcade::new("");
    arcade.write("moderators", public_key("mod"));
    arcade.write("arcade.toml", "moderator_keys = 'moderators'\n");
    arcade.boot();
    arcade
}

#[tokio::test]
async fn a_moderator_has_some_of_the_operators_commands_until_their_key_is_removed() {
    let arcade = moderated();
    let mut ann = arcade.lobby("ann").await;
    let mut bo = arcade.lobby("bo").await;
    arcade.ssh("bo", "say rubbish").await.ok();
    ann.see("rubbish").await;
    assert_eq!(arcade.json("mod", "admin who").await, arcade.admin("who --json").json());
    arcade.ssh("mod", "admin chat clear").await.ok();
    ann.until(|text| !text.contains("rubbish")).await;
    let preview = arcade.ssh("mod", "admin ban 127.0.0.0/8 --dry-run").await.ok();
    assert!(preview.contains("would throw out 2 people: bo, ann"), "{preview}");
    assert_eq!(arcade.json("mod", "admin bans").await["bans"], json!([]));
    assert!(arcade.ssh("mod", "admin ban bo --for 1h --reason 'too rude'").await.ok().contains("threw out 1 person"));
    assert_eq!(bo.ended().await, Some(1));
    arcade.ssh("mod", "admin kick nobody").await.fails(1, "No player is called");
    arcade.ssh("mod", "admin mute").await.fails(2, "required");
    for forbidden in ["player erase ann --yes", "leaderboard reset --yes", "backup x", "player add-key ann x", "reload"]
    {
        assert!(arcade.error("mod", &format!("admin {forbidden}")).await.starts_with("forbidden"), "{forbidden}");
    }
    let audit = arcade.admin("audit --json").json();
    let fingerprint = arcade.json("mod", "whoami").await["fingerprint"].clone();
    assert_eq!((audit["entries"].as_array().unwrap().len(), &audit["entries"][1]["operator"]), (2, &fingerprint));
    arcade.write("moderators", "# nobody\n");
    for user in ["mod", "ann", "guest"] {
        assert!(arcade.error(user, "admin who").await.starts_with("forbidden"));
    }
}

#[tokio::test]
async fn a_muted_or_kicked_guest_is_no_one_new_in_another_session_of_their_connection() {
    let arcade = moderated();
    let connection = arcade.connect("guest").await;
    let mut rude = Line::new(connection.open(None, "--json --name rude").await);
    rude.say("say boo").await;
    rude.until("chat").await;
    let say = async || connection.open(None, "say boo --json").await.rest().await;
    let mut neighbour = arcade.line("guest", "--name nice").await;
    neighbour.say("say hello").await;
    while neighbour.until("chat").await["text"] != "hello" {}
    assert!(arcade.ssh("mod", "admin mute rude").await.ok().contains("new guests from their address"));
    say().await.fails(1, "muted");
    neighbour.say("say I was here before").await;
    neighbour.until("chat").await;
    arcade.ssh("mod", "admin unmute rude").await.ok();
    say().await.ok();
    let mut spare = Line::new(connection.open(None, "play memory --solo --json").await);
    spare.until("state").await;
    arcade.ssh("mod", "admin kick rude").await.ok();
    assert_eq!([rude.refused().await, spare.refused().await], ["kicked"; 2]);
    say().await.fails(1, "kicked");
}

#[tokio::test]
async fn a_mute_reaches_a_connection_with_no_session_open_and_a_keys_second_player() {
    let arcade = moderated();
    let connection = arcade.connect("guest").await;
    let run = connection.open(None, "play memory --solo --name rude").await;
    run.send("resign\n").await;
    run.rest().await.ok();
    let mut ann = arcade.lobby("ann").await;
    for name in ["rude", "ann"] {
        arcade.ssh("mod", &format!("admin mute {name}")).await.ok();
    }
    connection.open(None, "say boo").await.rest().await.fails(1, "muted");
    let mut twin = arcade.screen("ann", "").await;
    twin.see("Already here").await.press("\r", "What is your name?").await.press("\r", "q quit").await;
    twin.press("tboo\r", "You are muted").await;
    ann.see("2 online").await;
}

#[tokio::test]
async fn players_can_be_listed_given_a_key_and_erased_by_themselves() {
    let arcade = Arcade::start("");
    arcade.clear_memory("ann", "play memory 4 --solo --name 007", 0).await;
    let listed = arcade.admin("player list --csv").ok();
    assert!(
        listed.starts_with("name,guest,keys,matches,wins,losses,draws,last_played,program\n'007,false,1,1,"),
        "{listed}"
    );
    let board = arcade.admin("leaderboard show memory 4 --csv").ok();
    assert!(board.starts_with("rank,name,guest,score,turns,match,at\n1,'007,false,8,8,"), "{board}");
    arcade.write("new.pub", "not a key\n");
    arcade.admin("player add-key 007 data/new.pub").fails(1, "not a public key");
    arcade.write("new.pub", public_key("laptop"));
    arcade.admin("player add-key 007 data/new.pub").ok();
    arcade.admin("player add-key 007 data/new.pub").fails(1, "theirs already");
    assert_eq!(arcade.json("laptop", "whoami").await["name"], "007");
    assert_eq!(arcade.admin("player show 007 --json").json()["keys"].as_array().unwrap().len(), 2);
    arcade.ssh("laptop", "erase-me").await.fails(2, "erase-me --yes");
    arcade.ssh("laptop", "erase-me --yes").await.ok();
    assert_eq!(arcade.admin("player list --json").json(), json!({"players": []}));
    assert_eq!(arcade.json("ann", "top memory 4").await["entries"], json!([]));
    assert!(arcade.error("ann", "erase-me --yes").await.contains("nothing to erase"));
}

#[tokio::test]
async fn a_kicked_guests_mute_holds_for_new_guests_from_their_address_after_a_restart_too() {
    let mut arcade = moderated();
    let mut rude = arcade.line("guest", "--name rude").await;
    rude.say("say boo").await;
    rude.until("chat").await;
    arcade.admin("kick rude").ok();
    arcade.admin("mute rude --for 1h").ok();
    assert!(arcade.admin("bans").ok().contains("mute rude and new guests from 127.0.0.1/32 until"));
    for _ in 0..2 {
        assert!(arcade.error("guest", "say boo again").await.starts_with("muted: New guests from your address"));
        arcade.ssh("ann", "say I have a key").await.ok();
        arcade.restart(Signal::SIGTERM).await;
    }
    arcade.admin("unmute rude").ok();
    arcade.ssh("guest", "say sorry").await.ok();
}

#[tokio::test]
async fn a_muted_player_cannot_rename_and_a_renamed_one_cannot_take_the_name_back() {
    let arcade = moderated();
    arcade.ssh("ann", "name rude").await.ok();
    arcade.admin("player rename rude calm").ok();
    for name in ["rude", "RUDE"] {
        assert!(arcade.error("ann", &format!("name {name}")).await.starts_with("name_taken: The host has taken"));
    }
    arcade.admin("mute calm").ok();
    for words in ["name shouting", "play memory --solo --name shouting", "play memory --with shouting"] {
        assert!(arcade.error("ann", words).await.starts_with("muted"), "{words}");
    }
    arcade.admin("player rename calm rude").ok();
    arcade.ssh("ann", "name rude").await.ok();

    give_up(&arcade, "guest", "play memory --solo --name nasty", 0).await;
    arcade.admin("player rename nasty kind").ok();
    assert!(arcade.error("guest", "play memory --solo --name nasty").await.starts_with("name_taken"));
}

#[tokio::test]
async fn a_name_that_is_taken_away_leaves_a_finished_match_and_its_chat_with_no_key_pressed() {
    let arcade = Arcade::start("");
    let mut ann = arcade.regular("ann", "play memory 2 --invite", " join ").await;
    let mut rude = arcade.line("rude", "").await;
    rude.say(&format!("join {}", ann.after(" join "))).await;
    rude.until("state").await;
    let mut watcher = arcade.regular("cy", &format!("watch {}", rude.id()), "rude").await;
    rude.say("say good luck").await;
    ann.see("rude good luck").await;
    rude.say("resign").await;
    ann.see("rude resigned").await;
    watcher.see("rude resigned").await;
    for (order, name) in [("rename rude meek", "meek"), ("erase meek --yes", "(erased)")] {
        arcade.admin(&format!("player {order}")).ok();
        ann.see(&format!("{name} good luck")).await;
        for screen in [&mut ann, &mut watcher] {
            screen.until(|text| text.contains(&format!("{name} resigned")) && !text.contains("rude")).await;
        }
    }
}

#[tokio::test]
async fn earlier_guests_are_renamed_or_erased_with_a_keys_player_only_on_request() {
    let arcade = moderated();
    arcade.clear_memory("guest", "play memory --solo --name sam", 0).await;
    arcade.until_metric("sessions", 0).await;
    let guest = async || arcade.json("cy", "top memory").await["entries"][0]["name"].clone();
    for (user, order) in [("ann", "player rename sam sammy"), ("bo", "player erase sam --yes")] {
        arcade.ssh(user, "name sam").await.ok();
        assert!(!arcade.admin(order).ok().contains("guest"));
        assert_eq!(guest().await, "sam");
    }
    arcade.ssh("di", "name sam").await.ok();
    assert!(arcade.admin("player rename sam max --guests").ok().contains("1 earlier guest"));
    assert_eq!(guest().await, "max");
}

#[tokio::test]
async fn a_moderator_has_to_agree_to_removing_a_score() {
    let arcade = moderated();
    let remove = format!("admin leaderboard remove {}", arcade.score("ann").await["match"].as_str().unwrap());
    arcade.ssh("mod", &remove).await.fails(1, "Add --yes");
    assert!(arcade.ssh("mod", &format!("{remove} --dry-run --yes")).await.ok().contains("dry run"));
    assert!(arcade.top_score().contains("ann"));
    arcade.ssh("mod", &format!("{remove} --yes")).await.ok();
    assert!(!arcade.top_score().contains("ann"));
}

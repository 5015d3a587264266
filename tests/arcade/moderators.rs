//! Running a room: moderators over SSH, rude guests, and looking after players.

use serde_json::json;

use crate::support::{Arcade, Line, key_of};

fn public_key(user: &str) -> String {
    key_of(user).public_key().to_openssh().unwrap() + "\n"
}

fn moderated() -> Arcade {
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
    arcade.ssh("mod", "admin mute rude").await.ok();
    say().await.fails(1, "muted");
    arcade.ssh("guest", "say a neighbour on the same address").await.ok();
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
    assert!(listed.starts_with("name,guest,keys,matches,wins,losses,draws,last_played\n'007,false,1,1,"), "{listed}");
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

//! Parties in line mode: their rounds, their doors, and what faults and chores do to them.

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::support::{Arcade, Line, WEB, eventually};

/// A party, and the line of each who is in it. The first started it.
pub struct Party {
    pub code: String,
    pub lines: Vec<Line>,
}

/// The next `party` event of which something holds.
pub async fn until(line: &mut Line, holds: impl Fn(&Value) -> bool) -> Value {
    loop {
        let event = line.until("party").await;
        if holds(&event) {
            return event;
        }
    }
}

pub async fn until_status(line: &mut Line, status: &str) -> Value {
    until(line, |party| party["status"] == status).await
}

/// One field of each entry, best first.
fn column(party: &Value, field: &str) -> Value {
    party["entries"].as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

/// The code of the refusal that a line gets.
async fn refusal(line: &mut Line, text: &str) -> String {
    line.say(text).await;
    loop {
        let event = line.next().await;
        if event["event"] == "refused" {
            return event["code"].as_str().unwrap().into();
        }
    }
}

/// The error that a session ends with.
async fn last_error(line: Line) -> Value {
    let out = line.channel.rest().await.out;
    serde_json::from_str::<Value>(out.lines().last().unwrap()).unwrap()["code"].take()
}

/// Makes one move, and waits for its state.
async fn step(line: &mut Line) -> Value {
    line.make_a_move().await;
    line.until("state").await
}

impl Party {
    pub async fn gather(arcade: &Arcade, words: &str, users: &[&str]) -> Self {
        let mut leader = arcade.line(users[0], &format!("party {words}")).await;
        let code = leader.until("party").await["code"].as_str().unwrap().to_owned();
        let mut party = Self { code, lines: vec![leader] };
        for user in &users[1..] {
            let line = party.join(arcade, user).await;
            party.lines.push(line);
        }
        party
    }

    async fn join(&self, arcade: &Arcade, user: &str) -> Line {
        let mut line = arcade.line(user, &format!("join {}", self.code)).await;
        line.until("party").await;
        line
    }

    /// Until everyone has their first state.
    pub async fn start(&mut self, arcade: &Arcade) {
        self.lines[0].say("start").await;
        until_status(&mut self.lines[0], "playing").await;
        arcade.skip("3s");
        for line in &mut self.lines {
            line.until("state").await;
        }
    }

    async fn as_watched(&self, arcade: &Arcade) -> Value {
        arcade.line("guest", &format!("watch {}", self.code)).await.until("party").await
    }
}

#[tokio::test]
async fn everyone_plays_one_deal_a_round_and_the_points_add_up_to_a_winner() {
    let arcade = Arcade::at_noon("--matches-per-minute 1");
    let mut party = Party::gather(&arcade, "memory --rounds 2", &["ann", "bo", "cy"]).await;
    let gathered = party.as_watched(&arcade).await;
    let entry =
        |name| json!({"rank": 1, "name": name, "kind": "key", "points": 0, "done": false, "score": null, "here": true});
    let expected = json!({
        "event": "party", "code": party.code, "status": "gathering", "round": 0, "rounds": 2, "game": "memory",
        "variant": "4", "leader": "ann", "locked": false, "entries": [entry("ann"), entry("bo"), entry("cy")],
    });
    assert_eq!(gathered, expected);
    assert!(party.code.len() == 5 && !party.code.contains(['A', 'E', 'I', 'O', 'U', 'Y']));

    party.start(&arcade).await;
    let [ann, bo, cy] = &mut party.lines[..] else { panic!() };
    assert_eq!((&ann.state["party"], &ann.state["commitment"]), (&json!(party.code), &bo.state["commitment"]));
    assert!((60_000..=98_000).contains(&ann.state["clock_ms"].as_u64().unwrap()));
    let slow = arcade.clear(ann, 2).await;
    let fast = arcade.clear(bo, 0).await;
    step(cy).await;
    cy.say("resign").await;
    let first = until_status(ann, "between").await;
    assert_eq!((column(&first, "name"), column(&first, "points")), (json!(["bo", "ann", "cy"]), json!([3, 2, 0])));
    assert_eq!(column(&first, "score"), json!([fast["scores"][0], slow["scores"][0], null]));

    // The next round starts by itself.
    arcade.skip("23s");
    until_status(ann, "playing").await;
    arcade.skip("3s");
    for (line, misses) in [(&mut *ann, 0), (&mut *cy, 0), (&mut *bo, 2)] {
        line.until("state").await;
        arcade.clear(line, misses).await;
    }
    let last = until_status(ann, "finished").await;
    assert_eq!((column(&last, "points"), column(&last, "rank")), (json!([4, 4, 2]), json!([1, 2, 3])));
    until_status(cy, "finished").await;
    cy.say("quit").await;
    assert_eq!(party.lines.pop().unwrap().status().await, 0);
    assert_eq!(arcade.json("dee", "history ann").await["matches"].as_array().unwrap().len(), 2);
    assert_eq!(arcade.query::<u32>("SELECT (SELECT count(*) FROM scores) + (SELECT count(*) FROM ratings)"), 0);

    party.lines[0].say("start").await;
    let again = until_status(&mut party.lines[0], "playing").await;
    assert_eq!(
        (&again["round"], &again["code"], &again["entries"][0]["points"]),
        (&json!(1), &json!(party.code), &json!(0))
    );
}

#[tokio::test]
async fn with_no_game_each_is_played_in_turn_and_bots_keep_nobody_waiting() {
    let arcade = Arcade::at_noon("");
    let mut party = Party::gather(&arcade, "--bots 7", &["ann"]).await;
    for (game, variant, status) in
        [("boat-race", "oars", "between"), ("memory", "4", "between"), ("dungeon", "classic", "finished")]
    {
        party.start(&arcade).await;
        let ann = &mut party.lines[0];
        assert_eq!((&ann.state["game"], &ann.state["variant"]), (&json!(game), &json!(variant)));
        assert_eq!(ann.state["ghosts"].as_array().unwrap().len(), 5);
        step(ann).await;
        ann.say("resign").await;
        let after = until_status(ann, status).await;
        assert_eq!(column(&after, "done"), json!([true; 8].to_vec()));
        assert_eq!((&after["entries"][0]["kind"], &after["entries"][7]["name"]), (&json!("bot"), &json!("ann")));
    }
}

#[tokio::test]
async fn what_cannot_be_done_is_refused_and_the_party_goes_on() {
    let arcade = Arcade::at_noon("");
    for (words, error) in [
        ("party boat-race classic", "unsupported_mode: Boat Race classic has no parties. Try: boat-race oars."),
        ("party memory 2", "unsupported_mode"),
        ("party --rounds 10", "usage: --rounds takes a number from 1 to 9."),
        ("party --bots -1", "usage: --bots takes a number from 0 to 7."),
        ("join aeiou", "unknown_code: No party has the code AEIOU."),
        ("watch AEIOU", "unknown_code"),
    ] {
        assert!(arcade.error("ann", words).await.starts_with(error), "{words}");
    }
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM parties"), 0);

    let mut party = Party::gather(&arcade, "boat-race", &["ann", "bo", "cy"]).await;
    let join = format!("join {}", party.code.to_lowercase());
    assert!(arcade.error("ann", "party").await.contains("You lead a party already"));
    assert!(arcade.error("guest", &format!("{join} --name bo")).await.starts_with("name_taken"));
    for order in ["start", "kick cy", "lock"] {
        assert_eq!(refusal(&mut party.lines[1], order).await, "forbidden");
    }
    assert_eq!(refusal(&mut party.lines[0], "kick nobody").await, "unknown_player");
    assert_eq!(arcade.metric(r#"refusals_total{code="unknown_player"}"#), 1.0);
    assert_eq!(refusal(&mut party.lines[0], "kick ann").await, "usage");
    party.lines[0].say("lock").await;
    until(&mut party.lines[0], |party| party["locked"] == true).await;
    assert!(arcade.error("dee", &join).await.starts_with("forbidden: That party is locked."));

    // The door is still open to those who are in, and the newer session takes over.
    let twice = party.join(&arcade, "bo").await;
    assert_eq!(last_error(std::mem::replace(&mut party.lines[1], twice)).await, "taken_over");
    party.start(&arcade).await;
    assert_eq!(refusal(&mut party.lines[0], "start").await, "already_playing");
    party.lines[0].say("kick CY\nunlock").await;
    assert_eq!(last_error(party.lines.pop().unwrap()).await, "kicked");
    eventually("it is unlocked", async || party.as_watched(&arcade).await["locked"] == false).await;
    assert!(arcade.error("cy", &join).await.contains("kicked out"));
    arcade.seated("cy", "play memory --solo").await;
    assert_eq!(column(&party.as_watched(&arcade).await, "name"), json!(["ann", "bo"]));
}

#[tokio::test]
async fn the_two_hundred_and_first_is_turned_away_until_a_place_is_left() {
    let arcade = Arcade::start("");
    let party = Party::gather(&arcade, "--host-only", &["ann", "bo"]).await;
    let pupils = "WITH RECURSIVE pupils(id) AS (VALUES (1001) UNION SELECT id + 1 FROM pupils WHERE id < 1199)";
    let fill = format!(
        "{pupils} INSERT INTO players (id, name, guest, name_chosen) SELECT id, 'p' || id, 1, 1 FROM pupils;
         {pupils} INSERT INTO party_members (party_id, player_id, tally) SELECT 1, id, '{{\"has_played\":true}}' FROM pupils"
    );
    arcade.database().execute_batch(&fill).unwrap();
    let join = format!("join {}", party.code);
    assert_eq!(arcade.error("cy", &join).await, "full: That party is full, with 200 players.");
    let Party { mut lines, .. } = party;
    lines.pop();
    let has = |party: &Value, name: &str| column(party, "name").as_array().unwrap().contains(&json!(name));
    until(&mut lines[0], |party| has(party, "bo")).await;
    until(&mut lines[0], |party| !has(party, "bo")).await;
    assert!(has(&arcade.line("cy", &join).await.until("party").await, "cy"));
}

#[tokio::test]
async fn whoever_has_been_there_longest_leads_while_the_founder_is_away() {
    let arcade = Arcade::at_noon("");
    let mut party = Party::gather(&arcade, "--host-only", &["ann"]).await;
    assert_eq!(refusal(&mut party.lines[0], "start").await, "not_online");
    let [mut bo, _cy] = [party.join(&arcade, "bo").await, party.join(&arcade, "cy").await];
    party.lines.clear();
    until(&mut bo, |party| party["leader"] == "bo").await;
    assert_eq!(refusal(&mut bo, "kick ann").await, "forbidden");
    let mut ann = arcade.line("ann", "resume").await;
    let back = ann.until("party").await;
    assert_eq!((&back["leader"], column(&back, "name")), (&json!("ann"), json!(["bo", "cy"])));
}

#[tokio::test]
async fn nobody_who_stalls_holds_up_the_room_and_a_latecomer_plays_from_the_next_round() {
    let arcade = Arcade::at_noon("");
    let mut party = Party::gather(&arcade, "memory", &["ann", "bo", "cy", "dee", "eve"]).await;
    party.start(&arcade).await;
    let mut late = party.join(&arcade, "fay").await;
    for line in &mut party.lines[..4] {
        arcade.clear(line, 0).await;
    }
    until(&mut late, |party| column(party, "done") == json!([true, true, true, true, false, false])).await;
    arcade.skip("30s");
    assert_eq!(party.lines[4].until("end").await["reason"], "aborted");
    let first = until_status(&mut party.lines[0], "between").await;
    assert_eq!(column(&first, "points"), json!([2, 2, 2, 2, 0, 0]));

    // Now eve is not waited for.
    party.lines.insert(4, late);
    party.start(&arcade).await;
    for line in &mut party.lines[..5] {
        arcade.clear(line, 0).await;
    }
    until_status(&mut party.lines[0], "between").await;

    // A move brings her back, and then only the clock ends the round.
    party.start(&arcade).await;
    step(&mut party.lines[5]).await;
    for line in &mut party.lines[..3] {
        arcade.clear(line, 0).await;
    }
    arcade.skip("60s");
    assert_eq!(party.as_watched(&arcade).await["status"], "playing");
    arcade.skip("40s");
    let last = until_status(&mut party.lines[0], "finished").await;
    assert_eq!((&last["entries"][5]["name"], &last["entries"][5]["points"]), (&json!("eve"), &json!(2)));
}

#[tokio::test]
async fn unfinished_runs_rank_by_how_far_they_came() {
    let arcade = Arcade::at_noon("");
    let mut party = Party::gather(&arcade, "boat-race --rounds 1", &["ann", "bo"]).await;
    party.start(&arcade).await;
    step(&mut party.lines[0]).await;
    let bo = &mut party.lines[1];
    while bo.state["view"]["boats"][0].as_u64() < Some(20) {
        step(bo).await;
    }
    arcade.skip("2m");
    assert_eq!(bo.until("end").await["reason"], "timeout");
    let last = until_status(bo, "finished").await;
    assert_eq!((column(&last, "name"), column(&last, "points")), (json!(["bo", "ann"]), json!([1, 0])));
}

#[tokio::test]
async fn nothing_of_an_open_round_can_be_seen() {
    let arcade = Arcade::at_noon(WEB);
    let mut party = Party::gather(&arcade, "boat-race --rounds 1", &["ann", "bo"]).await;
    party.start(&arcade).await;
    let end = party.lines[0].finish().await;
    let id = end["match"].as_str().unwrap();
    let bo = &mut party.lines[1];
    for _ in 0..4 {
        let state = step(bo).await;
        let ghost = &state["ghosts"][0];
        assert_eq!((&ghost["name"], &ghost["over"], &state["finished"]), (&json!("ann"), &json!(false), &json!(1)));
        assert_eq!(ghost["turns"], state["view"]["turns"][0]);
    }
    for verb in ["watch", "replay", "record", "review"] {
        assert!(arcade.error("bo", &format!("{verb} {id}")).await.starts_with("match_live"), "{verb}");
    }
    assert_eq!(arcade.json("bo", "history ann").await["matches"], json!([]));
    assert!(!arcade.ssh("bo", "live").await.ok().contains("ann"));
    assert_eq!(column(&party.as_watched(&arcade).await, "score"), json!([null, null]));
    let mut browser = arcade.browser();
    browser.get(&format!("/j/{}", party.code)).await.says(200, "Join ann's party");
    for suffix in ["", ".png", ".gif"] {
        browser.get(&format!("/m/{id}{suffix}")).await.says(404, "its round is over");
    }

    party.lines[1].say("resign").await;
    until_status(&mut party.lines[1], "finished").await;
    assert!(!arcade.ssh("cy", &format!("watch {id} --json")).await.ok().contains(&party.code));
}

#[tokio::test]
async fn a_kill_in_any_phase_loses_no_run_and_no_point() {
    let mut arcade = Arcade::start("--movable-clock");
    let mut party = Party::gather(&arcade, "memory --rounds 2 --bots 1", &["ann"]).await;
    let come_back = async |arcade: &mut Arcade| {
        arcade.restart(Signal::SIGKILL).await;
        let mut ann = arcade.line("ann", "resume").await;
        let party = ann.until("party").await;
        (ann, party)
    };
    let (ann, gathering) = come_back(&mut arcade).await;
    assert_eq!((&gathering["status"], &gathering["leader"]), (&json!("gathering"), &json!("ann")));
    party.lines = vec![ann, party.join(&arcade, "guest").await];
    party.start(&arcade).await;
    let before = step(&mut party.lines[0]).await;
    let resume = format!("resume {}", party.lines[1].state["resume"].as_str().unwrap());
    let guests_end = arcade.clear(&mut party.lines[1], 0).await;
    arcade.skip("20s");

    let (mut ann, playing) = come_back(&mut arcade).await;
    assert_eq!(column(&playing, "done"), json!([false, false, true]));
    let after = ann.until("state").await;
    assert_eq!((&after["match"], &after["view"]), (&before["match"], &before["view"]));
    assert!(after["clock_ms"].as_u64() > Some(78_000) && after["ghosts"].as_array().unwrap().len() == 2);
    ann.say("resign").await;
    let between = until_status(&mut ann, "between").await;
    assert!(column(&between, "score").as_array().unwrap().contains(&guests_end["scores"][0]));

    let (ann, again) = come_back(&mut arcade).await;
    for field in ["name", "points", "score"] {
        assert_eq!(column(&again, field), column(&between, field));
    }
    ann.say("start").await;
    eventually("the count", async || party.as_watched(&arcade).await["status"] == "playing").await;

    // The guest is still away when this round begins. It waits for them, and they are given a run on coming back.
    let (mut ann, _) = come_back(&mut arcade).await;
    arcade.skip("3s");
    ann.until("state").await;
    arcade.clear(&mut ann, 0).await;
    let mut guest = arcade.seated("guest", &resume).await;
    arcade.clear(&mut guest, 0).await;
    let last = until_status(&mut guest, "finished").await;
    assert_eq!(column(&come_back(&mut arcade).await.1, "points"), column(&last, "points"));
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM matches"), 4);
}

#[tokio::test]
async fn a_party_that_is_empty_for_ten_minutes_leaves_only_its_matches() {
    let arcade = Arcade::at_noon("");
    let mut party = Party::gather(&arcade, "memory", &["ann", "bo"]).await;
    party.start(&arcade).await;
    step(&mut party.lines[0]).await;
    let mut projector = arcade.line("guest", &format!("watch {}", party.code)).await;
    party.lines.clear();
    until(&mut projector, |party| column(party, "here") == json!([false, false])).await;
    arcade.skip("9m");
    assert_eq!(until_status(&mut projector, "between").await["round"], 1);
    arcade.skip("1m");
    assert_eq!(last_error(projector).await, "expired");
    assert!(arcade.error("ann", &format!("join {}", party.code)).await.starts_with("unknown_code"));
    let left = "SELECT (SELECT count(*) FROM parties) + (SELECT count(*) FROM party_members) + (SELECT count(*) FROM held_seats)";
    assert_eq!(arcade.query::<u32>(left), 0);
    assert_eq!(arcade.json("cy", "history ann").await["matches"].as_array().unwrap().len(), 1);
    arcade.skip("2d");
    arcade.admin("prune --older-than 1d --yes").ok();
    assert_eq!(arcade.query::<u32>("SELECT (SELECT count(*) FROM matches) + (SELECT count(*) FROM deals)"), 0);
}

#[tokio::test]
async fn wrong_codes_run_out_and_keep_out_nobody_who_has_the_right_one() {
    let arcade = Arcade::start(WEB);
    let party = Party::gather(&arcade, "", &["ann"]).await;
    let mut guesser = arcade.line("bo", "").await;
    for _ in 0..110 {
        guesser.say("join 00000").await;
        assert_eq!(guesser.refused().await, "unknown_code");
    }
    let mut answers = Vec::new();
    for guess in (0..110).map(|number| format!("{number:05}")).chain((0..12).map(|number| format!("{number:08}"))) {
        guesser.say(&format!("join {guess}")).await;
        answers.push(guesser.refused().await);
    }
    assert!(answers[..100].iter().all(|answer| answer == "unknown_code"));
    assert_eq!([&answers[109], &answers[121]], ["rate_limited"; 2]);
    party.join(&arcade, "guest").await;
    arcade.browser().get(&format!("/j/{}", party.code)).await.says(200, "party");
}

#[tokio::test]
async fn chat_reaches_the_party_alone_but_for_the_muted_and_the_ignored() {
    let arcade = Arcade::at_noon("");
    let mut party = Party::gather(&arcade, "memory", &["ann", "bo", "cy"]).await;
    let mut projector = arcade.line("guest", &format!("watch {}", party.code)).await;
    let mut lobby = arcade.line("dee", "").await;
    lobby.say("whoami").await;
    lobby.next().await;
    assert_eq!(refusal(&mut projector, "say hello").await, "spectator");
    arcade.ssh("ann", "ignore cy").await.ok();
    party.start(&arcade).await;
    assert_eq!(step(&mut party.lines[0]).await["ghosts"].as_array().unwrap().len(), 1);
    party.lines[2].say("say boo").await;
    assert_eq!(party.lines[1].until("chat").await["text"], "boo");
    party.lines[1].say("say go").await;
    assert_eq!(
        party.lines[0].until("chat").await,
        json!({"event": "chat", "from": "bo", "program": false, "text": "go"})
    );
    arcade.admin("mute bo").ok();
    assert_eq!(refusal(&mut party.lines[1], "say again").await, "muted");
    arcade.ssh("eve", "say outside").await.ok();
    assert_eq!(lobby.until("chat").await["text"], "outside");
    projector.say("quit").await;
    assert!(!projector.channel.rest().await.out.contains("chat"));
    arcade.ssh("ann", "ignore eve").await.ok();
    assert!(arcade.error("eve", &format!("join {}", party.code)).await.starts_with("forbidden"));
}

#[tokio::test]
async fn a_ban_an_erasure_a_rename_a_link_and_a_reload_all_reach_a_party() {
    let arcade = Arcade::at_noon("");
    let mut party = Party::gather(&arcade, "memory", &["ann", "bo", "cy", "dee"]).await;
    party.start(&arcade).await;
    let mut late = party.join(&arcade, "eve").await;
    arcade.admin("ban bo").ok();
    arcade.skip("5s");
    until(&mut late, |party| column(party, "name") == json!(["ann", "cy", "dee", "eve"])).await;
    arcade.admin("player erase cy --yes").ok();
    arcade.admin("player rename dee dora").ok();
    until(&mut late, |party| column(party, "name") == json!(["ann", "dora", "eve"])).await;
    let link = arcade.json("fay", "link").await["link"].take();
    arcade.ssh("eve", &format!("link {}", link.as_str().unwrap())).await.ok();
    let mut linked = arcade.line("eve", "resume").await;
    assert_eq!(column(&linked.until("party").await, "name"), json!(["ann", "dora", "fay"]));

    arcade.write("arcade.toml", "games = [\"dungeon\"]\n");
    arcade.admin("reload").ok();
    arcade.clear(&mut party.lines[0], 0).await;
    arcade.clear(&mut party.lines[3], 1).await;
    assert_eq!(column(&until_status(&mut linked, "between").await, "points"), json!([2, 1, 0]));
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM matches WHERE ended_at IS NULL"), 0);
    party.lines[0].say("start").await;
    assert_eq!(until_status(&mut linked, "playing").await["game"], "dungeon");
}

#[tokio::test]
async fn a_backup_made_in_a_round_comes_back_with_its_runs() {
    let mut arcade = Arcade::start("--movable-clock");
    let mut party = Party::gather(&arcade, "boat-race", &["ann"]).await;
    party.start(&arcade).await;
    let before = step(&mut party.lines[0]).await;
    arcade.admin("backup kept.tar").ok();
    arcade.stop(Signal::SIGTERM).await;
    std::fs::remove_dir_all(arcade.path("")).unwrap();
    arcade.admin("restore kept.tar").ok();
    arcade.boot();
    assert_eq!(arcade.seated("ann", &format!("join {}", party.code)).await.state["view"], before["view"]);
}

#[tokio::test]
async fn a_person_in_line_mode_is_told_all_in_sentences() {
    let arcade = Arcade::at_noon("");
    let mut party = Party::gather(&arcade, "memory --rounds 1", &["ann"]).await;
    let mut bo = arcade.connect("bo").await.open(None, &format!("join {}", party.code)).await;
    let mut told = String::new();
    let mut hear = async |bo: &mut crate::support::Channel, text: &str| {
        while !told.contains(text) {
            told += &String::from_utf8_lossy(&bo.read().await.unwrap_or_else(|| panic!("no {text} in {told}")));
        }
    };
    hear(&mut bo, "Here: ann, bo.\nann leads.").await;
    party.start(&arcade).await;
    hear(&mut bo, "Round 1 of 1: Memory 4x4. Find the pairs.").await;
    hear(&mut bo, "finished.").await;
    bo.send("resign\n").await;
    arcade.clear(&mut party.lines[0], 0).await;
    hear(&mut bo, "You are number 2 of 2, with 0 points (+0).\nann wins!").await;
}

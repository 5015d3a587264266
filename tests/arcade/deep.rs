//! The Deep: descents, the daily riddle, riddles for practice, and its screen.

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::support::{Arcade, Line, duel};

const SHIFT_RIGHT: &str = "\x1b[1;2C";

/// Read from the store, as no player can.
fn solution_of(arcade: &Arcade, line: &Line) -> Vec<String> {
    let sql = format!("SELECT setup -> 'riddle' ->> 'solution' FROM matches WHERE code = '{}'", line.id());
    serde_json::from_str(&arcade.query::<String>(&sql)).unwrap()
}

pub async fn solve(arcade: &Arcade, line: &mut Line) -> Value {
    line.say(&solution_of(arcade, line).join("\n")).await;
    line.until("end").await
}

fn own_run(line: &Line) -> &Value {
    &line.state["view"]["runs"][line.state["seat"].as_u64().unwrap() as usize]
}

/// Begins a run alone for ann, and leaves it to be resumed with this setup in place of its own.
async fn rig(arcade: &Arcade, variant: &str, setup: Value) {
    arcade.ssh("ann", "name ann").await.ok();
    drop(arcade.seated("ann", &format!("play deep {variant} --solo")).await);
    arcade.until_metric("matches", 0).await;
    arcade.database().execute("UPDATE matches SET setup = ? WHERE ended_at IS NULL", [setup.to_string()]).unwrap();
}

fn descent(floors: [&str; 2]) -> Value {
    let floors: Vec<_> = floors.into_iter().cycle().take(10).collect();
    json!({"descent": {"floors": floors, "offers": vec![["heart", "idol", "quiver"]; 9]}})
}

#[tokio::test]
async fn the_daily_riddle_grows_harder_through_the_week_and_its_solution_is_for_those_who_have_played() {
    let arcade = Arcade::at_noon("");
    for _ in 0..7 {
        let day: jiff::civil::Date = arcade.json("ann", "dailies").await["day"].as_str().unwrap().parse().unwrap();
        let mut ann = arcade.seated("ann", "play deep --daily").await;
        assert_eq!(own_run(&ann)["par"], [4, 5, 5, 6, 6, 7, 8][day.weekday().to_monday_zero_offset() as usize]);
        solve(&arcade, &mut ann).await;
        arcade.skip_to_noon(1);
    }

    let mut ann = arcade.seated("ann", "play deep --daily").await;
    let mut bo = arcade.seated("bo", "play deep --daily").await;
    assert_eq!(ann.state["view"], bo.state["view"]);
    let solution = solution_of(&arcade, &ann);
    let monsters = own_run(&ann)["board"]["monsters"].as_array().unwrap().len();
    assert!(arcade.error("ann", &format!("review {}", ann.id())).await.starts_with("match_live"));
    ann.say(&format!("{}\nretry", solution[0])).await;
    let share = solve(&arcade, &mut ann).await["share"].as_str().unwrap().to_owned();
    let fallen = &own_run(&ann)["fallen"][0];
    assert_eq!(
        share.lines().collect::<Vec<_>>()[1..3],
        ["2 tries, 8 days in a row", &format!("🔻{fallen} 🟩{monsters}")]
    );

    let review = format!("review {}", ann.id());
    assert_eq!(arcade.json("ann", &review).await["solution"], json!(solution));
    for other in ["bo", "guest"] {
        assert!(arcade.error(other, &review).await.starts_with("daily_sealed"));
    }
    solve(&arcade, &mut bo).await;
    let board = arcade.json("cy", "top deep --daily").await;
    assert_eq!(
        [&board["unit"], &board["entries"][0]["name"], &board["entries"][1]["score"]],
        [&json!("tries"), &json!("bo"), &json!(2)]
    );
    arcade.skip_to_noon(1);
    assert_eq!(arcade.json("cy", &review).await["solution"], json!(solution));
    arcade.write("record.json", arcade.json("cy", &format!("record {}", ann.id())).await.to_string());
    arcade.admin(&format!("verify {}", arcade.path("record.json").display())).ok();
}

#[tokio::test]
async fn riddles_for_practice_follow_their_player_through_restarts_and_links_and_go_with_an_erasure() {
    let mut arcade = Arcade::start("");
    let next = async |arcade: &Arcade, user| arcade.seated(user, "play deep riddle --solo").await;
    for par in [4, 5, 5] {
        let mut ann = next(&arcade, "ann").await;
        assert_eq!(own_run(&ann)["par"], par);
        solve(&arcade, &mut ann).await;
    }
    arcade.restart(Signal::SIGKILL).await;
    let code = arcade.json("ann", "link").await["link"].as_str().unwrap().to_owned();
    arcade.json("phone", &format!("link {code}")).await;
    let mut phone = next(&arcade, "phone").await;
    assert_eq!(own_run(&phone)["par"], 6);
    phone.make_a_move().await;
    phone.say("resign").await;
    phone.until("end").await;
    assert_eq!(own_run(&next(&arcade, "ann").await)["par"], 5);
    assert_eq!(own_run(&next(&arcade, "bo").await)["par"], 4);

    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM scores"), 0);
    assert!(arcade.error("ann", "top deep riddle").await.starts_with("unsupported_mode"));
    arcade.admin("player erase ann --yes").ok();
    assert_eq!(arcade.query::<u32>("SELECT count(*) FROM ladders"), 0);
}

#[tokio::test]
async fn a_race_hides_the_floor_from_rivals_and_spectators_and_a_death_is_rated_and_ranked() {
    let arcade = Arcade::start("");
    let [mut first, mut second] = duel(&arcade, ["ann", "bo"], "deep").await;
    let boards = |line: &Line| [0, 1].map(|seat| line.state["view"]["runs"][seat]["board"].is_object());
    let spectator = arcade.seated("cy", &format!("watch {}", first.id())).await;
    assert_eq!(boards(&first).map(|is_shown| !is_shown), boards(&second));
    assert_eq!(boards(&spectator), [false, false]);
    let (end, _) = tokio::join!(first.finish(), second.finish());
    assert_eq!(end["reason"], "finished");
    let board = arcade.json("cy", "top deep").await;
    assert_eq!((&board["unit"], board["entries"].as_array().unwrap().len()), (&json!("gold"), 2));
    assert_eq!(arcade.json("cy", "ratings deep").await["entries"].as_array().unwrap().len(), 2);
    assert_eq!(boards(&arcade.seated("cy", &format!("replay {}", first.id())).await), [true, true]);
}

#[tokio::test]
async fn a_dare_has_a_ghost_that_shows_only_a_floor_and_gold() {
    let arcade = Arcade::start("");
    let mut ann = arcade.seated("ann", "play deep --dare").await;
    let opening = ann.state["view"].clone();
    ann.finish().await;
    let mut bo = arcade.seated("bo", "play deep --dare").await;
    assert_eq!((&bo.state["view"], &bo.state["ghost"]["view"]), (&opening, &json!({"floor": 1, "gold": 0})));
    // Both have made the same moves.
    assert_eq!(bo.finish().await["dare"]["status"], "drew");
    assert!(arcade.error("ann", "play deep riddle --dare").await.starts_with("unsupported_mode"));
}

#[tokio::test]
async fn one_key_is_one_move_and_what_would_end_the_run_asks_first() {
    let arcade = Arcade::start("");
    rig(&arcade, "descent", descent(["@.b...$E/O#######/b#######", "b@b.E/#b#.a"])).await;
    let mut ann = arcade.screen("ann", "resume").await;
    ann.see("kill").await.press("g", "10 gold").await;
    ann.press("d", "Breath in 4").await.press("d", "Breath in 3").await.press(SHIFT_RIGHT, "out of breath").await;
    ann.press("   ", "Breath ready").await.press(SHIFT_RIGHT, "Breath in 4").await;
    ann.press("\r\r\r\r\r", "Take one down to floor 2")
        .await
        .press("x", "End the run here")
        .await
        .press("n3", "Floor 2 of 10")
        .await;
    ann.press("  ", "To wait would end the run").await.press("y", "Killed by a biter on floor 2, and kept half").await;
    let moves = "SELECT count(*) FROM entries";
    assert_eq!(arcade.query::<u32>(moves), 13);
}

#[tokio::test]
async fn one_tap_is_one_move_and_a_review_plays_the_solution() {
    let arcade = Arcade::start("");
    let setup = json!({"riddle": {"room": "b.@O>/#####", "solution": ["step left", "shoot right"]}});
    rig(&arcade, "riddle", setup).await;
    let mut ann = arcade.terminal("ann", "vt100", "resume").await;
    ann.see("Kill them all, unhurt, in 2 moves. A guard bites")
        .await
        .click("/A\\", "1 move")
        .await
        .click("/A\\", "Hurt by a biter!")
        .await;
    ann.see("kill").await.click("kill", "1 move").await.click("grd", "All 2 down in 2 moves, on try 2.").await;
    ann.press("v", "The solution: step left, shoot right.").await.press("\r", "grd").await;
    ann.until(|screen| !screen.contains("grd") && screen.contains("0 moves")).await;
}

#[tokio::test]
async fn line_mode_tells_where_everything_is_and_what_each_move_would_do() {
    let arcade = Arcade::start("");
    rig(&arcade, "descent", descent(["@.b.E/O#$../a....", "@E"])).await;
    let told = arcade.ssh_with_input("ann", "resume", "board\nshoot down\n").await.out;
    for sentence in [
        "Monsters: biter 2 right; archer 2 down. Stairs: 4 right. Case: 2 right 1 down.",
        "Safe: step right (kills 1), shoot down (kills 1). Hurt: wait, shoot right (kills 1).",
        "Walls: 1 right 1 down.\nHoles: 1 down.",
        "You: shoot down. Killed an archer. +10 gold. 3 hearts, 10 gold, 0 arrows. Monsters: biter 1 right.",
    ] {
        assert!(told.contains(sentence), "{sentence} is not in {told}");
    }
}

#[tokio::test]
async fn whoever_gets_out_of_the_dungeon_is_shown_the_way_down_if_it_is_on_offer() {
    for (flags, is_shown) in [("", true), ("--games dungeon", false)] {
        let arcade = Arcade::start(flags);
        arcade.ssh("ann", "name ann").await.ok();
        drop(arcade.seated("ann", "play dungeon --solo").await);
        arcade.until_metric("matches", 0).await;
        let mut setup: Value = serde_json::from_str(&arcade.query::<String>("SELECT setup FROM matches")).unwrap();
        let mut terrain = vec![".".repeat(15); 8];
        terrain.push(".".repeat(14) + "E");
        let bare =
            json!({"terrain": terrain, "monsters": [], "cases": [], "arriving_monsters": [], "arriving_cases": []});
        setup["levels"] = json!([bare, bare, bare]);
        arcade.database().execute("UPDATE matches SET setup = ?", [setup.to_string()]).unwrap();
        let mut ann = arcade.screen("ann", "resume").await;
        ann.see("Level 1")
            .await
            .press(&("d".repeat(14) + &"s".repeat(8)).repeat(3), "play again")
            .await
            .see("Out with")
            .await;
        assert_eq!(ann.text().contains("Press n for the Deep"), is_shown);
        if is_shown {
            ann.press("n", "Learn it").await.press("\r", "Learn: The sword").await;
        }
    }
}

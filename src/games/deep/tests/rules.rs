//! Each rule, in the smallest room that shows it.

use serde_json::json;

use super::{descent, floor, picture, play, played};
use crate::games::deep::dealing::Deal;
use crate::games::deep::floor::{Floor, Hero, Relic};
use crate::games::deep::moves::Move;
use crate::games::deep::rules::Deep;
use crate::rules::{Rules, Seat, Square};

/// Each case is a room, some moves, the room after them, and the hearts and gold then.
fn check(relic: Option<Relic>, cases: &[(&str, &str, &str, u8, u32)]) {
    for &(before, moves, after, hearts, gold) in cases {
        let mut start = floor(before);
        start.hero.relics.extend(relic);
        let end = played(Floor { hero: start.hero.rested(), ..start }, moves);
        assert_eq!((&*picture(&end), end.hero.hearts, end.hero.gold), (after, hearts, gold), "{before}: {moves}");
    }
}

#[test]
fn the_hero_kills_by_footwork_holes_and_one_arrow() {
    check(
        None,
        &[
            (".b./@.b/.b.", "step right", ".../.@./...", 3, 30),
            ("@b.", "wait", "@b.", 2, 0),
            (".@b", "step left", "@b.", 3, 0),
            ("@..b/####", "jump right", "..@b/####", 2, 0),
            ("@O.", "jump right", ".O@", 3, 0),
            ("@bO", "shove right", "@.O", 3, 10),
            ("@b.", "shove right", "@.b", 3, 0),
            ("@b#", "shove right", "@b#", 3, 0),
            ("@O.Ob#b/.......", "shoot right", "@O.O.#./......b", 3, 10),
            ("@$.", "step right", ".@.", 3, 50),
        ],
    );
}

#[test]
fn illegal_actions_say_why() {
    let objection = |picture, moves: &str, last: &str| {
        let start = if moves.is_empty() { floor(picture) } else { played(floor(picture), moves) };
        let Ok(Move::Act(action)) = last.parse() else { panic!() };
        start.objection(action).unwrap_or("legal")
    };
    assert_eq!(objection("@#.", "", "jump right"), "A wall is in the way.");
    assert_eq!(objection("@.O", "", "jump right"), "That is a hole.");
    assert_eq!(objection("@.<", "", "shoot right"), "That guard's shield faces you.");
    for out_of_range in ["@b.b", "@....b", "@#b"] {
        assert!(objection(out_of_range, "", "shoot right").starts_with("An arrow hits the first"));
    }
    assert_eq!(objection("@Ob#b/O####/b....", "shoot right", "shoot down"), "You have no arrow until the next floor.");
    assert_eq!(objection("@..", "jump right, wait, wait, wait", "jump left"), "You are out of breath.");
    assert_eq!(objection("@..", "jump right, wait, wait, wait, wait", "jump left"), "legal");
}

#[test]
fn archers_shoot_along_lines_and_guards_face_the_way_they_stepped() {
    check(
        None,
        &[
            ("@Ob.a/#####", "wait", "@Ob.a/#####", 2, 0),
            ("@#.a", "wait", "@#.a", 3, 0),
            ("@a...", "wait", "@.a..", 3, 0),
            ("@..../...a.", "wait", "@..a./.....", 3, 0),
            ("@.<", "step right", ".@<", 2, 0),
            ("@.^", "step right", ".@.", 3, 10),
            ("@..^", "wait", "@.<.", 3, 0),
        ],
    );
}

#[test]
fn a_ram_aims_and_then_charges_over_monsters_and_into_holes() {
    check(
        None,
        &[
            ("@...r", "wait", "@...r", 3, 0),
            ("@...r", "wait, wait", "@r...", 2, 0),
            ("#@..r/#.###", "wait, step down", "#r.../#@###", 3, 0),
            ("O@..r/#.###", "wait, step down", "O..../#@###", 3, 10),
            ("@.....r/.######", "wait, step down", "r....../@######", 3, 0),
            (".@...br/#.#####", "wait, step down", "r....../#@#####", 3, 10),
        ],
    );
}

#[test]
fn a_bomb_is_seen_for_a_move_before_it_goes_off() {
    check(
        None,
        &[
            (".@...x", "wait", ".@*..x", 3, 0),
            (".@...x", "wait, wait", ".@..x.", 2, 0),
            (".@...x", "wait, step left", "@...x.", 3, 0),
            (".@...x", "wait, shove right, wait", ".@....", 3, 10),
        ],
    );
}

#[test]
fn each_relic_changes_its_move() {
    check(Some(Relic::Idol), &[("@$b", "step right", ".@.", 3, 120)]);
    check(Some(Relic::Harpoon), &[("@bO<O..b#b", "shoot right", "@.O<O...#b", 3, 20)]);
    check(Some(Relic::Quiver), &[("@Ob/O##/b##", "shoot right, shoot down", "@O./O##/.##", 3, 20)]);
    check(Some(Relic::Boots), &[("b@..b", "jump right", ".b.@b", 3, 0)]);
    check(Some(Relic::Spurs), &[("@<.", "jump right", "..@", 3, 10)]);
    check(Some(Relic::Gauntlet), &[("@b.#", "shove right", "@..#", 3, 10), ("@b....", "shove right", "@...b.", 3, 0)]);
    check(Some(Relic::Feather), &[("@..", "jump right, wait, wait, jump left", "@..", 3, 0)]);
    check(
        Some(Relic::Scythe),
        &[
            ("@..#/##b#", "step right", ".@.#/##.#", 3, 10),
            ("@...O/##bOb", "step right, step right, step right", "...@O/##.Ob", 3, 10),
        ],
    );
}

#[test]
fn a_third_relic_replaces_the_older_and_a_heart_replaces_none() {
    let mut hero = Hero::new();
    [Relic::Boots, Relic::Spurs, Relic::Heart, Relic::Boots, Relic::Idol]
        .into_iter()
        .for_each(|relic| hero.take(relic));
    assert_eq!((&hero.relics[..], hero.hearts), (&[Relic::Boots, Relic::Idol][..], 3));
    assert!(!Hero { hearts: 1, ..hero }.can_take(Relic::Idol));
}

#[test]
fn late_monsters_pay_nothing_and_the_flood_reaches_a_hero_whom_they_cannot() {
    let waits = |moves| vec!["wait"; moves].join(", ");
    check(
        None,
        &[
            ("@..", &format!("jump right, {}", waits(28)), "..@", 3, 0),
            ("@..", &format!("jump right, {}", waits(29)), "b.@", 3, 0),
            ("@..", &format!("jump right, {}, step left", waits(29)), ".@.", 3, 0),
            ("@O.", &format!("jump right, {}", waits(59)), "bO@", 3, 0),
            ("@O.", &format!("jump right, {}", waits(62)), "bO@", 0, 0),
        ],
    );
}

#[test]
fn leaving_keeps_all_death_half_and_giving_up_nothing() {
    let ended = |moves: &str| {
        let mut deep = descent(&["@$E", "b@$E/b###"], 1);
        play(&mut deep, Seat::FIRST, moves);
        if deep.outcome().is_none() {
            deep.forfeit(Seat::FIRST);
        }
        let standing = deep.standing(Seat::FIRST);
        (standing.score, standing.qualifies)
    };
    assert_eq!(ended("step right, step right, leave"), (50, true));
    assert_eq!(ended("step right, step right, take 3, step right, step right"), (150, true));
    assert_eq!(ended("step right, step right, take 2, step right, step right"), (250, true));
    assert_eq!(ended("step right, step right, take 3, wait, wait, wait"), (25, true));
    assert_eq!(ended("step right, step right"), (0, false));
}

#[test]
fn a_rivals_floor_shows_only_once_you_have_left_it() {
    let mut race = descent(&["@.E", "@.E", "@.E"], 2);
    let seen_by = |race: &Deep, viewer| [Seat::FIRST, Seat::SECOND].map(|seat| race.view(viewer).run(seat).is_some());
    play(&mut race, Seat::FIRST, "jump right");
    assert_eq!(
        [Some(Seat::FIRST), Some(Seat::SECOND), None].map(|viewer| seen_by(&race, viewer)),
        [[true, false], [false, true], [false, false]]
    );
    let hidden = &json!(race.view(Some(Seat::SECOND)))["runs"][0];
    assert_eq!([&hidden["board"], &hidden["last"], &hidden["offer"]], [&json!(null), &json!(null), &json!([])]);
    play(&mut race, Seat::FIRST, "take 1");
    assert_eq!((seen_by(&race, Some(Seat::FIRST)), seen_by(&race, None)), ([true, true], [false, true]));
    assert!(race.hindsight().run(Seat::FIRST).is_some());
}

#[test]
fn a_hurt_the_last_move_or_a_retry_begins_the_next_of_six_tries() {
    const ROOM: &str = "b.@O>";
    let riddle = || Deep::new(Deal::Riddle { room: floor(ROOM).into(), par: 2 }, 1);
    let mut deep = riddle();
    assert!(deep.play(Seat::FIRST, Move::Retry).is_err());
    play(&mut deep, Seat::FIRST, "wait, wait, step left, retry, step left, step left");
    assert_eq!((picture(&deep.runs[0].floor), deep.runs[0].floor.hero), (ROOM.into(), Hero::new()));
    play(&mut deep, Seat::FIRST, "step left, shoot right");
    let standing = deep.standing(Seat::FIRST);
    assert_eq!((standing.score, standing.in_play, standing.qualifies), (4, false, true));
    assert_eq!(deep.squares().unwrap(), [Square::Failed(0), Square::Failed(1), Square::Failed(1), Square::Solved(2)]);

    let mut deep = riddle();
    play(&mut deep, Seat::FIRST, &["wait"; 11].join(", "));
    assert!(deep.outcome().is_none());
    play(&mut deep, Seat::FIRST, "wait");
    assert!(deep.outcome().is_some() && !deep.standing(Seat::FIRST).qualifies);
}

//! What is dealt, and what is refused when a stranger has dealt it.

use serde_json::{Value, json};

use super::second_search;
use crate::games::deep::dealing::{Deal, Level, Setup, deal_descent, deal_riddle};
use crate::games::deep::floor::{Floor, Hero, Kind, Relic, way_out};
use crate::games::deep::rules::Deep;
use crate::rules::{Difficulty, Rules, Start};
use crate::testing::test_seed;

fn levels(number: u64) -> Vec<Level> {
    let Ok(Deal::Descent(levels)) = deal_descent(&test_seed(number)).checked() else { panic!() };
    levels
}

#[test]
fn no_floor_begins_with_a_hurt_that_cannot_be_avoided_whatever_is_carried() {
    for deal in 0..200 {
        let mut chance = test_seed(deal).stream("test", 0);
        for (number, Level { board, .. }) in (1..).zip(levels(deal)) {
            let mut hero = Hero::new();
            hero.relics.extend(chance.shuffled(Relic::ALL.into()).into_iter().take(chance.below(3)));
            assert!(way_out(&Floor { number, board, hero: hero.rested() }, 6).is_some(), "deal {deal}, floor {number}");
            assert!(board.monsters.iter().all(|monster| monster.at.manhattan(board.player) >= 5));
            for kind in Kind::LIVING {
                assert_eq!(board.monsters.iter().any(|monster| monster.kind == kind), number >= kind.first_floor());
            }
        }
    }
}

#[test]
fn every_relic_is_offered_once_in_three_stairs() {
    let offered: Vec<_> = levels(1).iter().filter_map(|level| level.offer).flatten().collect();
    assert_eq!(offered.len(), 27);
    assert!(offered.chunks(9).all(|round| Relic::ALL.iter().all(|relic| round.contains(relic))));
}

/// Random play, with hearts enough to see the arrivals and the flood.
#[test]
fn an_unmarked_cell_never_costs_a_heart() {
    let mut hurts = 0;
    for deal in 0..30 {
        let mut chance = test_seed(deal).stream("test", 0);
        for (number, Level { board, .. }) in (1..).zip(levels(deal)) {
            let mut floor = Floor { number, board, hero: Hero::new() };
            floor.hero.relics.extend(chance.pick(&Relic::ALL));
            while floor.board.moves < 65 && !floor.board.is_on_stairs() {
                floor.hero.hearts = 30;
                for next in floor.actions().map(|action| floor.after(action)).filter(|next| next.hero.hearts < 30) {
                    assert!(floor.board.is_marked(next.board.player), "deal {deal}: {floor:?}");
                    hurts += 1;
                }
                floor = floor.after(chance.pick(&floor.actions().collect::<Vec<_>>()).unwrap());
            }
        }
    }
    assert!(hurts > 1000);
}

#[test]
fn a_year_of_daily_riddles_each_has_one_solution_by_a_second_search() {
    for day in 0..365 {
        let weekday = day % 7;
        let setup = deal_riddle(&test_seed(day), Difficulty::nearest(weekday as i64));
        let Setup::Riddle { room, solution } = &setup else { panic!() };
        assert_eq!(solution.len(), [4, 5, 5, 6, 6, 7, 8][weekday as usize]);
        assert_eq!(second_search::solutions(room, solution.len()), [solution.join(", ")], "{room}");
        assert!(!second_search::is_found_by_greed(room, solution.len()), "{room}");
        assert!(setup.checked().is_ok());
    }
}

#[test]
fn a_strangers_setup_is_checked() {
    let refusal = |variant, setup: Value| {
        let start = Start { variant, players: 1, rules_version: 1, seed: test_seed(0) };
        Deep::start(start, serde_json::from_value(setup).unwrap()).err().unwrap_or("accepted")
    };
    let riddle = |room: &str, solution: &[&str]| json!({"riddle": {"room": room, "solution": solution}});
    assert_eq!(refusal("riddle", riddle("@.b", &["step right"])), "accepted");
    assert_eq!(refusal("descent", riddle("@.b", &["step right"])), "it is for the other variant");
    for (room, solution, cause) in [
        ("@.b", &["wait"][..], "does not solve it"),
        ("@.b", &["step right", "wait"], "does not solve it"),
        ("@.b", &["leave"], "does not solve it"),
        ("@..", &["wait"], "does not solve it"),
        ("@.b", &[], "too short or too long"),
        ("@.b", &["wait"; 100_000], "too short or too long"),
        ("@.bE", &["step right"], "no stairs"),
        ("", &["wait"], "one hero"),
        ("@@b", &["wait"], "one hero"),
        ("@.b/.", &["wait"], "one length"),
        ("@é/..b", &["wait"], "unknown"),
        ("@.*", &["wait"], "unknown"),
        (&"@.b/".repeat(100_000), &["wait"], "too large"),
        ("@bbbbbbbbb/bbbbbbbbbb/bbbbbbbbbb", &["wait"], "too many monsters"),
    ] {
        assert!(refusal("riddle", riddle(room, solution)).contains(cause), "{cause}");
    }
    let descent = |floors: Vec<&str>| json!({"descent": {"floors": floors, "offers": vec![["heart"; 3]; 9]}});
    assert_eq!(refusal("descent", descent(vec!["@E"; 10])), "accepted");
    assert!(refusal("descent", descent(vec!["@E"; 11])).contains("ten floors"));
    assert!(refusal("descent", descent(vec!["@#E"; 10])).contains("no way to its stairs"));
}

//! What a review finds.

use serde_json::json;

use crate::games::CATALOG;
use crate::rules::{Entry, Header, Review, Seat, review};
use crate::testing::test_seed;

fn reviewed(variant: &str, setup: serde_json::Value, moves: &str) -> Review {
    let variant = CATALOG.find("deep", Some(variant)).unwrap();
    let header = Header { variant, rules_version: 1, players: 1, seed: test_seed(0), setup: setup.to_string() };
    let entries: Vec<_> = moves.split(", ").map(|text| Entry { seat: Seat::FIRST, text: text.into() }).collect();
    review(&header, &entries, true).unwrap()
}

fn descent(floor: &str, moves: &str) -> Review {
    reviewed("descent", json!({"descent": {"floors": vec![floor; 10], "offers": vec![["heart"; 3]; 9]}}), moves)
}

#[test]
fn a_hurt_is_traced_to_the_last_move_that_had_a_way_out() {
    // The jump spends the breath, so once the biter is beside the hero there is only a dead end to back into.
    let review = descent("@....b..E", "jump right, wait, step left, step left, wait");
    let [note] = &review.notes[..] else { panic!() };
    assert!(
        note.text.starts_with("Floor 1, turn 2: \"wait\" let a biter strike 3 moves later. The way out: step right")
    );
    assert_eq!((note.seq, note.better.as_deref(), note.way_out.len()), (1, Some("step right"), 6));
    assert_eq!(review.seats[0].summary, "Lost 1 heart, and there was a way out.");
}

#[test]
fn a_hurt_that_nothing_could_avoid_is_no_mistake() {
    let review = descent("b@b.E/#b###", "wait");
    assert!(review.notes.is_empty());
    assert_eq!(review.seats[0].summary, "Lost 3 hearts, with no way out in the moves before.");
}

#[test]
fn a_riddles_review_has_the_solution_and_each_wrong_turn_once() {
    let solution = ["step left", "shoot right"];
    let setup = json!({"riddle": {"room": "b.@O>", "solution": solution}});
    let review = reviewed("riddle", setup, "wait, wait, wait, wait, step left, step left");
    assert_eq!(review.solution, solution);
    let notes: Vec<_> = review.notes.iter().map(|note| &*note.text).collect();
    assert_eq!(
        notes,
        [
            "Try 1, move 1: wait went astray. Right was: step left.",
            "Try 3, move 2: step left went astray. Right was: shoot right."
        ]
    );
    assert_eq!(review.seats[0].summary, "The best try followed the solution for 1 move.");
}

use proptest::prelude::*;

use super::board::Board;
use super::bot::Recall;
use super::rules::{Flip, Memory, Setup};
use crate::rules::{Bot, Game, Level, Outcome, Rules, Seat, Start};
use crate::testing::test_seed;

fn table(cards: &str, players: usize) -> Memory {
    let variant = Memory::ABOUT.variants[cards.len().isqrt() / 2 - 1].id;
    Memory::start(
        Start { variant, players, rules_version: 1, seed: test_seed(0) },
        Setup { cards: cards.into(), by_discovery: false },
    )
    .unwrap()
}

fn flip(game: &mut Memory, places: &str) -> Result<(), String> {
    places.split(' ').try_for_each(|place| {
        let seat = Seat::all(2).find(|&seat| !game.moves(seat).is_empty()).unwrap();
        game.play(seat, Flip(place.parse().unwrap())).map_err(|refusal| refusal.message)
    })
}

#[test]
fn a_pair_scores_and_goes_again_and_a_miss_passes_the_turn() {
    let mut game = table("AABBCCDDEEFFGGHH", 2);
    flip(&mut game, "a1 b1 c1 a2").unwrap();
    let view = game.view(None);
    assert_eq!((view.cards.len(), view.face_up().len(), view.points, view.turns), (14, 2, vec![2, 0], vec![2, 0]));
    assert!(game.moves(Seat::FIRST).is_empty());
    flip(&mut game, "d4").unwrap();
    assert_eq!(game.view(None).face_up(), [("d4".parse().unwrap(), 'H')]);
    assert_eq!(flip(&mut game, "a1").unwrap_err(), "The card at a1 is already taken.");
    assert!(flip(&mut game, "d4").unwrap_err().contains("already face up"));
    assert!(flip(&mut game, "e1").unwrap_err().contains("from a1 to d4"));
}

#[test]
fn equal_points_are_a_draw() {
    let mut game = table("AABBCCDDEEFFGGHH", 2);
    flip(&mut game, "a1 b1 c1 d1 a2 b2 c2 d2 a3 c3 a3 b3 c3 d3 a4 b4 c4 d4").unwrap();
    assert_eq!(game.outcome(), Some(Outcome { winner: None }));
}

#[test]
fn four_stale_turns_force_a_fresh_card() {
    let mut game = table("AABBCCDDEEFFGGHH", 2);
    flip(&mut game, "a1 c1 a1 c1 a1 c1 a1 c1").unwrap();
    assert!(game.view(None).fresh.is_empty());
    flip(&mut game, "a1 c1").unwrap();
    assert_eq!(game.view(None).fresh.len(), 14);
    assert!(flip(&mut game, "a1").unwrap_err().contains("never shown"));
    flip(&mut game, "d4 a1 a1 c1").unwrap();
}

#[test]
fn small_tables_use_only_letters() {
    for number in 0..20 {
        assert!(Board::deal(6, &test_seed(number)).chars().all(|face| face.is_ascii_uppercase()));
        assert!(Board::deal(8, &test_seed(number)).chars().all(|face| face.is_ascii_alphanumeric()));
    }
}

#[test]
fn bot_strengths() {
    let mean_turns = |variant: &str, level, games: u64| {
        let clear = |number| {
            let mut game = table(&Memory::generate(variant, &test_seed(number), Default::default()).cards, 1);
            let mut chance = test_seed(number).stream("bot", 0);
            let mut bot = Recall::new(level, Seat::FIRST);
            while game.outcome().is_none() {
                let view = game.view(None);
                bot.observe(&view);
                game.play(Seat::FIRST, bot.choose(&view, &mut chance).unwrap()).unwrap();
            }
            f64::from(game.standing(Seat::FIRST).turns)
        };
        let mean = (0..games).map(clear).sum::<f64>() / games as f64;
        println!("memory {variant}, {}: {mean:.2} turns", level.name());
        mean
    };
    for variant in Memory::ABOUT.variants {
        assert!((mean_turns(variant.id, Level::Hard, 1000) - variant.par.unwrap()).abs() < 0.1);
    }
    for (level, variant, expected) in
        [(Level::Easy, "4", 25.9), (Level::Easy, "6", 56.6), (Level::Normal, "4", 15.1), (Level::Normal, "6", 31.9)]
    {
        assert!((mean_turns(variant, level, 1000) / expected - 1.0).abs() < 0.05);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded())]
    #[test]
    fn swapping_unseen_cards_changes_no_view(number: u64, picks in prop::collection::vec(0..36usize, 0..20)) {
        let mut cards = Board::deal(6, &test_seed(number)).into_bytes();
        let mut one = table(std::str::from_utf8(&cards).unwrap(), 2);
        let unseen: Vec<_> = (0..36).filter(|index| !picks.contains(index)).collect();
        for pair in test_seed(number).stream("swap", 0).shuffled(unseen).windows(2) {
            cards.swap(pair[0], pair[1]);
        }
        let mut other = table(std::str::from_utf8(&cards).unwrap(), 2);
        for pick in picks {
            let place = format!("{}{}", (b'a' + pick as u8 % 6) as char, pick / 6 + 1);
            prop_assert_eq!(flip(&mut one, &place), flip(&mut other, &place));
            for seat in Seat::all(2) {
                prop_assert_eq!(one.view(Some(seat)), other.view(Some(seat)));
                prop_assert_eq!(one.moves(seat), other.moves(seat));
            }
            prop_assert_eq!(one.view(None), other.view(None));
        }
    }
}

/// Reviews flips on a 4x4 table whose pairs lie side by side: AABB on the first row, and so on.
fn reviewed(players: usize, flips: &str) -> crate::rules::Review {
    use crate::rules::{Header, Progress, review};
    let variant = crate::games::CATALOG.find("memory", Some("4")).unwrap();
    let setup = r#"{"cards":"AABBCCDDEEFFGGHH"}"#.into();
    let header = Header { setup, ..Header::generate(variant, players, test_seed(0)) };
    let mut progress = Progress::start(&header).unwrap();
    let flip = |place| {
        let seat = progress.seats().find(|&seat| !progress.moves(seat).is_empty()).unwrap();
        progress.play(seat, &format!("flip {place}")).unwrap()
    };
    review(&header, &flips.split(' ').map(flip).collect::<Vec<_>>(), true).unwrap()
}

fn notes(review: &crate::rules::Review) -> Vec<(u32, &str, f64)> {
    review.notes.iter().map(|note| (note.seq, note.better.as_deref().unwrap(), note.cost)).collect()
}

#[test]
fn a_review_holds_only_what_had_been_shown_against_a_player() {
    // A blind miss, a forgotten twin, a first card seen before, and a blind pair.
    let review = reviewed(1, "a1 c1 b1 a2 c1 d1");
    let figures = &review.seats[0].figures;
    assert_eq!(["missed", "idle", "blind_tries", "blind_pairs"].map(|name| &figures[name]), [1, 1, 2, 1]);
    assert!((figures["blind_expected"].as_f64().unwrap() - (1.0 / 15.0 + 1.0 / 12.0)).abs() < 1e-9);
    assert_eq!(notes(&review), [(3, "flip a1", 1.0), (4, "flip d1", 0.5)]);
}

#[test]
fn in_a_duel_a_seen_pair_that_is_left_for_the_rival_is_a_mistake() {
    let review = reviewed(2, "a1 c1 a2 b1 a3 a4");
    assert_eq!(notes(&review), [(4, "flip a1", 2.0)]);
    assert_eq!([0, 1].map(|seat| &review.seats[seat].figures["missed"]), [1, 0]);
}

#[test]
fn a_shared_deal_shows_its_faces_in_one_order_wherever_the_cards_are_turned() {
    let start = Start { variant: "4", players: 1, rules_version: 2, seed: test_seed(0) };
    for number in 0..20 {
        let setup = Memory::share(Memory::generate("4", &test_seed(0), Default::default()));
        let order = setup.cards.clone();
        let mut game = Memory::start(start, setup).unwrap();
        let flips = test_seed(number).stream("order", 0).shuffled(game.moves(Seat::FIRST));
        let mut turn = |flip| {
            game.play(Seat::FIRST, flip).unwrap();
            game.view(None).last.unwrap().face
        };
        let faces: String = flips.iter().map(|&flip| turn(flip)).collect();
        assert_eq!(faces, order);
        for flip in game.moves(Seat::FIRST) {
            let mut again = game.clone();
            again.play(Seat::FIRST, flip).unwrap();
            let first_shown = faces.chars().nth(flips.iter().position(|&each| each == flip).unwrap());
            assert_eq!(again.view(None).last.map(|last| last.face), first_shown);
        }
    }
}

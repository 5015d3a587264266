//! One small table: how a turn goes, and why a new card is turned first.

use crate::games::memory::about::ABOUT;
use crate::games::memory::board::Place;
use crate::games::memory::rules::{Flip, Memory, Setup, View};
use crate::rules::{Guidance, Lesson, Pos, Rules, Seat, Seed, Start};

const DEAL: &str = "KMMK";

pub fn all() -> Vec<Lesson<Memory>> {
    let variant = &ABOUT.variants[0];
    let start = Start { variant: variant.id, players: 1, rules_version: ABOUT.rules_version, seed: Seed([0; 32]) };
    let start = Memory::start(start, Setup { cards: DEAL.into(), by_discovery: false }).expect("the deal is two pairs");
    vec![Lesson { title: "Pairs", variant, start, guide: pairs }]
}

fn twin_of(place: Place, face: char) -> Place {
    let mut places =
        (0..).zip(DEAL.chars()).filter(|&(_, each)| each == face).map(|(index, _)| Place(Pos(index % 2, index / 2)));
    places.find(|&each| each != place).unwrap_or(place)
}

fn pairs(view: &View) -> Guidance {
    let up = view.face_up();
    let face_down = view.cards.iter().find(|card| card.face.is_none()).map(|card| card.at);
    let Some(face_down) = face_down else {
        return Guidance::Passed(
            "All found! Alone, fewer turns are better. In a duel a pair scores 2, and a miss passes the turn.",
        );
    };
    let is_first_turn = view.turns[Seat::FIRST] == 0;
    match up[..] {
        [] if is_first_turn => Guidance::next("Each face is on two cards. Turn one.", Flip(face_down)),
        [(_, face)] if is_first_turn => Guidance::next(format!("A {face}. Guess where the other is."), Flip(face_down)),
        [(place, face)] => Guidance::next(format!("Where was the other {face}? Turn it."), Flip(twin_of(place, face))),
        [] => Guidance::next("A pair leaves the table, and you go again.", Flip(face_down)),
        _ => Guidance::next(
            "A miss: remember both. Begin with a new card, as you may have seen its twin.",
            Flip(face_down),
        ),
    }
}

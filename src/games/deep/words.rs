//! The sentences that the screen and line mode share, and those of the ending.

use super::dealing::FLOORS;
use super::floor::{ARRIVALS_FROM, Event, FLOOD_FROM, Floor, Kind, Monster};
use super::moves::Move;
use super::run::{MOST_TRIES, Receipt, Run, Status};
use super::view::{RunView, View};
use crate::base::text::{count, listed};
use crate::rules::{Recap, Scene, Seat};

const MOVES_OF_WARNING: u8 = 5;

/// `an archer`
fn one(kind: Kind) -> String {
    format!("{} {}", if kind == Kind::Archer { "an" } else { "a" }, kind.name())
}

/// `a biter and 2 archers`
fn several(mut kinds: Vec<Kind>) -> String {
    kinds.sort();
    let told = |alike: &[Kind]| if let [only] = *alike { one(only) } else { count(alike.len(), alike[0].name()) };
    kinds.chunk_by(Kind::eq).map(told).collect::<Vec<_>>().join(" and ")
}

pub fn attacker(by: Option<Monster>) -> String {
    by.map_or("the flood".into(), |monster| one(monster.kind))
}

/// `Killed 2 biters. +40 gold. Hurt by a guard!`
pub fn what_happened(receipt: &Receipt) -> String {
    let (mut killed, mut attackers, mut sentences) = (Vec::new(), Vec::new(), Vec::new());
    for &event in &receipt.events {
        match event {
            Event::Killed(monster) => killed.push(monster.kind),
            Event::Hurt(by) => attackers.extend(by.map(|monster| monster.kind)),
            Event::OpenedCase => sentences.push("Opened the case.".into()),
            Event::Blast(_) => {}
        }
    }
    sentences.extend((!killed.is_empty()).then(|| format!("Killed {}.", several(killed))));
    sentences.extend((receipt.gained > 0).then(|| format!("+{} gold.", receipt.gained)));
    if !attackers.is_empty() {
        sentences.push(format!("Hurt by {}!", several(attackers)));
    } else if receipt.hurts() > 0 {
        sentences.push("Hurt by the flood!".into());
    } else if receipt.has_failed && receipt.chosen != Move::Retry {
        sentences.push("Out of moves!".into());
    }
    sentences.join(" ")
}

/// Of a riddle.
pub fn goal(moves: u8) -> String {
    format!("Kill them all, unhurt, in {}.", count(moves, "move"))
}

/// What a player should be told of now, if anything: a monster that is new to them, or that time is short.
/// A new monster is explained for a floor's first `moves_explained`.
pub fn warning(Run { floor, riddle, .. }: &Run, moves_explained: u8) -> Option<String> {
    let Floor { number, board, .. } = floor;
    let kinds = board.monsters.iter().map(|monster| monster.kind);
    // Someone who plays a riddle may have met nothing yet but what the lessons have.
    let is_new = |kind: &Kind| if riddle.is_some() { *kind > Kind::Archer } else { kind.first_floor() == *number };
    let is_due = |kind: &Kind| *kind == Kind::Bomb || board.moves < moves_explained;
    let moves_until = |then: u8| then.checked_sub(board.moves).filter(|moves| (1..=MOVES_OF_WARNING).contains(moves));
    if board.is_flooded() {
        Some("The floor is flooded: every move costs a heart. Get to the stairs!".into())
    } else if let Some(moves) = moves_until(FLOOD_FROM) {
        Some(format!("The floor floods in {}. Get to the stairs!", count(moves, "move")))
    } else if let Some(moves) = moves_until(ARRIVALS_FROM) {
        Some(format!("In {}, biters that pay nothing begin to come in where you did.", count(moves, "move")))
    } else {
        kinds.filter(is_new).filter(is_due).max().map(|kind| kind.in_a_line().into())
    }
}

/// `floor 3`, or `solved in 2 tries`.
pub fn state(run: &RunView) -> String {
    match (run.status, run.riddle.is_some()) {
        (Status::Playing, false) => format!("floor {}", run.floor),
        (Status::Playing, true) => format!("try {} of {MOST_TRIES}", run.current_try()),
        (Status::Finished, false) if run.floor == FLOORS => "at the bottom".into(),
        (Status::Finished, false) => format!("left on floor {}", run.floor),
        (Status::Finished, true) => format!("solved in {}", count(run.turns, "try")),
        (Status::Lost, false) => format!("died on floor {}", run.floor),
        (Status::Lost, true) => "unsolved".into(),
        (Status::GivenUp, _) => "gave up".into(),
    }
}

pub fn standing(run: &RunView) -> String {
    if run.riddle.is_some() { state(run) } else { listed([format!("{} gold", run.gold), state(run)]) }
}

pub fn recap(view: &View, scene: &Scene) -> Recap {
    let run = &view.runs[Seat::FIRST];
    let RunView { floor, gold, turns, .. } = run;
    let (verdict, is_triumph, margin) = match (run.status, &run.riddle) {
        _ if view.runs.len() > 1 => ("", false, margin_of_race(view, scene)),
        (Status::Finished, Some(riddle)) => {
            ("Solved", true, format!("All {} down in {} moves, on try {turns}.", riddle.monsters, riddle.par))
        }
        (_, Some(_)) => ("", false, format!("{MOST_TRIES} tries were not enough. The review plays the solution.")),
        (Status::Finished, None) if *floor == FLOORS => ("Bottom", true, format!("All ten floors, and {gold} gold.")),
        (Status::Finished, None) => ("Escaped", true, format!("Out from floor {floor}, with all {gold} gold.")),
        (_, None) => ("Fallen", false, format!("{} on floor {floor}, and kept half: {gold} gold.", death(run))),
    };
    Recap { verdict, is_triumph, margin, standings: view.runs.iter().map(standing).collect() }
}

/// `Killed by an archer`
fn death(run: &RunView) -> String {
    let events = run.whole.iter().flat_map(|run| &run.last).flat_map(|last| &last.events);
    let mut attackers = events.filter_map(|event| if let Event::Hurt(by) = event { Some(*by) } else { None });
    attackers.next_back().map_or("Died".into(), |by| format!("Killed by {}", attacker(by)))
}

fn margin_of_race(view: &View, scene: &Scene) -> String {
    let [first, second] = [Seat::FIRST, Seat::SECOND].map(|seat| &view.runs[seat]);
    if first.riddle.is_some() {
        return match [first, second].map(|run| run.status == Status::Finished) {
            [true, true] => "Both solved it, so fewer tries decide it.".into(),
            [false, false] => "Nobody solved it, so the most kills in one try decide it.".into(),
            _ => "Only one solved it.".into(),
        };
    }
    let poorer = if first.gold < second.gold { Seat::FIRST } else { Seat::SECOND };
    match first.gold.abs_diff(second.gold) {
        0 => format!("Both kept {} gold, so fewer turns decide it.", first.gold),
        gap => format!("Kept {gap} more gold than {}.", scene.whom(poorer)),
    }
}

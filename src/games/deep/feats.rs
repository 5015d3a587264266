//! The feats of a descent, and of riddles.

use super::dealing::FLOORS;
use super::floor::Event;
use super::run::{Run, Status};
use crate::rules::{Condition, Feat, Feats};

pub const FEATS: Feats<Deeds> = Feats(&[
    (Feat::new("treasure-hunter", "Treasure hunter", "Leave from floor 4 or deeper with every case."), |deeds| {
        deeds.left_from >= 4 && deeds.cases == deeds.left_from
    }),
    (Feat::new("three-at-a-blow", "Three at a blow", "Kill three monsters with one move of a descent."), |deeds| {
        deeds.most_kills_at_once >= 3
    }),
    (Feat::new("first-try", "First try", "Solve a riddle of five moves or more at the first try."), |deeds| {
        deeds.solved.is_some_and(|Solved { moves, tries }| moves >= 5 && tries == 1)
    }),
    (Feat::new("unscathed", "Unscathed", "Leave from floor 6 or deeper without ever being hurt."), |deeds| {
        deeds.left_from >= 6 && !deeds.was_hurt
    }),
    (
        Feat::new("week-of-riddles", "A week of riddles", "Solve the riddle of the day, seven days in a row.")
            .only_by(Condition::SevenDaysInARow),
        |deeds| deeds.solved.is_some(),
    ),
    (
        Feat::new("deep-master", "Deep master", "Beat the hard bot in a descent.")
            .only_by(Condition::BeatingTheHardBot),
        |deeds| deeds.is_descent,
    ),
    (Feat::new("rock-bottom", "Rock bottom", "Come out alive from floor 10."), |deeds| deeds.left_from == FLOORS),
]);

#[derive(Clone, Copy, Default)]
pub struct Deeds {
    is_descent: bool,
    /// The floor from which the hero got out alive, or else 0.
    left_from: u8,
    cases: u8,
    most_kills_at_once: u8,
    was_hurt: bool,
    solved: Option<Solved>,
}

#[derive(Clone, Copy)]
struct Solved {
    moves: u8,
    tries: u32,
}

impl Deeds {
    /// After each move.
    pub fn note(&mut self, run: &Run) {
        let is_finished = run.status == Status::Finished;
        if let Some(riddle) = &run.riddle {
            self.solved = is_finished.then_some(Solved { moves: riddle.par, tries: run.turns });
        } else if let Some(receipt) = &run.last {
            self.is_descent = true;
            self.left_from = if is_finished { run.floor.number } else { 0 };
            self.cases += u8::from(receipt.events.contains(&Event::OpenedCase));
            self.most_kills_at_once = self.most_kills_at_once.max(receipt.kills() as u8);
            self.was_hurt |= receipt.hurts() > 0;
        }
    }
}

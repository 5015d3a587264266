//! The feats of the Dungeon.

use super::moves::Move;
use super::run::Run;
use super::tally::Status;
use crate::rules::{Condition, Feat, Feats};

pub const FEATS: Feats<Deeds> = Feats(&[
    (Feat::new("clean-sweep", "Clean sweep", "Finish with no case left shut on level 3."), |deeds| {
        deeds.is_out && deeds.cases_left == 0
    }),
    (Feat::new("no-arrow", "Cold steel", "Finish without shooting an arrow."), |deeds| deeds.is_out && !deeds.has_shot),
    (Feat::new("unbitten", "Unbitten", "Finish without a bite."), |deeds| deeds.is_out && !deeds.was_bitten),
    (Feat::new("swift", "Swift", "Finish in 90 turns or fewer."), |deeds| deeds.is_out && deeds.turns <= 90),
    (
        Feat::new("dungeon-master", "Dungeon master", "Finish with more points than the hard bot, in a race.")
            .only_by(Condition::BeatingTheHardBot),
        |deeds| deeds.is_out,
    ),
    (Feat::new("hunter", "Hunter", "Finish with 30 kills or more."), |deeds| deeds.is_out && deeds.kills >= 30),
]);

#[derive(Clone, Copy, Default)]
pub struct Deeds {
    is_out: bool,
    has_shot: bool,
    was_bitten: bool,
    cases_left: u8,
    turns: u32,
    kills: u32,
}

impl Deeds {
    /// After each move.
    pub fn note(&mut self, Run { tally, board }: &Run) {
        self.is_out = tally.status == Status::Finished;
        self.has_shot |= tally.last.is_some_and(|last| matches!(last.action, Move::Shoot(_)));
        self.was_bitten |= tally.last.is_some_and(|last| last.bitten > 0);
        self.cases_left = board.cases.len() as u8;
        self.turns = tally.turns;
        self.kills = tally.kills;
    }
}

//! A run alone or a race: who may see what, the scores, and who wins.

use std::sync::Arc;

use super::about::RIDDLE;
use super::dealing::{Deal, FLOORS, Setup, deal_descent, deal_riddle};
use super::feats::{Deeds, FEATS};
use super::moves::Move;
use super::run::{Run, Status};
use super::view::{RunView, View};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::rules::{Difficulty, Feat, Outcome, Rules, Seat, Seed, Square, Standing, Start, Trace};

#[derive(Clone)]
pub struct Deep {
    deal: Arc<Deal>,
    pub(super) runs: Vec<Run>,
    deeds: [Deeds; 2],
}

impl Deep {
    pub fn new(deal: Deal, players: usize) -> Self {
        Self { runs: vec![Run::beginning(&deal); players], deal: Arc::new(deal), deeds: Default::default() }
    }

    /// There are no dice, so a rival's moves could be copied by anyone who has yet to leave that floor.
    fn may_see(&self, viewer: Option<Seat>, seat: Seat) -> bool {
        let has_left = |rival: &Run| !rival.is_playing() || rival.floor.number > self.runs[seat].floor.number;
        viewer == Some(seat) || self.runs.get(usize::from(seat.other().number())).is_none_or(has_left)
    }

    fn view_of(&self, is_visible: impl Fn(Seat) -> bool) -> View {
        View { runs: Seat::all(self.runs.len()).map(|seat| RunView::of(&self.runs[seat], is_visible(seat))).collect() }
    }
}

/// Compared in order: staying to the end, then the gold or having solved it, and then how well.
fn merit(run: &Run) -> (bool, i64, i64) {
    let has_stayed = run.status != Status::GivenUp;
    let fewer_turns = -i64::from(run.turns);
    match (&run.riddle, run.status) {
        (None, _) => (has_stayed, run.floor.hero.gold.into(), fewer_turns),
        (Some(_), Status::Finished) => (has_stayed, 1, fewer_turns),
        (Some(riddle), _) => (has_stayed, 0, riddle.fallen.iter().copied().max().unwrap_or(0).into()),
    }
}

impl Rules for Deep {
    type Setup = Setup;
    type Move = Move;
    type View = View;

    fn generate(variant: &str, seed: &Seed, difficulty: Difficulty) -> Setup {
        if variant == RIDDLE.id { deal_riddle(seed, difficulty) } else { deal_descent(seed) }
    }

    fn start(Start { variant, players, .. }: Start, setup: Setup) -> Result<Self, &'static str> {
        if (variant == RIDDLE.id) != matches!(setup, Setup::Riddle { .. }) {
            return Err("it is for the other variant");
        }
        Ok(Self::new(setup.checked()?, players))
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        self.runs[seat].moves().collect()
    }

    fn play(&mut self, seat: Seat, chosen: Move) -> Result<(), Refusal> {
        if let Some(objection) = self.runs[seat].objection(chosen) {
            return refuse(Code::IllegalMove, objection);
        }
        self.runs[seat].play(chosen, &self.deal);
        self.deeds[seat].note(&self.runs[seat]);
        Ok(())
    }

    /// Giving up keeps nothing, or it would be a way to leave between two stairs.
    fn forfeit(&mut self, seat: Seat) {
        let run = &mut self.runs[seat];
        run.status = Status::GivenUp;
        run.floor.hero.gold = 0;
        run.offer = None;
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        self.view_of(|seat| self.may_see(viewer, seat))
    }

    fn hindsight(&self) -> View {
        self.view_of(|_| true)
    }

    fn standing(&self, seat: Seat) -> Standing {
        let run = &self.runs[seat];
        let (score, qualifies) = match run.riddle {
            Some(_) => (run.turns, run.status == Status::Finished),
            None => (run.floor.hero.gold, matches!(run.status, Status::Finished | Status::Lost)),
        };
        Standing { score: score.into(), turns: run.turns, in_play: run.is_playing(), qualifies }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.runs.iter().all(|run| !run.is_playing()).then(|| self.lead())
    }

    fn lead(&self) -> Outcome {
        Outcome::by_merit(&self.runs.iter().map(merit).collect::<Vec<_>>())
    }

    /// There is much to take in after each move, and a bot should seem to think.
    fn dwell(&self) -> f32 {
        1.5
    }

    fn trace(&self) -> Trace {
        let Run { floor, .. } = &self.runs[Seat::FIRST];
        Trace(vec![("floor", floor.number.into()), ("gold", floor.hero.gold.into())])
    }

    fn feats(&self, seat: Seat) -> Vec<Feat> {
        FEATS.shown_by(&self.deeds[seat])
    }

    fn tenths_done(&self) -> u8 {
        let Run { floor, .. } = &self.runs[Seat::FIRST];
        (floor.number.saturating_sub(1) + u8::from(floor.board.is_on_stairs())) * 10 / FLOORS
    }

    fn squares(&self) -> Option<Vec<Square>> {
        let run = &self.runs[Seat::FIRST];
        let fallen = &run.riddle.as_ref()?.fallen;
        let square = |(index, &fallen): (usize, &u8)| match run.status {
            Status::Finished if index + 1 == run.turns as usize => Square::Solved(fallen),
            _ => Square::Failed(fallen),
        };
        Some(fallen.iter().enumerate().map(square).collect())
    }

    /// Hidden are the floors and offers to come, and all but the figures of a run that a rival could copy.
    #[cfg(test)]
    fn disguised(&self, viewer: Option<Seat>, seed: Seed) -> Self {
        let is_riddle = matches!(*self.deal, Deal::Riddle { .. });
        let variant = if is_riddle { RIDDLE.id } else { "" };
        let deal = Self::generate(variant, &seed, Difficulty::default()).checked().unwrap();
        let mut runs = self.runs.clone();
        for (seat, run) in Seat::all(2).zip(&mut runs) {
            let floor = run.floor.number;
            let could_be_copied =
                |(other, rival): (Seat, &Run)| other != seat && rival.is_playing() && rival.floor.number <= floor;
            if viewer != Some(seat) && Seat::all(2).zip(&self.runs).any(could_be_copied) {
                run.floor.board = match &deal {
                    Deal::Descent(levels) => levels[usize::from(floor) - 1].board,
                    Deal::Riddle { room, .. } => room.board,
                };
                run.floor.hero =
                    super::floor::Hero { arrows: 7, breath: 0, relics: Default::default(), ..run.floor.hero };
                (run.last, run.offer) = (None, None);
            }
        }
        Self { deal: Arc::new(deal), runs, ..*self }
    }
}

//! A solo run or a race: levels, arrivals, who may see what, and who wins.

use std::sync::Arc;

use serde::Serialize;

use super::feats::{Deeds, FEATS};
use super::generate::{Plan, Setup, Spots};
use super::map::{Case, EXIT, Map, Monster, START, Terrain};
use super::moves::Move;
use super::run::Run;
use super::tally::{LAST_LEVEL, QUIVER, Status, Tally};
use crate::base::refusal::Refusal;
use crate::rules::{Difficulty, Direction, Feat, Outcome, Pos, Rules, Seat, Seed, Standing, Start, Trace};

const MOVES_BETWEEN_MONSTERS: u32 = 8;
const MOVES_BETWEEN_CASES: u32 = 12;
const ARRIVAL_DISTANCE: u16 = 5;
/// More than a run can have kills, so that they only break ties.
const LEVEL_IN_KILLS: i64 = 1000;

#[derive(Debug, PartialEq, Serialize)]
pub struct View {
    pub runs: Vec<RunView>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct RunView {
    #[serde(flatten)]
    pub tally: Tally,
    /// None where it would show this viewer a level too soon.
    pub board: Option<Map>,
}

impl View {
    pub fn run(&self, seat: Seat) -> Option<Run> {
        let RunView { tally, board } = &self.runs[seat];
        Some(Run { tally: *tally, board: board.clone()? })
    }
}

#[derive(Clone)]
pub(super) struct Runner {
    pub run: Run,
    pub moves_on_level: u32,
    pub forfeited: bool,
    pub bends: BendSource,
}

#[derive(Clone)]
pub struct Dungeon {
    /// A single room has none.
    levels: Arc<[Plan]>,
    runners: Vec<Runner>,
    deeds: [Deeds; 2],
    /// Its exit ends a run.
    last_level: u8,
}

/// Where one runner's monsters get their bends.
#[derive(Clone, Copy)]
pub(super) struct BendSource {
    pub seed: Seed,
    /// The runner's seat, so that one cannot copy the other. Under rules version 1 it is 0 for both.
    pub lane: u8,
}

impl BendSource {
    /// The bend of a monster, once so many moves have been made on a level.
    fn bend(&self, level: u8, moves: u32, terrain: &Terrain, monster: &Monster) -> Direction {
        let counter =
            u64::from(self.lane) << 48 | u64::from(level) << 40 | u64::from(monster.id) << 32 | u64::from(moves);
        let mut chance = self.seed.stream("bend", counter);
        let open: Vec<_> =
            Direction::ALL.into_iter().filter(|&way| terrain.is_floor(monster.at.towards(way))).collect();
        chance.pick(&open).unwrap_or_else(|| Direction::ALL[chance.below(4)])
    }
}

impl Runner {
    fn entering(plan: &Plan, tally: Tally, bends: BendSource) -> Self {
        let board =
            Map { terrain: plan.terrain.clone(), player: START, monsters: Vec::new(), cases: plan.cases.clone() };
        let mut runner = Self { run: Run { tally, board }, moves_on_level: 0, forfeited: false, bends };
        plan.monsters.iter().enumerate().for_each(|(id, &at)| runner.add_monster(id, at));
        runner
    }

    fn add_monster(&mut self, id: usize, at: Pos) {
        let Run { tally, board } = &mut self.run;
        let monster = Monster { id: id as u8, at, bend: Direction::Up, held: false };
        let bend = self.bends.bend(tally.level, self.moves_on_level, &board.terrain, &monster);
        board.monsters.push(Monster { bend, ..monster });
    }

    pub fn admit_arrivals(&mut self, plan: &Plan) {
        let moves = self.moves_on_level;
        let due = |interval: u32| moves.is_multiple_of(interval).then(|| (moves / interval - 1) as usize);
        if let Some(index) = due(MOVES_BETWEEN_MONSTERS)
            && let Some(at) = plan.arriving_monsters.get(index).and_then(|spots| self.first_vacant(spots))
        {
            self.add_monster(plan.monsters.len() + index, at);
        }
        if let Some((amount, spots)) = due(MOVES_BETWEEN_CASES).and_then(|index| plan.arriving_cases.get(index))
            && let Some(at) = self.first_vacant(spots)
        {
            self.run.board.cases.push(Case { at, amount: *amount });
        }
    }

    fn first_vacant(&self, spots: &Spots) -> Option<Pos> {
        let board = &self.run.board;
        let far_enough = |at: Pos| at.manhattan(board.player) >= ARRIVAL_DISTANCE;
        spots.places().find(|&at| far_enough(at) && board.monster(at).is_none() && board.case(at).is_none())
    }

    /// Compared in order: staying to the end, finishing, and then how well.
    fn merit(&self) -> (bool, bool, i64, i64) {
        let tally = &self.run.tally;
        match tally.status {
            Status::Finished => (true, true, tally.points, -i64::from(tally.turns)),
            _ => (!self.forfeited, false, tally.level.into(), tally.kills.into()),
        }
    }
}

impl Dungeon {
    /// A run of one room, by the rules of its level, to which nothing more comes.
    pub fn room(run: Run, seed: Seed) -> Self {
        let last_level = run.tally.level;
        let runner = Runner { run, moves_on_level: 0, forfeited: false, bends: BendSource { seed, lane: 0 } };
        Self { levels: Arc::default(), runners: vec![runner], deeds: Default::default(), last_level }
    }

    /// Nobody, not even through a spectator, may study a level before they reach it.
    fn may_see(&self, viewer: Option<Seat>, seat: Seat) -> bool {
        let level = self.runners[seat].run.tally.level;
        let rival = self.runners.get(usize::from(seat.other().number())).map(|rival| &rival.run.tally);
        viewer == Some(seat) || rival.is_none_or(|rival| rival.level >= level || !rival.is_playing())
    }
}

impl Rules for Dungeon {
    type Setup = Setup;
    type Move = Move;
    type View = View;

    fn generate(_variant: &str, seed: &Seed, _: Difficulty) -> Setup {
        Setup::generate(seed)
    }

    fn start(Start { players, rules_version, seed, .. }: Start, setup: Setup) -> Result<Self, &'static str> {
        if !setup.is_valid() {
            return Err("a level has no exit, too much on it, or something off its floor");
        }
        let runner = |seat: Seat| {
            let lane = if rules_version >= 2 { seat.number() } else { 0 };
            Runner::entering(&setup.levels[0], Tally::NEW, BendSource { seed, lane })
        };
        let runners = Seat::all(players).map(runner).collect();
        Ok(Self { levels: setup.levels.into(), runners, deeds: Default::default(), last_level: LAST_LEVEL })
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        self.runners[seat].run.actions().collect()
    }

    fn play(&mut self, seat: Seat, action: Move) -> Result<(), Refusal> {
        let runner = &mut self.runners[seat];
        let level = runner.run.tally.level;
        let moves = runner.moves_on_level + 1;
        runner.run.act(action, &|terrain, monster| runner.bends.bend(level, moves, terrain, monster))?;
        runner.moves_on_level = moves;
        if runner.run.is_on_exit() && level == self.last_level {
            runner.run.tally.status = Status::Finished;
        } else if runner.run.is_on_exit() {
            let tally = Tally { level: level + 1, arrows: QUIVER, ..runner.run.tally };
            *runner = Runner::entering(&self.levels[usize::from(level)], tally, runner.bends);
        } else if runner.run.tally.is_playing()
            && let Some(plan) = self.levels.get(usize::from(level) - 1)
        {
            runner.admit_arrivals(plan);
        }
        self.deeds[seat].note(&runner.run);
        Ok(())
    }

    fn forfeit(&mut self, seat: Seat) {
        self.runners[seat].forfeited = true;
        self.runners[seat].run.tally.status = Status::Lost;
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let run_view = |seat: Seat| {
            let Run { tally, board } = &self.runners[seat].run;
            if self.may_see(viewer, seat) {
                let mut board = board.clone();
                // Programs are not told these, so neither are bots.
                board.monsters.iter_mut().for_each(|monster| monster.id = 0);
                return RunView { tally: *tally, board: Some(board) };
            }
            // The moves would tell the way through the level.
            RunView { tally: Tally { last: None, ..*tally }, board: None }
        };
        View { runs: Seat::all(self.runners.len()).map(run_view).collect() }
    }

    fn standing(&self, seat: Seat) -> Standing {
        let tally = &self.runners[seat].run.tally;
        let qualifies = tally.status == Status::Finished;
        Standing { score: tally.points, turns: tally.turns, in_play: tally.is_playing(), qualifies }
    }

    fn outcome(&self) -> Option<Outcome> {
        let all_over = self.runners.iter().all(|runner| !runner.run.tally.is_playing());
        all_over.then(|| self.lead())
    }

    fn lead(&self) -> Outcome {
        Outcome::by_merit(&self.runners.iter().map(Runner::merit).collect::<Vec<_>>())
    }

    fn trace(&self) -> Trace {
        let tally = &self.runners[Seat::FIRST].run.tally;
        Trace(vec![("level", tally.level.into()), ("points", tally.points)])
    }

    fn reach(&self) -> i64 {
        let tally = &self.runners[Seat::FIRST].run.tally;
        i64::from(tally.level) * LEVEL_IN_KILLS + i64::from(tally.kills)
    }

    fn feats(&self, seat: Seat) -> Vec<Feat> {
        FEATS.shown_by(&self.deeds[seat])
    }

    fn tenths_done(&self) -> u8 {
        let Run { tally, board, .. } = &self.runners[Seat::FIRST].run;
        let across = START.manhattan(EXIT);
        let come = u16::from(tally.level - 1) * across + START.manhattan(board.player);
        (come * 10 / (u16::from(LAST_LEVEL) * across)) as u8
    }

    /// Hidden are the bends and levels to come, and the board and moves of a runner who is a level ahead of a rival in
    /// play.
    #[cfg(test)]
    fn disguised(&self, viewer: Option<Seat>, seed: Seed) -> Self {
        let setup = Setup::generate(&seed);
        let in_play = self.runners.iter().map(|runner| runner.run.tally).filter(Tally::is_playing);
        let reached_by_all = in_play.map(|tally| tally.level).min().unwrap_or(LAST_LEVEL);
        let mut runners = self.runners.clone();
        for (seat, runner) in Seat::all(2).zip(&mut runners) {
            runner.bends.seed = seed;
            let mut tally = runner.run.tally;
            if viewer != Some(seat) && tally.level > reached_by_all {
                tally.last = tally.last.map(|last| super::tally::Receipt { action: Move::Brace, ..last });
                *runner = Runner::entering(&setup.levels[usize::from(tally.level) - 1], tally, runner.bends);
            }
        }
        Self { levels: setup.levels.into(), runners, ..*self }
    }
}

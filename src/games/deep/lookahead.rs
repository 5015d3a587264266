//! Choosing an action by looking some moves ahead. Every bot wants the same things, and differs only in how far it sees.

use std::cmp::Reverse;

use super::floor::{ARRIVALS_FROM, Action, Distances, Floor};
use crate::rules::Chance;

/// After each move, only so many of the best positions are looked beyond. That bounds the work.
const POSITIONS_KEPT: usize = 100;
/// From this move on, only the stairs are worth going to.
const HURRY_FROM: u8 = ARRIVALS_FROM - 6;

/// What each thing is worth.
const HEART: i32 = 1500;
const DEATH: i32 = -10_000;
const CASE: i32 = 200;
const KILL: i32 = 150;
const STEP: i32 = 10;
const IMPATIENCE: i32 = 50;
const BREATH: i32 = 12;
const ARROW: i32 = 40;

struct Prospect {
    first: Action,
    floor: Floor,
    worth: i32,
    /// Summed over the moves on the way, so that of two equal gains the earlier is taken.
    promptness: i32,
}

impl Prospect {
    fn rank(&self) -> impl Ord + use<> {
        Reverse((self.worth, self.promptness))
    }

    fn is_final(&self) -> bool {
        let board = &self.floor.board;
        let is_solved = board.terrain.stairs.is_none() && board.living_monsters() == 0;
        self.floor.hero.hearts == 0 || board.is_on_stairs() || is_solved
    }
}

/// The way to the stairs, by the case while there is time for that.
struct Route {
    to_stairs: Option<Distances>,
    to_case: Option<Distances>,
    is_hurried: bool,
    /// What it is worth to be one step nearer.
    step: i32,
}

impl Route {
    fn of(Floor { board, .. }: &Floor) -> Self {
        let is_hurried = board.moves >= HURRY_FROM;
        // It grows until a heart is worth giving for a way through, which is better than waiting for the flood.
        let step = STEP + IMPATIENCE * i32::from(board.moves.saturating_sub(HURRY_FROM));
        let distances = |to| board.terrain.distances(to);
        let to_case = board.case.filter(|_| !is_hurried).map(distances);
        Self { to_stairs: board.terrain.stairs.map(distances), to_case, is_hurried, step }
    }

    fn worth(&self, Floor { board, hero, .. }: &Floor) -> i32 {
        let steps = |to: &Option<Distances>, from| i32::from(to.as_ref().and_then(|to| to.of(from)).unwrap_or(0));
        let cost_of_way = match board.case.filter(|_| !self.is_hurried) {
            // The stairs are a dead end while the case is wanted.
            Some(_) if board.is_on_stairs() => 3 * CASE,
            Some(case) => CASE + self.step * (steps(&self.to_case, board.player) + steps(&self.to_stairs, case)),
            None => self.step * steps(&self.to_stairs, board.player),
        };
        let prey = board.monsters.iter().filter(|monster| monster.pays && !self.is_hurried).count();
        let life = if hero.hearts == 0 { DEATH } else { HEART * i32::from(hero.hearts) };
        let means = ARROW * i32::from(hero.arrows) - BREATH * i32::from(hero.breath);
        life - KILL * prey as i32 - cost_of_way + if self.is_hurried { 0 } else { means }
    }
}

/// Chance decides only between actions that look equally good.
pub fn best_action(floor: &Floor, moves_ahead: u8, chance: &mut Chance) -> Option<Action> {
    let route = Route::of(floor);
    let prospect = |first, floor: Floor, promptness: i32| {
        let worth = route.worth(&floor);
        Prospect { first, floor, worth, promptness: promptness + worth }
    };
    let firsts = chance.shuffled(floor.actions().collect());
    let mut prospects: Vec<_> = firsts.into_iter().map(|first| prospect(first, floor.after(first), 0)).collect();
    for _ in 1..moves_ahead {
        prospects.sort_by_cached_key(Prospect::rank);
        let mut further = Vec::new();
        for known in prospects.iter().take(POSITIONS_KEPT) {
            let Prospect { first, ref floor, promptness, .. } = *known;
            if known.is_final() {
                further.push(prospect(first, *floor, promptness));
            } else {
                further.extend(floor.actions().map(|action| prospect(first, floor.after(action), promptness)));
            }
        }
        prospects = further;
    }
    prospects.iter().min_by_key(|prospect| prospect.rank()).map(|best| best.first)
}

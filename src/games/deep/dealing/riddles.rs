//! Dealing a riddle: a room is drawn and changed until it has a single solution of the right length.

use std::cmp::Reverse;

use super::setup::Setup;
use super::sketch::Sketch;
use crate::games::deep::floor::{Action, Board, Floor, HERO, Hero, Kind, Solutions, solve};
use crate::rules::{Chance, Difficulty, Direction, Seed};

const COLUMNS: i16 = 7;
const ROWS: i16 = 5;
/// Then a new room is drawn.
const MOST_CHANGES: usize = 200;
/// A room with more ways to stay unhurt seldom has just one solution, and is slow to search.
const MOST_POSITIONS: usize = 45;

/// What a riddle of one difficulty has.
#[derive(Clone, Copy)]
struct Recipe {
    par: usize,
    monsters: usize,
    /// The room has one of these, and none that is met later.
    newest: Kind,
}

/// From Monday to Sunday.
const RECIPES: [Recipe; Difficulty::STEPS] = [
    Recipe { par: 4, monsters: 3, newest: Kind::Archer },
    Recipe { par: 5, monsters: 4, newest: Kind::Archer },
    Recipe { par: 5, monsters: 4, newest: Kind::Guard },
    Recipe { par: 6, monsters: 5, newest: Kind::Ram },
    Recipe { par: 6, monsters: 5, newest: Kind::Bomber },
    Recipe { par: 7, monsters: 5, newest: Kind::Ram },
    Recipe { par: 8, monsters: 5, newest: Kind::Bomber },
];

pub fn deal_riddle(seed: &Seed, difficulty: Difficulty) -> Setup {
    let mut chance = seed.stream("riddle", 0);
    loop {
        if let Some(setup) = try_riddle(RECIPES[difficulty.step()], &mut chance) {
            return setup;
        }
    }
}

/// How near a room is to being a riddle. Greater is nearer.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Promise {
    moves: usize,
    has_a_trap: bool,
    solutions: Reverse<u32>,
}

/// Riddles are rare among rooms drawn by chance, so a room is changed, and each change that does no harm is kept.
fn try_riddle(recipe: Recipe, chance: &mut Chance) -> Option<Setup> {
    let wanted = Promise { moves: recipe.par, has_a_trap: true, solutions: Reverse(1) };
    let mut best = draw_room(recipe, chance)?;
    let (mut promise, _) = appraise(&best, recipe.par)?;
    for _ in 0..MOST_CHANGES {
        let Some(sketch) = best.altered(chance) else { continue };
        match appraise(&sketch, recipe.par) {
            Some((found, solution)) if found == wanted => {
                let solution = solution.first.iter().map(Action::to_string).collect();
                return Some(Setup::Riddle { room: sketch.picture(), solution });
            }
            Some((found, _)) if found >= promise => (best, promise) = (sketch, found),
            _ => {}
        }
    }
    None
}

fn appraise(sketch: &Sketch, par: usize) -> Option<(Promise, Solutions)> {
    let room = Floor { number: 0, board: sketch.board()?, hero: Hero::new() };
    let found = solve(&room, par, MOST_POSITIONS)?;
    let has_a_trap = has_a_trap(room, &found.first);
    Some((Promise { moves: found.first.len(), has_a_trap, solutions: Reverse(found.count) }, found))
}

fn draw_room(recipe: Recipe, chance: &mut Chance) -> Option<Sketch> {
    let mut sketch = Sketch::bare(COLUMNS, ROWS);
    sketch.scatter(HERO, |_| true, chance)?;
    sketch.scatter_obstacles(chance.between(6, 9), chance.between(3, 5), chance)?;
    // One ram or bomber is as much as a person can follow.
    let others = &Kind::LIVING[..=recipe.newest.min(Kind::Guard) as usize];
    for index in 0..recipe.monsters {
        let kind = if index == 0 { recipe.newest } else { chance.pick(others)? };
        sketch.scatter(Board::glyph_of(kind, chance.pick(&Direction::ALL)?), |_| true, chance)?;
    }
    Some(sketch)
}

/// The solution passes up a safe kill, so looking one move ahead does not find it.
fn has_a_trap(mut floor: Floor, solution: &[Action]) -> bool {
    solution.iter().any(|&action| {
        let fewest_left = floor.safe_actions().map(|(_, next)| next.board.living_monsters()).min();
        floor = floor.after(action);
        fewest_left < Some(floor.board.living_monsters())
    })
}

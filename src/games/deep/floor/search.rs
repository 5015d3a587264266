//! Looking through every way of staying unhurt.

use foldhash::{HashMap, HashMapExt};
use tinyvec::ArrayVec;

use super::action::Action;
use super::state::Floor;

/// No riddle takes more moves.
pub const LONGEST_SOLUTION: usize = 8;

/// Some way to stay unhurt for so many moves, or until the stairs.
pub fn way_out(floor: &Floor, moves: usize) -> Option<Vec<Action>> {
    if moves == 0 || floor.board.is_on_stairs() {
        return Some(Vec::new());
    }
    floor.safe_actions().find_map(|(action, next)| Some([vec![action], way_out(&next, moves - 1)?].concat()))
}

/// The shortest ways to a position.
#[derive(Clone, Copy)]
pub struct Solutions {
    pub first: ArrayVec<[Action; LONGEST_SOLUTION]>,
    pub count: u32,
}

/// The shortest ways to kill every monster unhurt, if they take no more than so many moves.
/// A room that can be in over `most_positions` after some move is given up, which bounds the work.
pub fn solve(room: &Floor, most_moves: usize, most_positions: usize) -> Option<Solutions> {
    let mut reached = vec![(*room, Solutions { first: ArrayVec::new(), count: 1 })];
    for _ in 0..most_moves.min(LONGEST_SOLUTION) {
        reached = one_move_on(&reached);
        let mut solved = reached.iter().filter(|(floor, _)| floor.board.living_monsters() == 0);
        if let Some(&(_, ways)) = solved.next() {
            return Some(Solutions { count: ways.count + solved.map(|(_, others)| others.count).sum::<u32>(), ..ways });
        }
        if reached.len() > most_positions {
            break;
        }
    }
    None
}

/// In an order that never varies, with each position once.
fn one_move_on(reached: &[(Floor, Solutions)]) -> Vec<(Floor, Solutions)> {
    let mut further: Vec<(Floor, Solutions)> = Vec::new();
    let mut places: HashMap<Floor, usize> = HashMap::with_capacity(4 * reached.len());
    for (floor, ways) in reached {
        for (action, next) in floor.safe_actions() {
            let place = *places.entry(next).or_insert(further.len());
            match further.get_mut(place) {
                Some((_, known)) => known.count += ways.count,
                None => further.push_mut((next, *ways)).1.first.push(action),
            }
        }
    }
    further
}

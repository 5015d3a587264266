//! What the monsters do after each move.

use std::cell::LazyCell;

use super::map::{Map, Monster, Terrain};
use super::prices::bite;
use super::tally::Tally;
use crate::rules::{Direction, Pos};

/// Gives a monster its next bend.
pub type Bends<'a> = &'a dyn Fn(&Terrain, &Monster) -> Direction;

fn scent_range(level: u8) -> u8 {
    if level == 1 { 3 } else { 4 }
}

/// One at a time, oldest first. Returns the points bitten off.
pub fn act(tally: &mut Tally, board: &mut Map, bends: Bends) -> i64 {
    let player = board.player;
    let range = scent_range(tally.level);
    // Worked out only for a monster that may be in range, since a bot tries thousands of moves.
    let scent = LazyCell::new(|| board.terrain.distances(player, range));
    let mut bitten = 0;
    for index in 0..board.monsters.len() {
        let monster = board.monsters[index];
        let beside = monster.at.manhattan(player) == 1;
        let bites = if monster.held { monster.at.towards(monster.bend) == player } else { beside };
        if bites {
            bitten += bite(tally.level);
            if !tally.pay(bite(tally.level)) {
                break;
            }
        }
        if monster.held {
            continue;
        }
        let cells = monster.bend.clockwise_from().map(|direction| monster.at.towards(direction));
        let mut free =
            cells.into_iter().filter(|&at| board.terrain.is_floor(at) && at != player && board.monster(at).is_none());
        let is_closer = |&at: &Pos| scent[at].zip(scent[monster.at]).is_some_and(|(there, here)| there < here);
        let may_be_in_range = monster.at.manhattan(player) <= range.into();
        let closer = may_be_in_range.then(|| free.clone().find(is_closer)).flatten();
        let moved = Monster { at: closer.or_else(|| free.next()).unwrap_or(monster.at), ..monster };
        board.monsters[index] = Monster { bend: bends(&board.terrain, &moved), ..moved };
    }
    bitten
}

//! Dealing the floors of a descent.

use super::setup::{FLOORS, Setup};
use super::sketch::Sketch;
use crate::games::deep::floor::{Board, CASE, Floor, HERO, Hero, Kind, MOST_COLUMNS, MOST_ROWS, Relic, way_out};
use crate::games::underground::Tile;
use crate::rules::{Chance, Direction, Pos, Seed};

/// For each floor: its biters, archers, guards, rams and bombers.
const MONSTERS: [[usize; 5]; FLOORS as usize] = [
    [3, 0, 0, 0, 0],
    [2, 2, 0, 0, 0],
    [1, 3, 2, 0, 0],
    [1, 4, 2, 0, 0],
    [1, 4, 2, 1, 0],
    [1, 5, 3, 1, 0],
    [1, 6, 3, 1, 1],
    [1, 7, 4, 1, 1],
    [1, 8, 4, 1, 1],
    [1, 9, 5, 1, 1],
];
const WALLS: u8 = 7;
const HOLES: u8 = 5;
/// Further than any monster can hurt from.
const NEAREST_MONSTER: u16 = 5;
/// The steps that fetching the case adds to the walk.
const LEAST_DETOUR: u8 = 4;
/// So many first moves can be made unhurt.
const SAFE_MOVES: usize = 6;

pub fn deal_descent(seed: &Seed) -> Setup {
    let floors = (1..=FLOORS).map(|number| deal_floor(number, &mut seed.stream("floor", number.into())));
    // Every three stairs offer each relic once, so no deal is richer in hearts than another.
    let relics: Vec<_> = (0..3).flat_map(|round| seed.stream("relics", round).shuffled(Relic::ALL.into())).collect();
    Setup::Descent { floors: floors.collect(), offers: relics.as_chunks().0.into() }
}

fn deal_floor(number: u8, chance: &mut Chance) -> String {
    loop {
        if let Some(picture) = try_floor(number, chance) {
            return picture;
        }
    }
}

fn try_floor(number: u8, chance: &mut Chance) -> Option<String> {
    let mut sketch = Sketch::bare(MOST_COLUMNS, MOST_ROWS);
    let start = sketch.scatter(HERO, |Pos(x, _)| x == 0, chance)?;
    let stairs = sketch.scatter(Tile::Exit.glyph(), |Pos(x, _)| x == MOST_COLUMNS - 1, chance)?;
    sketch.scatter_obstacles(WALLS, HOLES, chance)?;
    let terrain = sketch.board()?.terrain;

    let [from_start, from_stairs] = [start, stairs].map(|from| terrain.distances(from));
    let direct = from_stairs.of(start)?;
    let by_way_of = |at: Pos| Some(from_start.of(at)? + from_stairs.of(at)?);
    sketch.scatter(CASE, |at| at.0 > 2 && by_way_of(at) >= Some(direct + LEAST_DETOUR), chance)?;

    let census = Kind::LIVING.into_iter().zip(MONSTERS[usize::from(number) - 1]);
    for kind in census.flat_map(|(kind, times)| std::iter::repeat_n(kind, times)) {
        sketch.scatter(Board::glyph_of(kind, Direction::Left), |at| at.manhattan(start) >= NEAREST_MONSTER, chance)?;
    }
    way_out(&Floor { number, board: sketch.board()?, hero: Hero::new() }, SAFE_MOVES)?;
    Some(sketch.picture())
}

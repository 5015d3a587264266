//! Laying out the three levels.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::map::{Case, EXIT, HEIGHT, START, Terrain, WIDTH};
use crate::games::underground::Tile;
use crate::rules::{Chance, Grid, Pos, Seed};

const MIN_SPOTS: usize = 40;
const MIN_REGION: usize = 10;

struct Recipe {
    walls: usize,
    holes: usize,
    chasm: bool,
    monsters: usize,
    arriving_monsters: usize,
    cases: &'static [u16],
    arriving_cases: &'static [u16],
    max_fare: i64,
}

#[rustfmt::skip]
const RECIPES: [Recipe; 3] = [
    Recipe { walls: 24, holes: 5, chasm: false, monsters: 4, arriving_monsters: 3, max_fare: 26,
             cases: &[100, 200], arriving_cases: &[] },
    Recipe { walls: 20, holes: 5, chasm: true, monsters: 6, arriving_monsters: 4, max_fare: 32,
             cases: &[100, 200], arriving_cases: &[] },
    Recipe { walls: 20, holes: 7, chasm: true, monsters: 7, arriving_monsters: 5, max_fare: 32,
             cases: &[100, 200, 300, 500], arriving_cases: &[100, 200, 400] },
];

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub levels: [Plan; 3],
}

/// A level before anything has moved.
#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub terrain: Terrain,
    pub monsters: Vec<Pos>,
    pub cases: Vec<Case>,
    pub arriving_monsters: Vec<Spots>,
    pub arriving_cases: Vec<(u16, Spots)>,
}

/// Where an arrival may appear, in order of preference. A cell is `15 y + x`, which keeps a stored setup small.
#[derive(Serialize, Deserialize)]
pub struct Spots(pub Box<[u8]>);

impl Spots {
    pub fn places(&self) -> impl Iterator<Item = Pos> {
        self.0.iter().map(|&cell| Pos(i16::from(cell) % WIDTH, i16::from(cell) / WIDTH))
    }
}

impl Setup {
    pub fn generate(seed: &Seed) -> Self {
        Self {
            levels: std::array::from_fn(|index| {
                Plan::generate(&RECIPES[index], &mut seed.stream("level", index as u64))
            }),
        }
    }

    pub fn is_valid(&self) -> bool {
        const MOST_OF_ANYTHING: usize = 32;
        self.levels.iter().all(|plan| {
            let arrivals = plan.arriving_monsters.iter().chain(plan.arriving_cases.iter().map(|(_, spots)| spots));
            let placed = plan.monsters.iter().copied().chain(plan.cases.iter().map(|case| case.at)).chain([START]);
            plan.terrain.tile(EXIT) == Some(Tile::Exit)
                && placed.clone().count() + arrivals.clone().count() <= MOST_OF_ANYTHING
                && placed.chain(arrivals.flat_map(Spots::places)).all(|at| plan.terrain.is_floor(at))
        })
    }
}

impl Plan {
    fn generate(recipe: &Recipe, chance: &mut Chance) -> Self {
        let (terrain, spots) = loop {
            let terrain = scatter(recipe, chance);
            let spots = spots(&terrain);
            if spots.len() >= MIN_SPOTS && is_passable(&terrain, recipe) {
                break (terrain, spots);
            }
        };
        let mut unused = chance.shuffled(spots.clone()).into_iter();
        let monsters = unused.by_ref().take(recipe.monsters).collect();
        let cases = unused.zip(recipe.cases).map(|(at, &amount)| Case { at, amount }).collect();
        let amounts = chance.shuffled(recipe.arriving_cases.to_vec());
        let mut preferences =
            || Spots(chance.shuffled(spots.iter().map(|at| (at.1 * WIDTH + at.0) as u8).collect()).into());
        let arriving_monsters = (0..recipe.arriving_monsters).map(|_| preferences()).collect();
        let arriving_cases = amounts.into_iter().map(|amount| (amount, preferences())).collect();
        Self { terrain, monsters, cases, arriving_monsters, arriving_cases }
    }
}

fn scatter(recipe: &Recipe, chance: &mut Chance) -> Terrain {
    let obstacles = |walls, holes| [vec![Tile::Wall; walls], vec![Tile::Hole; holes]].concat();
    let mut tiles = Grid::from_fn(WIDTH, HEIGHT, |at| if at == EXIT { Tile::Exit } else { Tile::Floor });
    if recipe.chasm {
        let x = chance.between(6, 8).into();
        for (y, tile) in (0..).zip(chance.shuffled(obstacles(4, 5))) {
            tiles[Pos(x, y)] = tile;
        }
    }
    let open = tiles.positions().filter(|&at| tiles[at] == Tile::Floor && (3..20).contains(&(at.0 + at.1))).collect();
    for (at, tile) in chance.shuffled(open).into_iter().zip(obstacles(recipe.walls, recipe.holes)) {
        tiles[at] = tile;
    }
    Terrain(Arc::new(tiles))
}

/// Floor away from the start, with room around it for a fight.
fn spots(terrain: &Terrain) -> Vec<Pos> {
    let mut roomy = terrain.0.filled(None);
    for at in terrain.0.positions().filter(|&at| terrain.is_floor(at)) {
        if roomy[at].is_none() {
            let distances = terrain.distances(at, u8::MAX);
            let region: Vec<_> = distances.positions().filter(|&cell| distances[cell].is_some()).collect();
            region.iter().for_each(|&cell| roomy[cell] = Some(region.len() >= MIN_REGION));
        }
    }
    roomy.positions().filter(|&at| roomy[at] == Some(true) && at.0 + at.1 >= 5).collect()
}

/// Holes can be jumped only on the levels that have a chasm.
fn is_passable(terrain: &Terrain, recipe: &Recipe) -> bool {
    let fares = terrain.fares(START, recipe.chasm);
    fares[EXIT].is_some_and(|fare| fare <= recipe.max_fare)
        && fares.positions().all(|at| fares[at].is_some() || !terrain.is_floor(at))
}

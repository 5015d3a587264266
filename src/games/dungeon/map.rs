//! One level as it stands: the terrain, and everything on it.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::prices::{HOLE_JUMP_PRICE, STEP_PRICE};
use crate::games::underground::Tile;
use crate::rules::{Direction, Grid, Pos};

pub const WIDTH: i16 = 15;
pub const HEIGHT: i16 = 9;
pub const START: Pos = Pos(0, 0);
pub const EXIT: Pos = Pos(WIDTH - 1, HEIGHT - 1);
/// Room for the places that a search has still to visit. Bots search thousands of times a run.
const FRONTIER: usize = 32;

/// Rows of text in JSON. Shared, because a bot's search copies boards by the hundred.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Terrain(pub Arc<Grid<Tile>>);

impl Terrain {
    /// None beyond the edge.
    pub fn tile(&self, at: Pos) -> Option<Tile> {
        self.0.get(at).copied()
    }

    /// A lesson's room may have none.
    pub fn exit(&self) -> Option<Pos> {
        self.0.positions().find(|&at| self.0[at] == Tile::Exit)
    }

    /// Floor other than the exit: where monsters may go.
    pub fn is_floor(&self, at: Pos) -> bool {
        self.tile(at) == Some(Tile::Floor)
    }

    fn bears_weight(&self, at: Pos) -> bool {
        matches!(self.tile(at), Some(Tile::Floor | Tile::Exit))
    }

    /// Steps over floor other than the exit, out to a range.
    pub fn distances(&self, from: Pos, range: u8) -> Grid<Option<u8>> {
        let mut distances = self.0.filled(None);
        distances[from] = Some(0);
        let mut frontier = VecDeque::with_capacity(FRONTIER);
        frontier.push_back((from, 0));
        while let Some((at, distance)) = frontier.pop_front().filter(|&(_, distance)| distance < range) {
            for next in Direction::ALL.map(|direction| at.towards(direction)) {
                if self.is_floor(next) && distances[next].is_none() {
                    distances[next] = Some(distance + 1);
                    frontier.push_back((next, distance + 1));
                }
            }
        }
        distances
    }

    /// The price of the cheapest route from a place, by steps and jumps over holes. The exit ends a route.
    pub fn fares(&self, from: Pos, jump_holes: bool) -> Grid<Option<i64>> {
        let mut fares = self.0.filled(None);
        fares[from] = Some(0);
        // Nearly every move is a step, so a plain queue seldom finds a place again by a cheaper route.
        let mut frontier = VecDeque::with_capacity(FRONTIER);
        frontier.push_back((from, 0));
        while let Some((at, fare)) = frontier.pop_front() {
            for direction in Direction::ALL.into_iter().filter(|_| at == from || self.is_floor(at)) {
                let (next, price) = match at.towards(direction) {
                    hole if jump_holes && self.tile(hole) == Some(Tile::Hole) => {
                        (hole.towards(direction), HOLE_JUMP_PRICE)
                    }
                    next => (next, STEP_PRICE),
                };
                if self.bears_weight(next) && fares[next].is_none_or(|known| fare + price < known) {
                    fares[next] = Some(fare + price);
                    frontier.push_back((next, fare + price));
                }
            }
        }
        fares
    }
}

impl TryFrom<Vec<String>> for Terrain {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let width = rows.first().map_or(0, String::len);
        let tiles: Option<Vec<Tile>> = rows.concat().chars().map(Tile::of_glyph).collect();
        let regular =
            width <= WIDTH as usize && rows.len() <= HEIGHT as usize && rows.iter().all(|row| row.len() == width);
        let tiles = tiles.filter(|_| regular).ok_or("the terrain is not a rectangle of tiles")?;
        let tile_at = |Pos(x, y)| tiles[y as usize * width + x as usize];
        Ok(Self(Arc::new(Grid::from_fn(width as i16, rows.len() as i16, tile_at))))
    }
}

impl From<Terrain> for Vec<String> {
    fn from(terrain: Terrain) -> Self {
        terrain.0.rows().map(|row| row.iter().map(|tile| tile.glyph()).collect()).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Monster {
    /// Its place in the order of appearance on this level, which names its stream of bends.
    #[serde(skip)]
    pub id: u8,
    pub at: Pos,
    pub bend: Direction,
    pub held: bool,
}

impl Monster {
    pub fn glyph(&self) -> char {
        ['^', '>', 'v', '<'][self.bend as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub at: Pos,
    pub amount: u16,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Map {
    pub terrain: Terrain,
    pub player: Pos,
    /// Oldest first.
    pub monsters: Vec<Monster>,
    pub cases: Vec<Case>,
}

impl Map {
    /// From rows divided by `/`, in the characters that line mode draws a board with. Each case holds `amount`.
    pub fn drawn(picture: &str, amount: u16) -> Self {
        let rows = picture.split('/').map(|row| row.replace(['@', '$', '^', '>', 'v', '<'], "."));
        let terrain = Terrain::try_from(rows.collect::<Vec<_>>()).expect("a picture in the source is a rectangle");
        let mut map = Self { terrain: terrain.clone(), player: START, monsters: Vec::new(), cases: Vec::new() };
        for (at, glyph) in terrain.0.positions().zip(picture.replace('/', "").chars()) {
            let id = map.monsters.len() as u8;
            let bend = "^>v<".find(glyph).map(|index| Direction::ALL[index]);
            map.monsters.extend(bend.map(|bend| Monster { id, at, bend, held: false }));
            map.cases.extend((glyph == '$').then_some(Case { at, amount }));
            map.player = if glyph == '@' { at } else { map.player };
        }
        map
    }

    pub fn monster(&self, at: Pos) -> Option<&Monster> {
        self.monsters.iter().find(|monster| monster.at == at)
    }

    pub fn case(&self, at: Pos) -> Option<Case> {
        self.cases.iter().copied().find(|case| case.at == at)
    }

    pub fn has_monster_beside(&self, at: Pos) -> bool {
        self.monsters.iter().any(|monster| monster.at.manhattan(at) == 1)
    }

    /// A lunge has been made, and a strike must follow.
    pub fn is_mid_sword(&self) -> bool {
        self.monsters.iter().any(|monster| monster.held)
    }

    /// What keeps the player off a cell.
    pub fn obstacle(&self, at: Pos) -> Option<&'static str> {
        match self.terrain.tile(at) {
            None => Some("the edge"),
            Some(Tile::Wall) => Some("a wall"),
            Some(Tile::Hole) => Some("a hole"),
            Some(Tile::Floor | Tile::Exit) => self.monster(at).map(|_| "a monster"),
        }
    }
}

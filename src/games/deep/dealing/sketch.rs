//! A room's picture while things are scattered over it.

use crate::games::deep::floor::Board;
use crate::games::underground::Tile;
use crate::rules::{Chance, Grid, Pos};

#[derive(Clone)]
pub struct Sketch(pub Grid<char>);

impl Sketch {
    pub fn bare(columns: i16, rows: i16) -> Self {
        Self(Grid::from_fn(columns, rows, |_| Tile::Floor.glyph()))
    }

    /// On a bare place that suits it. None if there is no such place.
    pub fn scatter(&mut self, glyph: char, suits: impl Fn(Pos) -> bool, chance: &mut Chance) -> Option<Pos> {
        let places: Vec<_> = self.0.positions().filter(|&at| self.0[at] == Tile::Floor.glyph() && suits(at)).collect();
        let at = chance.pick(&places)?;
        self.0[at] = glyph;
        Some(at)
    }

    pub fn scatter_obstacles(&mut self, walls: u8, holes: u8, chance: &mut Chance) -> Option<()> {
        for (tile, times) in [(Tile::Wall, walls), (Tile::Hole, holes)] {
            for _ in 0..times {
                self.scatter(tile.glyph(), |_| true, chance)?;
            }
        }
        Some(())
    }

    /// The same room with one thing somewhere else.
    pub fn altered(&self, chance: &mut Chance) -> Option<Self> {
        // Moving a wall or a hole seldom changes how the room is played.
        let moves_terrain = chance.below(3) == 0;
        let is_meant = |&at: &Pos| match Tile::of_glyph(self.0[at]) {
            Some(tile) => moves_terrain && tile != Tile::Floor,
            None => !moves_terrain,
        };
        let from = chance.pick(&self.0.positions().filter(is_meant).collect::<Vec<_>>())?;
        let mut altered = self.clone();
        altered.scatter(self.0[from], |_| true, chance)?;
        altered.0[from] = Tile::Floor.glyph();
        Some(altered)
    }

    pub fn picture(&self) -> String {
        self.0.rows().map(String::from_iter).collect::<Vec<_>>().join("/")
    }

    /// None if some of the floor is cut off.
    pub fn board(&self) -> Option<Board> {
        let board = Board::drawn(&self.picture()).ok()?;
        let terrain = board.terrain;
        let distances = terrain.distances(board.player);
        terrain.positions().all(|at| !terrain.is_floor(at) || distances.of(at).is_some()).then_some(board)
    }
}

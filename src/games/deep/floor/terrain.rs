//! The ground of a floor, kept as bits, because a search copies it thousands of times a move.

use crate::games::underground::Tile;
use crate::rules::{Direction, Pos};

pub const MOST_COLUMNS: i16 = 10;
pub const MOST_ROWS: i16 = 6;
const MOST_CELLS: usize = (MOST_COLUMNS * MOST_ROWS) as usize;

fn index_of(Pos(x, y): Pos) -> Option<usize> {
    ((0..MOST_COLUMNS).contains(&x) && (0..MOST_ROWS).contains(&y)).then(|| (y * MOST_COLUMNS + x) as usize)
}

/// A set of places, with a bit for each in reading order.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
struct Cells(u64);

impl Cells {
    /// One bit in each row.
    const FIRST_COLUMN: u64 = ((1 << MOST_CELLS) - 1) / ((1 << MOST_COLUMNS) - 1);
    const LAST_COLUMN: u64 = Self::FIRST_COLUMN << (MOST_COLUMNS - 1);

    fn of(at: Pos) -> Self {
        Self(index_of(at).map_or(0, |index| 1 << index))
    }

    fn contains(self, at: Pos) -> bool {
        self.0 & Self::of(at).0 != 0
    }

    fn neighbours(self) -> Self {
        let left = (self.0 & !Self::FIRST_COLUMN) >> 1;
        let right = (self.0 & !Self::LAST_COLUMN) << 1;
        Self(left | right | self.0 >> MOST_COLUMNS | self.0 << MOST_COLUMNS)
    }

    fn indexes(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}

/// How many steps each place is from one.
pub struct Distances([u8; MOST_CELLS]);

impl Distances {
    /// None where no walk leads.
    pub fn of(&self, at: Pos) -> Option<u8> {
        Some(self.0[index_of(at)?]).filter(|&steps| steps != u8::MAX)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Terrain {
    /// Its columns and its rows.
    pub size: (i16, i16),
    pub stairs: Option<Pos>,
    floor: Cells,
    holes: Cells,
}

impl Terrain {
    pub fn of_walls(size: (i16, i16)) -> Self {
        Self { size, stairs: None, floor: Cells::default(), holes: Cells::default() }
    }

    /// For a place that is still wall.
    pub fn dig(&mut self, at: Pos, tile: Tile) {
        match tile {
            Tile::Floor => self.floor.0 |= Cells::of(at).0,
            Tile::Hole => self.holes.0 |= Cells::of(at).0,
            Tile::Exit => self.stairs = Some(at),
            Tile::Wall => {}
        }
    }

    /// All beyond the edge is wall.
    pub fn tile(&self, at: Pos) -> Tile {
        match at {
            _ if self.floor.contains(at) => Tile::Floor,
            _ if self.holes.contains(at) => Tile::Hole,
            _ if self.stairs == Some(at) => Tile::Exit,
            _ => Tile::Wall,
        }
    }

    /// Where monsters may go, which is not the stairs.
    pub fn is_floor(&self, at: Pos) -> bool {
        self.floor.contains(at)
    }

    /// In reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let (columns, rows) = self.size;
        (0..rows).flat_map(move |y| (0..columns).map(move |x| Pos(x, y)))
    }

    /// As text, with a character for each place.
    pub fn rows(&self, glyph: impl Fn(Pos) -> char) -> impl Iterator<Item = String> {
        let (columns, rows) = self.size;
        (0..rows).map(move |y| (0..columns).map(|x| glyph(Pos(x, y))).collect())
    }

    /// The places in a line from one, up to a wall. An arrow flies over all of them.
    pub fn line(&self, from: Pos, way: Direction) -> impl Iterator<Item = Pos> {
        let onwards = std::iter::successors(Some(from.towards(way)), move |at| Some(at.towards(way)));
        onwards.take_while(|&at| self.tile(at) != Tile::Wall)
    }

    /// The part of that line which a ram would run over.
    pub fn lane(&self, from: Pos, way: Direction) -> impl Iterator<Item = Pos> {
        self.line(from, way).take_while(|&at| self.is_floor(at))
    }

    /// On foot, and as if there were no monsters.
    pub fn distances(&self, from: Pos) -> Distances {
        let mut distances = [u8::MAX; MOST_CELLS];
        let mut unreached = self.floor.0;
        let mut ring = Cells::of(from);
        let mut steps = 0;
        while ring.0 != 0 {
            ring.indexes().for_each(|index| distances[index] = steps);
            unreached &= !ring.0;
            ring = Cells(ring.neighbours().0 & unreached);
            steps += 1;
        }
        Distances(distances)
    }
}

//! Places on a board, counted from the top left.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// `[x, y]` in JSON.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pos(pub i16, pub i16);

impl Pos {
    pub fn towards(self, direction: Direction) -> Self {
        let Self(x, y) = self;
        match direction {
            Direction::Up => Self(x, y - 1),
            Direction::Right => Self(x + 1, y),
            Direction::Down => Self(x, y + 1),
            Direction::Left => Self(x - 1, y),
        }
    }

    pub fn manhattan(self, other: Self) -> u16 {
        self.0.abs_diff(other.0) + self.1.abs_diff(other.1)
    }

    /// The way to another place in the same row or column.
    pub fn way_to(self, other: Self) -> Option<Direction> {
        match (other.0 - self.0, other.1 - self.1) {
            (0, ..=-1) => Some(Direction::Up),
            (1.., 0) => Some(Direction::Right),
            (0, 1..) => Some(Direction::Down),
            (..=-1, 0) => Some(Direction::Left),
            _ => None,
        }
    }

    /// Where another place is from here, for someone who cannot see the board: `2 right 1 up`.
    pub fn bearing_of(self, other: Self) -> String {
        let legs = [(other.0 - self.0, "right", "left"), (other.1 - self.1, "down", "up")];
        let words = |(by, more, less): (i16, _, _)| format!("{} {}", by.abs(), if by > 0 { more } else { less });
        let legs: Vec<_> = legs.into_iter().filter(|leg| leg.0 != 0).map(words).collect();
        if legs.is_empty() { "here".into() } else { legs.join(" ") }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// Clockwise.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn clockwise_from(self) -> [Self; 4] {
        std::array::from_fn(|turn| Self::ALL[(self as usize + turn) % 4])
    }

    pub fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    pub fn arrow(self) -> &'static str {
        ["↑", "→", "↓", "←"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid<T> {
    width: i16,
    height: i16,
    cells: Box<[T]>,
}

impl<T> Grid<T> {
    pub fn from_fn(width: i16, height: i16, cell: impl FnMut(Pos) -> T) -> Self {
        Self { width, height, cells: positions(width, height).map(cell).collect() }
    }

    /// Another grid of this shape.
    pub fn filled<U: Clone>(&self, value: U) -> Grid<U> {
        Grid { width: self.width, height: self.height, cells: vec![value; self.cells.len()].into() }
    }

    /// Its width and its height.
    pub fn size(&self) -> (i16, i16) {
        (self.width, self.height)
    }

    pub fn get(&self, at: Pos) -> Option<&T> {
        self.offset(at).map(|offset| &self.cells[offset])
    }

    /// In reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        positions(self.width, self.height)
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.width.max(1) as usize)
    }

    fn offset(&self, Pos(x, y): Pos) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as usize)
    }
}

fn positions(width: i16, height: i16) -> impl Iterator<Item = Pos> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Pos(x, y)))
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, at: Pos) -> &T {
        self.get(at).expect("a place on the grid")
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, at: Pos) -> &mut T {
        let offset = self.offset(at).expect("a place on the grid");
        &mut self.cells[offset]
    }
}

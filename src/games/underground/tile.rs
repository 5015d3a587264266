//! What the ground can be.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Wall,
    Hole,
    Exit,
}

impl Tile {
    pub fn glyph(self) -> char {
        ['.', '#', 'O', 'E'][self as usize]
    }

    pub fn of_glyph(glyph: char) -> Option<Self> {
        [Self::Floor, Self::Wall, Self::Hole, Self::Exit].into_iter().find(|tile| tile.glyph() == glyph)
    }
}

//! Small pictures, written as text.

use ratatui::style::Color;

use super::palette;

/// Rows of pixels with white space between them. A dot is clear, `c` is the colour that it is drawn in, and the other
/// letters are in `ink_for`.
#[derive(Clone, Copy)]
pub struct Sprite {
    rows: &'static str,
    scale: i32,
    colour: Color,
    is_mirrored: bool,
}

fn ink_for(letter: u8) -> Option<Color> {
    Some(match letter {
        b'w' => palette::WHITE,
        b'p' => palette::PAPER,
        b'g' => palette::SILVER,
        b'G' => palette::STONE,
        b'd' => palette::SLATE,
        b'D' => palette::SHADOW,
        b'k' => palette::BLACK,
        b'y' => palette::TREASURE,
        b'o' => palette::AMBER,
        b'h' => palette::WOOD,
        b'H' => palette::BARK,
        b's' => palette::SKIN,
        b'b' => palette::STEEL,
        b'r' => palette::BLOOD,
        b'R' => palette::GORE,
        b'f' => palette::FOAM,
        b'm' => palette::MEADOW,
        b't' => palette::GRASS,
        b'T' => palette::LEAF,
        _ => return None,
    })
}

impl Sprite {
    pub const fn new(rows: &'static str) -> Self {
        Self { rows, scale: 1, colour: palette::WHITE, is_mirrored: false }
    }

    /// Of several drawings of one thing, smallest first, the one that best fills a box, magnified if that helps.
    pub fn fitting(drawings: &[Self], width: i32, height: i32) -> Self {
        let magnified = |drawing: &Self| drawing.scaled((width / drawing.width()).min(height / drawing.height()));
        // A magnified drawing is coarser, so it has to be a good deal larger to be worth it.
        let worth = |sprite: &Self| sprite.height() * 12 / (sprite.scale + 2);
        drawings.iter().map(magnified).filter(|sprite| sprite.scale > 0).max_by_key(worth).unwrap_or(drawings[0])
    }

    pub fn scaled(self, scale: i32) -> Self {
        Self { scale, ..self }
    }

    pub fn coloured(self, colour: Color) -> Self {
        Self { colour, ..self }
    }

    pub fn mirrored(self, is_mirrored: bool) -> Self {
        Self { is_mirrored, ..self }
    }

    pub fn scale(self) -> i32 {
        self.scale
    }

    pub fn width(self) -> i32 {
        self.rows.split_ascii_whitespace().next().map_or(0, str::len) as i32 * self.scale
    }

    pub fn height(self) -> i32 {
        self.rows.split_ascii_whitespace().count() as i32 * self.scale
    }

    /// Gives the top left corner and the colour of each pixel that is not clear.
    pub(super) fn each_pixel(self, mut visit: impl FnMut(i32, i32, Color)) {
        for (y, row) in self.rows.split_ascii_whitespace().enumerate() {
            for (x, letter) in row.bytes().enumerate() {
                let x = if self.is_mirrored { row.len() - 1 - x } else { x };
                if let Some(colour) = if letter == b'c' { Some(self.colour) } else { ink_for(letter) } {
                    visit(x as i32 * self.scale, y as i32 * self.scale, colour);
                }
            }
        }
    }
}

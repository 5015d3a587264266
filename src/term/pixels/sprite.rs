//! Small pictures, written as text.

use ratatui_core::style::Color;

use super::patch::Patch;
use crate::term::palette;

/// Rows of pixels with the same white space between them. A dot is clear, `c` is the colour that it is drawn in, and the other
/// letters are in `ink_for`.
#[derive(Clone, Copy)]
pub struct Sprite {
    rows: &'static [u8],
    /// In pixels, before it is magnified.
    width: u8,
    height: u8,
    /// From the start of one row to the next, in bytes.
    pitch: u8,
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
        let rows = rows.as_bytes();
        let mut width = 0;
        while width < rows.len() && !rows[width].is_ascii_whitespace() {
            width += 1;
        }
        let mut pitch = width;
        while pitch < rows.len() && rows[pitch].is_ascii_whitespace() {
            pitch += 1;
        }
        assert!((rows.len() - width).is_multiple_of(pitch), "a sprite's rows are all of one length");
        let height = ((rows.len() - width) / pitch + 1) as u8;
        Self {
            rows,
            width: width as u8,
            height,
            pitch: pitch as u8,
            scale: 1,
            colour: palette::WHITE,
            is_mirrored: false,
        }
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
        i32::from(self.width) * self.scale
    }

    pub fn height(self) -> i32 {
        i32::from(self.height) * self.scale
    }

    /// Gives each stretch of a row that is of one colour, and not clear.
    pub fn each_stripe(self, mut visit: impl FnMut(Patch, Color)) {
        for (y, row) in (0..).zip(self.rows.chunks(self.pitch.into())) {
            let mut x = 0;
            for letters in row[..self.width.into()].chunk_by(u8::eq) {
                let width = letters.len() as i32 * self.scale;
                let left = if self.is_mirrored { self.width() - x - width } else { x };
                if let Some(colour) = if letters[0] == b'c' { Some(self.colour) } else { ink_for(letters[0]) } {
                    visit(Patch::new(left, y * self.scale, width, self.scale), colour);
                }
                x += width;
            }
        }
    }
}

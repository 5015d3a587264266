//! The arcade's name in lights.

use crate::term::palette::{ORANGE, PINK, RED, STRONG, TEAL, VIOLET};
use crate::term::{Canvas, Color, Rect, width};

const SMALL: &[&str] = &["▄▀█ █▀█ █▀▀ ▄▀█ █▀▄ █▀▀", "█▀█ █▀▄ █▄▄ █▀█ █▄▀ ██▄"];
const LARGE: &[&str] = &[
    "▄█▀▀▀█▄ ██▀▀▀█▄ ▄█▀▀▀█▄ ▄█▀▀▀█▄ ██▀▀▀█▄ ██▀▀▀▀▀",
    "██▄▄▄██ ██▄▄▄█▀ ██      ██▄▄▄██ ██   ██ ██▄▄▄▄ ",
    "██   ██ ██  ▀█▄ ██   ▄▄ ██   ██ ██   ██ ██     ",
    "▀▀   ▀▀ ▀▀   ▀▀  ▀▀▀▀▀  ▀▀   ▀▀ ▀▀▀▀▀▀  ▀▀▀▀▀▀▀",
];
const ASCII: &[&str] = &[r" /\   |~)  /~~   /\   |~\  |=~", r"/--\  |~\  \__  /--\  |_/  |__"];

pub struct Logo(&'static [&'static str]);

impl Logo {
    pub fn new(canvas: &Canvas, large: bool) -> Self {
        Self(match (canvas.look.unicode, large) {
            (false, _) => ASCII,
            (true, false) => SMALL,
            (true, true) => LARGE,
        })
    }

    pub fn width(&self) -> u16 {
        width(self.0[0])
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        const LETTERS: [Color; 6] = [ORANGE, RED, PINK, PINK, VIOLET, TEAL];
        let letter_width = usize::from(self.width() + 1) / LETTERS.len();
        for (row, text) in (0..).zip(self.0) {
            let mut line = canvas.line(area, row);
            for (index, glyph) in text.chars().enumerate() {
                line.repeat(glyph, 1, STRONG.fg(LETTERS[(index / letter_width).min(LETTERS.len() - 1)]));
            }
        }
    }
}

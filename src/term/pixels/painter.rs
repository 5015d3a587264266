//! Painting in pixels, two to a cell, which makes them about square.
//!
//! Without colour nothing here shows but labels. In ASCII a shape is as coarse as a cell, and sprites are left out.

use std::hash::Hash;

use ratatui_core::layout::Rect;
use ratatui_core::style::{Color, Style};

use super::font::{self, LETTER_HEIGHT};
use super::patch::Patch;
use super::sprite::Sprite;
use super::still::{Still, Subject};
use crate::term::canvas::Canvas;
use crate::term::cell::Cell;
use crate::term::keys::Key;
use crate::term::palette::ink_of;
use crate::term::pen::width;
use crate::term::profile::Look;
use crate::term::sheet::Sheet;

/// A number below `bound` that looks random and is always the same, for scattering scenery.
pub fn scatter(index: i32, salt: i32, bound: i32) -> i32 {
    let mut bits = (index as u32).wrapping_mul(0x9E37_79B9) ^ (salt as u32).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    ((bits ^ bits >> 13) % bound.max(1) as u32) as i32
}

/// Paints within an area, counting pixels from its top left.
pub struct Painter<'a, 'sheet> {
    canvas: &'a mut Canvas<'sheet>,
    area: Rect,
    pub look: Look,
}

impl<'a, 'sheet> Painter<'a, 'sheet> {
    pub fn new(canvas: &'a mut Canvas<'sheet>, area: Rect) -> Self {
        Self { area: area.intersection(canvas.area()), look: canvas.look, canvas }
    }

    pub fn whole(&self) -> Patch {
        Patch::new(0, 0, self.area.width.into(), 2 * i32::from(self.area.height))
    }

    /// For what stays the same from frame to frame: `paint` is called only if nobody has the picture on show.
    /// It must depend on nothing but `inputs` and its painter, which is blank. It can show no player's text, and take no clicks.
    pub fn still(&mut self, inputs: impl Hash, paint: impl FnOnce(&mut Painter)) {
        let size = self.area.as_size();
        let subject = Subject::of((inputs, size, self.look));
        let still = Still::find(subject, self.canvas.last_stills).unwrap_or_else(|| {
            let mut sheet = Sheet::blank(size);
            let area = sheet.area;
            paint(&mut Painter::new(&mut Canvas::new(&mut sheet, self.look, &[]), area));
            Still::keep(subject, &sheet)
        });
        still.lay_on(self.canvas.sheet, self.area.as_position());
        self.canvas.stills.push(still);
    }

    pub fn fill(&mut self, patch: Patch, colour: Color) {
        let whole = self.whole();
        let left = patch.x.max(0);
        let length = patch.right().min(whole.width) - left;
        let rows = patch.y.max(0)..patch.bottom().min(whole.height);
        if length <= 0 || rows.is_empty() || !self.look.has_colour() {
            return;
        }
        let ink = ink_of(colour);
        let sheet = &mut *self.canvas.sheet;
        for row in rows.start / 2..(rows.end + 1) / 2 {
            let start = sheet.index_of(self.area.x + left as u16, self.area.y + row as u16);
            let cells = &mut sheet.cells[start..start + length as usize];
            match (rows.contains(&(2 * row)), rows.contains(&(2 * row + 1))) {
                (true, true) => cells.fill(Cell::of_pixels(ink, ink)),
                (true, false) => cells.iter_mut().for_each(|cell| *cell = cell.with_upper(ink)),
                (false, _) => cells.iter_mut().for_each(|cell| *cell = cell.with_lower(ink)),
            }
        }
    }

    /// Like `fill`, for what is too fine to show where there are no pixels.
    pub fn detail(&mut self, patch: Patch, colour: Color) {
        if self.look.has_pixels() {
            self.fill(patch, colour);
        }
    }

    /// Each corner is a quarter of an oval with these radii.
    fn fill_with_corners(&mut self, patch: Patch, (across, down): (f32, f32), colour: Color) {
        let curved_rows = (down.ceil() as i32).max(0);
        for row in 0..curved_rows {
            let rise = ((down - row as f32 - 0.5) / down).max(0.0);
            let indent = (across * (1.0 - (1.0 - rise * rise).sqrt())).round() as i32;
            for y in [patch.y + row, patch.bottom() - 1 - row] {
                self.fill(Patch::new(patch.x + indent, y, patch.width - 2 * indent, 1), colour);
            }
        }
        self.fill(Patch { y: patch.y + curved_rows, height: patch.height - 2 * curved_rows, ..patch }, colour);
    }

    pub fn rounded(&mut self, patch: Patch, radius: i32, colour: Color) {
        let radius = radius.min(patch.width / 2).min(patch.height / 2) as f32;
        self.fill_with_corners(patch, (radius, radius), colour);
    }

    pub fn oval(&mut self, patch: Patch, colour: Color) {
        self.fill_with_corners(patch, (patch.width as f32 / 2.0, patch.height as f32 / 2.0), colour);
    }

    /// With its top left corner at `x` and `y`.
    pub fn sprite(&mut self, x: i32, y: i32, sprite: Sprite) {
        sprite.each_stripe(|stripe, colour| self.detail(stripe.moved(x, y), colour));
    }

    /// In the middle of a patch. Returns where it went.
    pub fn sprite_in(&mut self, patch: Patch, sprite: Sprite) -> Patch {
        let place = patch.resized(sprite.width(), sprite.height());
        self.sprite(place.x, place.y, sprite);
        place
    }

    pub fn big(&mut self, mut x: i32, y: i32, words: &str, scale: i32, colour: Color) {
        for glyph in words.chars().filter_map(font::glyph) {
            let glyph = glyph.scaled(scale).coloured(colour);
            self.sprite(x, y, glyph);
            x += glyph.width() + scale;
        }
    }

    /// Big letters as large as fit a patch, in its middle. False if they cannot be shown there.
    pub fn big_in(&mut self, patch: Patch, words: &str, colour: Color) -> bool {
        let scale = font::big_scale(words, patch.width, patch.height).filter(|_| self.look.has_pixels());
        let Some((scale, width)) = scale.zip(font::big_width(words)) else { return false };
        let place = patch.resized(width * scale, LETTER_HEIGHT * scale);
        self.big(place.x, place.y, words, scale, colour);
        true
    }

    /// Ordinary text, on the row of cells that holds pixel row `y`. It is moved along to keep it in the picture.
    pub fn label(&mut self, x: i32, y: i32, text: &str, style: Style) {
        let x = x.min(i32::from(self.area.width) - i32::from(width(text))).max(0);
        if y >= 0 {
            self.canvas.line(self.area, y as u16 / 2).at(x as u16).put(text, style);
        }
    }

    /// A label in the middle of a patch's width.
    pub fn label_across(&mut self, patch: Patch, y: i32, text: &str, style: Style) {
        self.label(patch.x + (patch.width - i32::from(width(text))).div_euclid(2), y, text, style);
    }

    /// The cells whose upper halves a patch holds.
    fn cells(&self, patch: Patch) -> Rect {
        let [left, right] = [patch.x, patch.right()].map(|x| x.max(0) as u16);
        let [top, bottom] = [patch.y, patch.bottom()].map(|y| (y.max(0) as u16).div_ceil(2));
        let cells = Rect::new(self.area.x + left, self.area.y + top, right - left, bottom - top);
        cells.intersection(self.area)
    }

    /// Fills a patch's cells with a character.
    pub fn hatch(&mut self, patch: Patch, glyph: char, style: Style) {
        self.canvas.fill(self.cells(patch), glyph, style);
    }

    pub fn outline(&mut self, patch: Patch, style: Style) {
        self.canvas.outline(self.cells(patch), style);
    }

    pub fn clickable(&mut self, patch: Patch, key: Key) {
        if self.canvas.pointer.is_some() {
            self.canvas.clickable(self.cells(patch), key);
        }
    }
}

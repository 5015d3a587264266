//! Frames as pictures, for a link's preview: a PNG of one, or a GIF of many.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::{Result, anyhow};
use ratatui_core::layout::{Rect, Size};
use spleen_font::{FONT_8X16, FONT_12X24, PSF2Font};

use crate::term::canvas::Canvas;
use crate::term::cell::{Cell, RIGHT_HALF};
use crate::term::glyphs::ascii_for;
use crate::term::palette::{self, Ink, WHITE, ink_of};
use crate::term::profile::{Abilities, Look, Preferences};
use crate::term::sheet::Sheet;

/// What a terminal's own ground is here.
const GROUND: u32 = 0x12121c;
/// It is no ink. In a GIF it leaves a pixel as it was.
const UNCHANGED: Ink = 63;

#[derive(Clone, Copy)]
pub enum Lettering {
    Small,
    Large,
}

/// A window whose cells are painted into pixels.
pub struct Image {
    pixels: Size,
    cell: Size,
    font: PSF2Font<'static>,
    /// The cells of the last frame.
    shown: Vec<Option<Cell>>,
}

/// The part of an image that a frame has changed, with an ink for each pixel.
struct Change {
    area: Rect,
    inks: Vec<Ink>,
}

fn look() -> Look {
    Abilities::BROWSER.look(Preferences::default())
}

/// Red, green and blue for each ink.
fn colour_table() -> Vec<u8> {
    let colours = [GROUND].into_iter().chain(palette::colours(look().theme)).chain(std::iter::repeat(0));
    colours.take(usize::from(UNCHANGED) + 1).flat_map(|rgb| rgb.to_be_bytes().into_iter().skip(1)).collect()
}

impl Image {
    pub fn new(pixels: Size, lettering: Lettering) -> Result<Self> {
        let font = match lettering {
            Lettering::Small => FONT_8X16,
            Lettering::Large => FONT_12X24,
        };
        let font = PSF2Font::new(font).map_err(|cause| anyhow!(cause))?;
        Ok(Self { pixels, cell: Size::new(font.width as u16, font.height as u16), font, shown: Vec::new() })
    }

    pub fn into_png(mut self, draw: impl FnOnce(&mut Canvas)) -> Result<Vec<u8>> {
        let Change { mut inks, .. } = self.paint(draw);
        // Beneath the last row of cells.
        inks.resize(usize::from(self.pixels.width) * usize::from(self.pixels.height), 0);
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, self.pixels.width.into(), self.pixels.height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(colour_table());
        encoder.write_header()?.write_image_data(&inks)?;
        Ok(png)
    }

    /// `draw_next` draws each frame, and says how long it shows. It gives None when there are no more.
    pub fn into_gif(mut self, mut draw_next: impl FnMut(&mut Canvas) -> Option<Duration>) -> Result<Vec<u8>> {
        let mut encoder = gif::Encoder::new(Vec::new(), self.pixels.width, self.pixels.height, &colour_table())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        loop {
            let mut shown_for = None;
            let Change { area, inks } = self.paint(|canvas| shown_for = draw_next(canvas));
            let Some(shown_for) = shown_for else { return Ok(encoder.into_inner()?) };
            encoder.write_frame(&gif::Frame {
                delay: (shown_for.as_millis() / 10) as u16,
                left: area.x,
                top: area.y,
                width: area.width,
                height: area.height,
                transparent: Some(UNCHANGED),
                buffer: Cow::Owned(inks),
                ..gif::Frame::default()
            })?;
        }
    }

    fn paint(&mut self, draw: impl FnOnce(&mut Canvas)) -> Change {
        let Size { width, height } = self.cell;
        let mut sheet = Sheet::blank(Size::new(self.pixels.width / width, self.pixels.height / height));
        draw(&mut Canvas::new(&mut sheet, look(), &[]));
        self.shown.resize(sheet.cells.len(), None);
        let mut changed = Vec::new();
        for (index, at) in sheet.area.positions().enumerate() {
            let cell = sheet.seen(index, look());
            if self.shown[index].replace(cell) != Some(cell) {
                changed.push((Rect::new(at.x * width, at.y * height, width, height), cell));
            }
        }
        // A GIF has no empty frames.
        let area = changed.iter().map(|&(place, ..)| place).reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1));
        let mut change = Change { area, inks: vec![UNCHANGED; area.area() as usize] };
        for (place, cell) in changed {
            self.paint_cell(&mut change, place, cell);
        }
        change
    }

    fn paint_cell(&mut self, Change { area, inks }: &mut Change, place: Rect, cell: Cell) {
        let stand_in = if cell.glyph() == RIGHT_HALF { ' ' } else { '?' };
        let glyph = char::from_u32(cell.glyph().into()).unwrap_or(stand_in);
        let paint = cell.paint();
        let mut colours = [paint.ground(), if paint.ink() == 0 { ink_of(WHITE) } else { paint.ink() }];
        if paint.is_reversed() {
            colours.reverse();
        }
        for (at, is_inked) in place.positions().zip(self.shape_of(glyph)) {
            let index = usize::from(at.y - area.y) * usize::from(area.width) + usize::from(at.x - area.x);
            inks[index] = colours[usize::from(is_inked)];
        }
    }

    /// Which of a cell's pixels a glyph inks, row by row.
    fn shape_of(&mut self, glyph: char) -> Vec<bool> {
        let half = usize::from(self.cell.width * self.cell.height) / 2;
        let halves = match glyph {
            ' ' => [false, false],
            '▀' => [true, false],
            '▄' => [false, true],
            '█' => [true, true],
            _ => {
                let mut find = |glyph: char| self.font.glyph_for_utf8(glyph.encode_utf8(&mut [0; 4]).as_bytes());
                return find(glyph).or_else(|| find(ascii_for(glyph))).into_iter().flatten().flatten().collect();
            }
        };
        halves.map(|is_inked| vec![is_inked; half]).concat()
    }
}

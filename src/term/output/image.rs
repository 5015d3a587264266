//! Frames as pictures, for a link's preview: a PNG of one, or a GIF of many.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::Result;
use ratatui_core::layout::{Rect, Size};
use unifont::Glyph;

use crate::term::canvas::Canvas;
use crate::term::cell::Cell;
use crate::term::palette::{self, Ink, WHITE, ink_of};
use crate::term::profile::{Abilities, Look, Preferences};
use crate::term::sheet::Sheet;

/// What a terminal's own ground is here.
const GROUND: u32 = 0x12121c;
/// It is no ink. In a GIF it leaves a pixel as it was.
const UNCHANGED: Ink = 63;
const FONT_HEIGHT: usize = 16;

/// A window whose cells are painted into pixels.
pub struct Image {
    pixels: Size,
    cell: Size,
    /// The cells of the last frame.
    shown: Vec<Option<(Cell, char)>>,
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
    pub fn new(pixels: Size, cell_width: u16) -> Self {
        Self { pixels, cell: Size::new(cell_width, 2 * cell_width), shown: Vec::new() }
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
            let glyph = char::from_u32(cell.glyph().into()).or(sheet.first_char(index)).unwrap_or(' ');
            let is_new = self.shown[index].replace((cell, glyph)) != Some((cell, glyph));
            if is_new && !sheet.is_covered(index) {
                let columns = 1 + u16::from(sheet.is_covered(index + 1));
                changed.push((Rect::new(at.x * width, at.y * height, columns * width, height), cell, glyph));
            }
        }
        // A GIF has no empty frames.
        let area = changed.iter().map(|&(place, ..)| place).reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1));
        let mut change = Change { area, inks: vec![UNCHANGED; area.area() as usize] };
        for (place, cell, glyph) in changed {
            change.paint_cell(place, cell, glyph);
        }
        change
    }
}

impl Change {
    fn paint_cell(&mut self, place: Rect, cell: Cell, glyph: char) {
        let paint = cell.paint();
        let mut colours = [paint.ground(), if paint.ink() == 0 { ink_of(WHITE) } else { paint.ink() }];
        if paint.is_reversed() {
            colours.reverse();
        }
        let [ground, ink] = colours;
        let shape = unifont::get_glyph(glyph).or_else(|| unifont::get_glyph('?'));
        let [width, height] = [place.width, place.height].map(usize::from);
        let stride = usize::from(self.area.width);
        let corner = usize::from(place.y - self.area.y) * stride + usize::from(place.x - self.area.x);
        for y in 0..height {
            let row = &mut self.inks[corner + y * stride..][..width];
            let is_upper = 2 * y < height;
            row.fill(if glyph == '█' || glyph == (if is_upper { '▀' } else { '▄' }) { ink } else { ground });
            if let Some(shape) = shape.filter(|_| !matches!(glyph, ' ' | '█' | '▀' | '▄')) {
                (0..width).filter(|&x| is_inked(shape, [x, y], [width, height])).for_each(|x| row[x] = ink);
            }
        }
    }
}

/// A pixel is inked if any part of it is, so that strokes stay even when a glyph is enlarged by a half.
fn is_inked(shape: &Glyph, [x, y]: [usize; 2], [width, height]: [usize; 2]) -> bool {
    let covered =
        |place: usize, size: usize, of_font: usize| place * of_font / size..((place + 1) * of_font).div_ceil(size);
    covered(y, height, FONT_HEIGHT).any(|y| covered(x, width, shape.get_width()).any(|x| shape.get_pixel(x, y)))
}

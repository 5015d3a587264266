//! What a frame is drawn on, and how a client would see each of its cells.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

use ratatui_core::layout::{Position, Rect, Size};

use super::cell::{CLUSTER, Cell, Paint, RIGHT_HALF, SPACE};
use super::glyphs;
use super::palette::Codes;
use super::profile::{Depth, Look};
use crate::base::text::char_columns;

thread_local! {
    static SCRATCH: RefCell<Sheet> = RefCell::default();
}

#[derive(Default)]
pub struct Sheet {
    pub area: Rect,
    pub cells: Vec<Cell>,
    /// The symbols that do not fit in a cell, by their cells' indexes.
    pub clusters: BTreeMap<usize, Box<str>>,
}

impl Sheet {
    pub fn blank(size: Size) -> Self {
        let mut sheet = Self::default();
        sheet.clear(size);
        sheet
    }

    /// Lends the thread's own sheet, so that a frame allocates none.
    pub fn with_blank<T>(size: Size, work: impl FnOnce(&mut Self) -> T) -> T {
        SCRATCH.with_borrow_mut(|sheet| {
            sheet.clear(size);
            work(sheet)
        })
    }

    fn clear(&mut self, size: Size) {
        self.area = Rect::from((Position::ORIGIN, size));
        self.cells.clear();
        self.cells.resize(self.area.area() as usize, Cell::BLANK);
        self.clusters.clear();
    }

    pub fn index_of(&self, x: u16, y: u16) -> usize {
        usize::from(y) * usize::from(self.area.width) + usize::from(x)
    }

    /// The indexes of each row's cells.
    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let width = usize::from(self.area.width);
        (0..usize::from(self.area.height)).map(move |row| row * width..(row + 1) * width)
    }

    pub fn cluster(&self, index: usize) -> Option<&str> {
        if self.cells[index].glyph() == CLUSTER { self.clusters.get(&index).map(Box::as_ref) } else { None }
    }

    /// None where there are pixels.
    pub fn first_char(&self, index: usize) -> Option<char> {
        char::from_u32(self.cells[index].glyph().into()).or_else(|| self.cluster(index)?.chars().next())
    }

    /// As many columns wide as there are cells. Pixels are spaces.
    pub fn text(&self, cells: Range<usize>) -> String {
        let symbol = |index| self.cluster(index).map_or(self.first_char(index).unwrap_or(' ').into(), String::from);
        cells.filter(|&index| !self.is_covered(index)).map(symbol).collect()
    }

    /// Whether the cell before holds a wide glyph. The last of a row never does.
    pub fn is_covered(&self, index: usize) -> bool {
        index.checked_sub(1).is_some_and(|before| !self.cells[before].is_simple() && self.is_wide(before))
    }

    #[cold]
    fn is_wide(&self, index: usize) -> bool {
        self.first_char(index).is_some_and(|glyph| char_columns(glyph) == 2)
    }

    /// Half a wide glyph cannot be shown, so drawing over its right half blanks its left.
    pub fn split_wide_glyph(&mut self, index: usize) {
        if self.is_covered(index) {
            self.cells[index - 1] = Cell::new(SPACE, self.cells[index - 1].paint());
        }
    }

    /// A cell as it is to be sent. Cells that look alike come out alike.
    #[inline]
    pub fn seen(&self, index: usize, look: Look) -> Cell {
        if self.is_covered(index) {
            // In ASCII a wide glyph's stand-in is narrow, so the cell beside it has to be blanked.
            let glyph = if look.unicode { RIGHT_HALF } else { SPACE };
            return Cell::new(glyph, self.cells[index - 1].paint().in_look(look));
        }
        let cell = self.cells[index];
        let paint = cell.paint().in_look(look);
        match cell.glyph() {
            _ if cell.has_pixels() => half_blocks(cell.paint(), look),
            SPACE => Cell::new(SPACE, paint.of_space()),
            glyph if look.unicode => Cell::new(glyph, paint),
            _ => Cell::new(self.first_char(index).map_or(' ', glyphs::ascii_for) as u16, paint),
        }
    }
}

#[inline]
fn half_blocks(pixels: Paint, look: Look) -> Cell {
    let is_ink_only = |ink| look.depth == Depth::Console && look.unicode && Codes::for_look(look).is_ink_only(ink);
    let (glyph, paint) = match (pixels.ink(), pixels.ground()) {
        (upper, lower) if is_ink_only(upper) => (if upper == lower { '█' } else { '▀' }, pixels),
        (upper, lower) if upper == lower || !look.unicode => {
            (' ', Paint::new(0, if lower == 0 { upper } else { lower }))
        }
        (upper, 0) => ('▀', Paint::new(upper, 0)),
        // The lower half block, because a font that leaves a gap between rows leaves it at the top.
        (upper, lower) => ('▄', Paint::new(lower, upper)),
    };
    Cell::new(glyph as u16, paint)
}

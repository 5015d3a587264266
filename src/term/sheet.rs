//! What a frame is drawn on: a cell for each place, and over the cells a layer of pixels, two to each.
//!
//! There is one for each thread, so a client costs nothing here between its frames.

use std::cell::RefCell;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::palette::Ink;

/// The upper and the lower half of a cell.
pub type Halves = [Ink; 2];
pub const UNPAINTED: Halves = [0, 0];

thread_local! {
    static SCRATCH: RefCell<Sheet> = RefCell::default();
}

#[derive(Default)]
pub struct Sheet {
    pub cells: Buffer,
    /// In the order of the cells. Where either half is painted, the cell's text is hidden.
    pub pixels: Vec<Halves>,
}

impl Sheet {
    pub fn with_blank<T>(size: Size, work: impl FnOnce(&mut Self) -> T) -> T {
        SCRATCH.with_borrow_mut(|sheet| {
            sheet.cells.resize(Rect::from((Position::ORIGIN, size)));
            sheet.cells.reset();
            sheet.pixels.clear();
            sheet.pixels.resize(sheet.cells.content.len(), UNPAINTED);
            work(sheet)
        })
    }

    pub fn index_of(&self, x: u16, y: u16) -> usize {
        usize::from(y) * usize::from(self.cells.area.width) + usize::from(x)
    }
}

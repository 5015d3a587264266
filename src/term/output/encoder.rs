//! What a terminal's bytes and a browser's have in common.

use std::ops::Range;

use ratatui_core::layout::Size;

use crate::term::sheet::Sheet;

/// Writes one frame.
pub trait Encoder {
    /// Blanks the client's screen.
    fn clear(&mut self, size: Size);

    /// Sends the cells in a span of row `y` that look different from before. Both ranges are of the sheets' cells.
    fn write_row(&mut self, before_and_now: [&Sheet; 2], y: usize, row: Range<usize>, span: Range<usize>);
}

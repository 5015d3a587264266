//! Writing text along one row.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use unicode_segmentation::UnicodeSegmentation;

use super::cell::{CLUSTER, Cell, Coat, SPACE};
use super::glyphs::stands_alone;
use super::sheet::Sheet;
use crate::base::text::{char_columns, columns, is_invisible};

pub fn width(text: &str) -> u16 {
    // Looking up a width is slow, and only a player's own text needs it.
    let columns = if text.chars().all(stands_alone) { text.chars().count() } else { columns(text) };
    u16::try_from(columns).unwrap_or(u16::MAX)
}

/// A style with no background keeps the one beneath it, be that a cell's or a picture's.
pub struct Pen<'a> {
    sheet: &'a mut Sheet,
    left: u16,
    x: u16,
    y: u16,
    right: u16,
}

impl<'a> Pen<'a> {
    pub(super) fn new(sheet: &'a mut Sheet, area: Rect, row: u16) -> Self {
        let visible = area.intersection(sheet.area);
        let right = if row < visible.height { visible.right() } else { 0 };
        Self { sheet, left: area.x, x: area.x, y: area.y.saturating_add(row), right }
    }

    pub fn at(&mut self, column: u16) -> &mut Self {
        self.x = self.left.saturating_add(column);
        self
    }

    pub fn skip(&mut self, columns: u16) -> &mut Self {
        self.x = self.x.saturating_add(columns);
        self
    }

    /// On to a column, or past one space if that column is taken.
    pub fn tab(&mut self, column: u16) -> &mut Self {
        self.x = self.left.saturating_add(column).max(self.x.saturating_add(1));
        self
    }

    pub fn room(&self) -> u16 {
        self.right.saturating_sub(self.x)
    }

    pub fn put(&mut self, text: &str, style: Style) -> &mut Self {
        let coat = self.begin(style);
        // Finding clusters is slow, and only a player's own text has any.
        if text.chars().all(stands_alone) {
            self.narrow_cells(text.chars(), coat);
        } else {
            for cluster in text.graphemes(true).filter(|cluster| !cluster.contains(is_invisible)) {
                self.cluster(cluster, coat);
            }
        }
        self
    }

    /// Like `put`, but text that is cut short ends in dots.
    pub fn fit(&mut self, text: &str, style: Style) -> &mut Self {
        let is_cut = self.room() > 0 && width(text) > self.room();
        self.put(text, style);
        if is_cut {
            self.x = self.right - 1;
            self.put("…", style);
        }
        self
    }

    /// Against the right edge, if there is room for all of it. For what a narrow window can do without.
    pub fn end(&mut self, text: &str, style: Style) -> &mut Self {
        if width(text) < self.room() {
            self.x = self.right - width(text);
            self.put(text, style);
        }
        self
    }

    /// For a glyph that stands alone.
    pub fn repeat(&mut self, glyph: char, times: u16, style: Style) -> &mut Self {
        let coat = self.begin(style);
        self.narrow_cells(std::iter::repeat_n(glyph, times.into()), coat);
        self
    }

    fn begin(&mut self, style: Style) -> Coat {
        if self.room() > 0 {
            self.sheet.split_wide_glyph(self.sheet.index_of(self.x, self.y));
        }
        Coat::of(style)
    }

    /// For glyphs that stand alone.
    fn narrow_cells(&mut self, mut glyphs: impl Iterator<Item = char>, coat: Coat) {
        let room = usize::from(self.room());
        let start = if room > 0 { self.sheet.index_of(self.x, self.y) } else { 0 };
        for (cell, glyph) in self.sheet.cells[start..start + room].iter_mut().zip(&mut glyphs) {
            *cell = Cell::new(glyph as u16, coat.over(cell.undercoat()));
            self.x += 1;
        }
        self.skip(u16::try_from(glyphs.count()).unwrap_or(u16::MAX));
    }

    /// Terminals give a cell to each character that has width, and stack the others on the one before.
    fn cluster(&mut self, cluster: &str, coat: Coat) {
        let mut rest = cluster.trim_start_matches(|glyph: char| char_columns(glyph) == 0);
        while let Some(base) = rest.chars().next() {
            let next = rest.char_indices().skip(1).find(|(_, glyph)| char_columns(*glyph) > 0);
            let (symbol, after) = rest.split_at(next.map_or(rest.len(), |(index, _)| index));
            let columns = char_columns(base) as u16;
            let glyph = u16::try_from(base).ok().filter(|_| symbol.len() == base.len_utf8());
            if glyph.is_none() && columns <= self.room() {
                self.sheet.clusters.insert(self.sheet.index_of(self.x, self.y), symbol.into());
            }
            self.cell(glyph.unwrap_or(CLUSTER), columns, coat);
            rest = after;
        }
    }

    fn cell(&mut self, glyph: u16, columns: u16, coat: Coat) {
        let end = self.x.saturating_add(columns);
        if end <= self.right {
            let index = self.sheet.index_of(self.x, self.y);
            let paint = coat.over(self.sheet.cells[index].undercoat());
            self.sheet.cells[index] = Cell::new(glyph, paint);
            if columns == 2 {
                self.sheet.cells[index + 1] = Cell::new(SPACE, paint);
            }
        }
        self.x = end;
    }
}

//! Writing text along one row.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;

use super::palette::colour_of;
use super::sheet::{Sheet, UNPAINTED};
use crate::base::text::{char_columns, columns, is_invisible};

pub fn width(text: &str) -> u16 {
    u16::try_from(columns(text)).unwrap_or(u16::MAX)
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
        let visible = area.intersection(sheet.cells.area);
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
        split_wide_glyph(self.sheet, self.x, self.y);
        // Finding clusters is slow, and only a player's own text has any.
        if text.chars().all(stands_alone) {
            text.chars().for_each(|glyph| self.cell(glyph.encode_utf8(&mut [0; 4]), 1, style));
        } else {
            for cluster in text.graphemes(true).filter(|cluster| !cluster.contains(is_invisible)) {
                self.cluster(cluster, style);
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

    pub fn repeat(&mut self, glyph: char, times: u16, style: Style) -> &mut Self {
        let mut bytes = [0; 4];
        let symbol = glyph.encode_utf8(&mut bytes);
        (0..times).for_each(|_| self.cell(symbol, 1, style));
        self
    }

    /// Terminals give a cell to each character that has width, and stack the others on the one before.
    fn cluster(&mut self, cluster: &str, style: Style) {
        let mut rest = cluster.trim_start_matches(|glyph: char| char_columns(glyph) == 0);
        while let Some(base) = rest.chars().next() {
            let next = rest.char_indices().skip(1).find(|(_, glyph)| char_columns(*glyph) > 0);
            let (symbol, after) = rest.split_at(next.map_or(rest.len(), |(index, _)| index));
            self.cell(symbol, char_columns(base) as u16, style);
            rest = after;
        }
    }

    fn cell(&mut self, symbol: &str, columns: u16, style: Style) {
        let end = self.x.saturating_add(columns);
        if end <= self.right {
            let index = self.sheet.index_of(self.x, self.y);
            let cell = &mut self.sheet.cells.content[index];
            let [upper, lower] = std::mem::replace(&mut self.sheet.pixels[index], UNPAINTED);
            if let Some(ground) = [lower, upper].into_iter().find(|&ink| ink != 0) {
                cell.reset();
                cell.bg = colour_of(ground);
            }
            cell.set_symbol(symbol).set_style(style);
            if columns == 2 {
                self.sheet.cells.content[index + 1].set_char(' ');
            }
        }
        self.x = end;
    }
}

/// Half a wide glyph cannot be shown, so drawing over its right half blanks its left.
pub(super) fn split_wide_glyph(sheet: &mut Sheet, x: u16, y: u16) {
    if let Some(before) = x.checked_sub(1).and_then(|x| sheet.cells.cell_mut((x, y)))
        && before.symbol().len() > 1
        && columns(before.symbol()) > 1
    {
        before.set_char(' ');
    }
}

/// Printable ASCII, and the arrows, lines and blocks that screens are made of: one column each, never combining.
pub(super) fn stands_alone(glyph: char) -> bool {
    matches!(glyph, ' '..='~' | '·' | '←'..='↓' | '─'..='◥')
}

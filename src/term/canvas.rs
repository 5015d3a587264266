//! Drawing one frame. Everything is clipped, so no size of window can make a screen panic.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;

use super::keys::Key;
use super::palette::{FRAME, MUTED, PLAIN, STRONG};
use super::profile::Look;
use crate::base::text::{char_columns, columns, is_invisible};

const ANIMATION_FRAME: Duration = Duration::from_millis(40);

/// A key that works now, for the bottom line.
#[derive(Debug, Clone)]
pub struct Hint {
    keys: &'static str,
    action: &'static str,
}

impl Hint {
    pub const fn new(keys: &'static str, action: &'static str) -> Self {
        Self { keys, action }
    }

    /// What a click on the hint presses.
    fn key(&self) -> Option<Key> {
        match self.keys.as_bytes() {
            b"enter" => Some(Key::Enter),
            b"esc" => Some(Key::Esc),
            b"tab" => Some(Key::Tab),
            b"space" => Some(Key::Char(' ')),
            &[letter] => Some(Key::Char(letter.into())),
            _ => None,
        }
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub look: Look,
    /// Set when the frame is drawn only to learn what a click landed on.
    pointer: Option<Position>,
    pub(super) clicked: Option<Key>,
    pub(super) stale_in: Option<Duration>,
    /// Where the terminal's own cursor shows. An input method draws there.
    pub(super) cursor: Option<Position>,
    animating: bool,
}

pub fn width(text: &str) -> u16 {
    u16::try_from(columns(text)).unwrap_or(u16::MAX)
}

/// A box in the middle of `area`, shrunk to fit.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

impl<'a> Canvas<'a> {
    pub(super) fn new(buffer: &'a mut Buffer, look: Look, pointer: Option<Position>) -> Self {
        Self { buffer, look, pointer, clicked: None, stale_in: None, cursor: None, animating: false }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Asks for another frame: what this one shows will be out of date by then.
    pub fn redraw_in(&mut self, wait: Duration) {
        self.stale_in = Some(self.stale_in.map_or(wait, |sooner| sooner.min(wait)));
    }

    /// Says that something is in motion in this frame.
    pub fn animate(&mut self) {
        self.animating = true;
        self.redraw_in(ANIMATION_FRAME);
    }

    pub fn is_animating(&self) -> bool {
        self.animating
    }

    /// Makes a click in `area` press `key`.
    pub fn clickable(&mut self, area: Rect, key: Key) {
        if self.pointer.is_some_and(|pointer| area.contains(pointer)) {
            self.clicked = Some(key);
        }
    }

    /// What has been drawn so far is in the background, and takes no clicks.
    pub fn forget_clicks(&mut self) {
        self.clicked = None;
    }

    /// Starts writing at the left of a row of `area`.
    pub fn line(&mut self, area: Rect, row: u16) -> Pen<'_> {
        let visible = area.intersection(self.buffer.area);
        let right = if row < visible.height { visible.right() } else { 0 };
        Pen { buffer: self.buffer, left: area.x, x: area.x, y: area.y.saturating_add(row), right }
    }

    pub fn centre(&mut self, area: Rect, row: u16, text: &str, style: Style) {
        self.line(area, row).at(area.width.saturating_sub(width(text)) / 2).put(text, style);
    }

    pub fn right(&mut self, area: Rect, row: u16, text: &str, style: Style) {
        self.line(area, row).at(area.width.saturating_sub(width(text))).put(text, style);
    }

    /// Wraps text from `row` down, and returns the row after it.
    pub fn paragraph(&mut self, area: Rect, mut row: u16, text: &str, style: Style) -> u16 {
        for line in textwrap::wrap(text, usize::from(area.width.max(1))) {
            self.line(area, row).put(&line, style);
            row = row.saturating_add(1);
        }
        row
    }

    /// Covers whatever was drawn or clickable in `area`.
    pub fn fill(&mut self, area: Rect, glyph: char, style: Style) {
        let area = area.intersection(self.buffer.area);
        if self.pointer.is_some_and(|pointer| area.contains(pointer)) {
            self.clicked = None;
        }
        let mut blank = ratatui::buffer::Cell::EMPTY;
        if glyph != ' ' {
            blank.set_char(glyph);
        }
        blank.set_style(style);
        for row in area.rows().filter(|row| !row.is_empty()) {
            split_wide_glyph(self.buffer, row.x, row.y);
            let start = self.buffer.index_of(row.x, row.y);
            self.buffer.content[start..start + usize::from(row.width)].fill(blank.clone());
        }
    }

    /// A rounded outline.
    pub fn outline(&mut self, area: Rect, style: Style) {
        let span = area.width.saturating_sub(2);
        let last = area.height.saturating_sub(1);
        self.line(area, 0).put("╭", style).repeat('─', span, style).put("╮", style);
        for row in 1..last {
            self.line(area, row).put("│", style).at(span + 1).put("│", style);
        }
        self.line(area, last).put("╰", style).repeat('─', span, style).put("╯", style);
    }

    /// A titled box. Returns the padded space inside it.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        self.outline(area, PLAIN.fg(FRAME));
        if !title.is_empty() {
            let rail = Rect { width: area.width.saturating_sub(1), ..area };
            self.line(rail, 0)
                .at(1)
                .put(" ", PLAIN)
                .put(title, STRONG.fg(ratatui::style::Color::Reset))
                .put(" ", PLAIN);
        }
        area.inner(Margin::new(2, 1))
    }

    /// A panel over whatever is there already.
    pub fn dialog(&mut self, area: Rect, title: &str) -> Rect {
        self.fill(area, ' ', PLAIN);
        self.panel(area, title)
    }

    pub fn hints(&mut self, area: Rect, hints: &[Hint]) {
        let text: u16 = hints.iter().map(|hint| width(hint.keys) + 1 + width(hint.action)).sum();
        let gaps = hints.len().max(2) as u16 - 1;
        let gap = (area.width.saturating_sub(text) / gaps).clamp(1, 3);
        let mut column = 0;
        for hint in hints {
            let span = width(hint.keys) + 1 + width(hint.action);
            self.line(area, 0).at(column).put(hint.keys, STRONG).skip(1).put(hint.action, MUTED);
            if let Some(key) = hint.key() {
                self.clickable(Rect::new(area.x + column, area.y, span, 1), key);
            }
            column += span + gap;
        }
    }
}

/// Half a wide glyph cannot be shown, so drawing over its right half blanks its left.
fn split_wide_glyph(buffer: &mut Buffer, x: u16, y: u16) {
    if let Some(before) = x.checked_sub(1).and_then(|x| buffer.cell_mut((x, y)))
        && before.symbol().len() > 1
        && columns(before.symbol()) > 1
    {
        before.set_char(' ');
    }
}

/// Writes along one row. A style with no background keeps the one beneath it.
pub struct Pen<'a> {
    buffer: &'a mut Buffer,
    left: u16,
    x: u16,
    y: u16,
    right: u16,
}

impl Pen<'_> {
    pub fn at(&mut self, column: u16) -> &mut Self {
        self.x = self.left.saturating_add(column);
        self
    }

    pub fn skip(&mut self, columns: u16) -> &mut Self {
        self.x = self.x.saturating_add(columns);
        self
    }

    pub fn put(&mut self, text: &str, style: Style) -> &mut Self {
        split_wide_glyph(self.buffer, self.x, self.y);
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
            self.buffer[(self.x, self.y)].set_symbol(symbol).set_style(style);
            if columns == 2 {
                self.buffer[(self.x + 1, self.y)].set_char(' ');
            }
        }
        self.x = end;
    }
}

/// Printable ASCII, and the arrows, lines and blocks that screens are made of: one column each, never combining.
pub(super) fn stands_alone(glyph: char) -> bool {
    matches!(glyph, ' '..='~' | '·' | '←'..='↓' | '─'..='◥')
}

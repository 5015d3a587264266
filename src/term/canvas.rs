//! Drawing one frame. Everything is clipped, so no size of window can make a screen panic.

use std::sync::Arc;
use std::time::Duration;

use ratatui_core::layout::{Margin, Position, Rect};
use ratatui_core::style::Style;

use super::cell::{Cell, Coat};
use super::controls::Controls;
use super::keys::Key;
use super::palette::{FRAME, PLAIN, STRONG};
use super::pen::{Pen, width};
use super::pixels::still::Still;
use super::profile::Look;
use super::sheet::Sheet;
use super::wrap::wrap;

pub struct Canvas<'a> {
    pub(super) sheet: &'a mut Sheet,
    pub look: Look,
    /// Set when the frame is drawn only to learn what a click landed on.
    pub(super) pointer: Option<Position>,
    pub(super) clicked: Option<Key>,
    pub(super) stale_in: Option<Duration>,
    /// All that is in motion lies within this.
    pub(super) moving: Option<Rect>,
    /// What is drawn outside this is not sent.
    pub(super) needed: Rect,
    /// Those that the last frame showed, and those that this one does.
    pub(super) last_stills: &'a [Arc<Still>],
    pub(super) stills: Vec<Arc<Still>>,
    /// Where the terminal's own cursor shows. An input method draws there.
    pub(super) cursor: Option<Position>,
    /// Only a browser has any.
    pub controls: Controls,
}

/// A box in the middle of `area`, shrunk to fit.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

impl<'a> Canvas<'a> {
    pub(super) fn new(sheet: &'a mut Sheet, look: Look, last_stills: &'a [Arc<Still>]) -> Self {
        Self {
            needed: sheet.area,
            sheet,
            look,
            pointer: None,
            clicked: None,
            stale_in: None,
            moving: None,
            last_stills,
            stills: Vec::new(),
            cursor: None,
            controls: Controls::default(),
        }
    }

    pub fn area(&self) -> Rect {
        self.sheet.area
    }

    /// Asks for another frame: what this one shows will be out of date by then.
    pub fn redraw_in(&mut self, wait: Duration) {
        self.stale_in = Some(self.stale_in.map_or(wait, |sooner| sooner.min(wait)));
    }

    /// The whole seconds in what is left of a time that runs. It asks for a frame when they change.
    pub fn count_down(&mut self, left: Duration) -> u64 {
        let seconds = left.as_millis().div_ceil(1000) as u64;
        if seconds > 0 {
            self.redraw_in(left.saturating_sub(Duration::from_secs(seconds - 1)));
        }
        seconds
    }

    /// Says that something in `area` is in motion. The frames that follow, up to the one in which it rests, may leave
    /// the other rows as they are.
    pub fn animate(&mut self, area: Rect) {
        self.moving = Some(self.moving.map_or(area, |moving| moving.union(area)));
    }

    pub fn is_moving(&self) -> bool {
        self.moving.is_some()
    }

    /// False in a frame of a motion that is elsewhere. There is then no need to draw `area`, and no harm in it.
    pub fn needs(&self, area: Rect) -> bool {
        self.needed.intersects(area)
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
        Pen::new(self.sheet, area, row)
    }

    pub fn centre(&mut self, area: Rect, row: u16, text: &str, style: Style) {
        self.line(area, row).at(area.width.saturating_sub(width(text)) / 2).put(text, style);
    }

    pub fn right(&mut self, area: Rect, row: u16, text: &str, style: Style) {
        self.line(area, row).at(area.width.saturating_sub(width(text))).put(text, style);
    }

    /// Wraps text from `row` down, and returns the row after it.
    pub fn paragraph(&mut self, area: Rect, mut row: u16, text: &str, style: Style) -> u16 {
        for line in wrap(text, area.width) {
            self.line(area, row).put(&line, style);
            row = row.saturating_add(1);
        }
        row
    }

    /// Covers whatever was drawn or clickable in `area`.
    pub fn fill(&mut self, area: Rect, glyph: char, style: Style) {
        let area = area.intersection(self.area());
        if self.pointer.is_some_and(|pointer| area.contains(pointer)) {
            self.clicked = None;
        }
        let cell = Cell::new(glyph as u16, Coat::of(style).over(Cell::BLANK.paint()));
        for row in area.rows().filter(|row| !row.is_empty()) {
            let start = self.sheet.index_of(row.x, row.y);
            self.sheet.split_wide_glyph(start);
            self.sheet.cells[start..start + usize::from(row.width)].fill(cell);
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
                .put(title, STRONG.fg(ratatui_core::style::Color::Reset))
                .put(" ", PLAIN);
        }
        area.inner(Margin::new(2, 1))
    }

    /// A panel over whatever is there already.
    pub fn dialog(&mut self, area: Rect, title: &str) -> Rect {
        self.fill(area, ' ', PLAIN);
        self.panel(area, title)
    }
}

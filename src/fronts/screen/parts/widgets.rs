//! The pieces that pages are made of.

use std::ops::Range;

use super::areas::{self, Areas};
use super::scrolling::{self, Measured, Strides};
use crate::fronts::screen::context::Context;
use crate::fronts::shared::sentences;
use crate::model::{ChatLine, InviteCode};
use crate::term::palette::{self, ACCENT, MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key, Pen, Rect, Size, beside_qr_code, width};

const PHONE_WIDTH: u16 = 56;

pub const CHOOSE: Hint = Hint::new("↑↓", "choose");
pub const HELP: Hint = Hint::new("?", "help");
pub const BACK: Hint = Hint::new("esc", "back");

/// The place in a list.
pub struct Menu {
    pub selected: usize,
    page: Measured,
}

impl Default for Menu {
    fn default() -> Self {
        Self::at(0)
    }
}

pub enum Pressed {
    Moved,
    Chose(usize),
    Other,
}

impl Menu {
    pub fn at(selected: usize) -> Self {
        Self { selected, page: Measured::page() }
    }

    pub fn key(&mut self, key: &Key, length: usize) -> Pressed {
        let Some(last) = length.checked_sub(1) else { return Pressed::Other };
        let current = self.selected.min(last);
        let strides = Strides { arrow: 1, page: self.page.get() };
        self.selected = match key {
            Key::Up if current == 0 => last,
            Key::Down if current == last => 0,
            Key::Pick(index) if *index < length => *index,
            Key::Enter | Key::Char(' ') => current,
            _ => match scrolling::moved(current, key, strides, last) {
                Some(index) => index,
                None => return Pressed::Other,
            },
        };
        if key.acts() || matches!(key, Key::Pick(_)) { Pressed::Chose(self.selected) } else { Pressed::Moved }
    }

    /// The items in sight. It turns a page at a time, so that moving seldom redraws the list.
    pub fn visible(&self, length: usize, rows: u16) -> Range<usize> {
        let rows = usize::from(rows.max(1));
        self.page.set(rows);
        let first = self.selected.min(length.saturating_sub(1)) / rows * rows;
        first..length.min(first + rows)
    }

    /// Draws an item's marker and label, and leaves the pen after them.
    pub fn item<'a>(&self, canvas: &'a mut Canvas, area: Rect, row: u16, index: usize, label: &str) -> Pen<'a> {
        let (marker, style) = if index == self.selected { ("▸ ", ACCENT) } else { ("  ", PLAIN) };
        let line = Rect { y: area.y + row, height: u16::from(row < area.height), ..area };
        canvas.clickable(line, Key::Pick(index));
        let mut pen = canvas.line(line, 0);
        pen.put(marker, style).fit(label, style);
        pen
    }
}

/// `ann · 3 online`
pub fn who_is_here(context: &Context) -> String {
    let online = context.bulletin.online_label();
    match context.me.player().filter(|_| !areas::is_narrow(context.window)) {
        Some(player) => format!("{}{} · {online}", player.label(), if player.guest { " (guest)" } else { "" }),
        None => online,
    }
}

pub fn header(canvas: &mut Canvas, areas: Areas, title: &str, context: &Context) {
    canvas.line(areas.header, 0).put(title, ACCENT).end(&who_is_here(context), MUTED);
}

/// Shows an invite's link as a QR code, if that leaves room for its lines and so many rows. Returns what is left.
pub fn beside_invite(canvas: &mut Canvas, area: Rect, rows: u16, code: &InviteCode, context: &Context) -> Rect {
    let lines = sentences::invite_lines(context.address, code);
    let columns = lines.lines().map(width).max().unwrap_or(0).max(areas::SMALLEST.width);
    beside_qr_code(canvas, area, Size::new(columns + 2, rows), sentences::invite_url(context.address, code))
}

/// A game's hints. A phone has no arrows, and there the board itself is tapped.
pub fn board_hints(mut hints: Vec<Hint>, context: &Context) -> Vec<Hint> {
    if context.window.width < PHONE_WIDTH {
        hints.retain(|hint| hint.is_one_key() || !hint.keys.is_ascii());
        hints.iter_mut().filter(|hint| !hint.keys.is_ascii()).for_each(|hint| hint.keys = "tap");
    }
    hints
}

/// A line of chat as it is shown, with room at its start for the name.
pub fn wrap_chat(line: &ChatLine, columns: u16) -> Vec<String> {
    let indent = " ".repeat(usize::from(width(&line.from.label())) + 1);
    // textwrap counts no column for some signs that we give one, such as the one that makes a heart red.
    let uncounted = width(&line.text).saturating_sub(textwrap::core::display_width(&line.text) as u16);
    let columns = columns - uncounted.min(columns / 2);
    let options = textwrap::Options::new(columns.into()).initial_indent(&indent).subsequent_indent("  ");
    textwrap::wrap(&line.text, options).into_iter().map(String::from).collect()
}

/// The newest lines that fit, wrapped, at the foot of `area`.
pub fn chat<'a>(
    canvas: &mut Canvas,
    area: Rect,
    lines: impl DoubleEndedIterator<Item = &'a ChatLine>,
    context: &Context,
) {
    let mut bottom = area.height;
    for line in lines.rev() {
        let style = if context.me.id() == Some(line.from.id) { STRONG } else { STRONG.fg(palette::VIOLET) };
        for (index, text) in wrap_chat(line, area.width).iter().enumerate().rev() {
            let Some(row) = bottom.checked_sub(1) else { return };
            let name = if index == 0 { line.from.label() } else { String::new() };
            canvas.line(area, row).put(text, PLAIN).at(0).put(&name, style);
            bottom = row;
        }
    }
}

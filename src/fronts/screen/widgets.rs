//! The pieces that pages are made of.

use std::ops::Range;

use super::action::{Action, Frame, Question, Route};
use super::areas::{self, Areas, below};
use super::context::Context;
use super::scrolling::{self, Measured, Strides};
use crate::features::boards::Score;
use crate::model::ChatLine;
use crate::rules::{Discipline, Unit};
use crate::session::Entrance;
use crate::term::palette::{self, ACCENT, MUTED, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Hint, Key, Pen, Rect, width};

/// Clicks on a leaderboard's rows are numbered from here, clear of any menu's.
const SCORE_PICKS: usize = 1000;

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
        Some(player) => format!("{}{} · {online}", player.name, if player.guest { " (guest)" } else { "" }),
        None => online,
    }
}

pub fn header(canvas: &mut Canvas, areas: Areas, title: &str, context: &Context) {
    canvas.line(areas.header, 0).put(title, ACCENT).end(&who_is_here(context), MUTED);
}

/// A game's hints. A phone has no arrows, and there the board itself is tapped.
pub fn board_hints(mut hints: Vec<Hint>, context: &Context) -> Vec<Hint> {
    if context.window.width < PHONE_WIDTH {
        hints.retain(|hint| hint.is_one_key() || !hint.keys.is_ascii());
        hints.iter_mut().filter(|hint| !hint.keys.is_ascii()).for_each(|hint| hint.keys = "tap");
    }
    hints
}

pub fn help(text: &str) -> Option<Route> {
    Some(Question::new("Help", text).framed(Frame::Wide).route())
}

/// A variant's best five, beneath a heading.
pub fn top_five(canvas: &mut Canvas, area: Rect, discipline: Discipline, entries: &[Score], context: &Context) {
    let is_whole_game = discipline == context.catalog.featured() || discipline.about().variants.len() == 1;
    let title = if is_whole_game { discipline.about().title.into() } else { discipline.title() };
    canvas.line(area, 0).put(&format!("Top 5 · {title}"), PRIZE);
    let inside = below(area, 1);
    if let Some(reason) = discipline.variant.unranked_because {
        canvas.paragraph(inside, 0, reason, MUTED);
    } else {
        scores(canvas, inside, entries, discipline.variant.unit, context);
    }
}

/// The replay of the row that `key` is a click on.
pub fn clicked_score(key: &Key, entries: &[Score]) -> Option<Action> {
    let Key::Pick(pick) = *key else { return None };
    let entry = entries.get(pick.checked_sub(SCORE_PICKS)?)?;
    Some(Action::Enter(Entrance::Replay(entry.match_id.clone())))
}

/// A leaderboard's rows, with the visitor's own marked.
pub fn scores(canvas: &mut Canvas, area: Rect, entries: &[Score], unit: Unit, context: &Context) {
    if entries.is_empty() {
        canvas.line(area, 0).put("No scores yet.", MUTED);
        canvas.line(area, 1).put("The first place is free.", MUTED);
    }
    let rank_width = entries.last().map_or(0, |last| width(&last.rank.to_string())) + 1;
    for (row, entry) in (0..area.height).zip(entries) {
        let is_own = context.me.id() == Some(entry.player);
        canvas.clickable(Rect { y: area.y + row, height: 1, ..area }, Key::Pick(SCORE_PICKS + usize::from(row)));
        let mut line = canvas.line(area, row);
        line.put(&entry.rank.to_string(), if entry.rank == 1 { PRIZE } else { MUTED });
        line.at(rank_width).put(&entry.name, if is_own { ACCENT } else { PLAIN });
        let guest = if entry.guest && line.room() > 12 { " guest" } else { "" };
        line.put(guest, MUTED);
        let score = Some(unit.of(entry.score)).filter(|score| width(score) < line.room());
        let score = score.unwrap_or_else(|| entry.score.to_string());
        line.end(&score, if entry.rank == 1 { PRIZE } else { STRONG });
    }
}

/// A line of chat as it is shown, with room at its start for the name.
pub fn wrap_chat(line: &ChatLine, columns: u16) -> Vec<String> {
    let indent = " ".repeat(usize::from(width(&line.from.name)) + 1);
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
            let name = if index == 0 { &line.from.name } else { "" };
            canvas.line(area, row).put(text, PLAIN).at(0).put(name, style);
            bottom = row;
        }
    }
}

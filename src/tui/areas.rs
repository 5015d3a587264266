//! Dividing the window: the rows that every page shares, and two ways to split what is left.

use crate::term::Constraint::{Fill, Length};
use crate::term::{Layout, Margin, Rect, Size, centred};

/// Two rows fewer than is asked for, so that a status bar or two does no harm.
const SMALLEST: Size = Size::new(80, 22);
/// Menus and lists stop growing here.
const LARGEST_PAGE: Size = Size::new(112, 36);

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Page,
    /// It takes the whole window.
    Match,
    /// It is drawn over the page beneath.
    Overlay,
}

pub fn fits(window: Size) -> bool {
    window.width >= SMALLEST.width && window.height >= SMALLEST.height
}

#[derive(Clone, Copy)]
pub struct Areas {
    pub header: Rect,
    /// Empty on a short window, and so is `message`.
    pub subheader: Rect,
    /// At least 78 by 20.
    pub body: Rect,
    pub message: Rect,
    pub hints: Rect,
}

impl Areas {
    pub fn of(window: Rect, shape: Shape) -> Self {
        let whole =
            if shape == Shape::Match { window } else { centred(window, LARGEST_PAGE.width, LARGEST_PAGE.height) };
        let spare = whole.height.saturating_sub(SMALLEST.height);
        let heights = [Length(1), Length((spare > 1).into()), Fill(1), Length((spare > 0).into()), Length(1)];
        let [header, subheader, body, message, hints] = Layout::vertical(heights).areas(whole.inner(Margin::new(1, 0)));
        Self { header, subheader, body, message, hints }
    }

    /// So many rows just above the hints, over whatever else is there.
    pub fn above_hints(self, height: u16) -> Rect {
        last_rows(self.header.union(self.message), height)
    }
}

/// A box of this width at the left of `area`, and what is left beside it.
pub fn columns(area: Rect, left: u16) -> [Rect; 2] {
    Layout::horizontal([Length(left), Fill(1)]).spacing(1).areas(area)
}

/// A box of this height at the top of `area`, and what is left beneath it.
pub fn rows(area: Rect, top: u16) -> [Rect; 2] {
    Layout::vertical([Length(top), Fill(1)]).areas(area)
}

/// What is left of `area` beneath its first rows.
pub fn below(area: Rect, top: u16) -> Rect {
    rows(area, top)[1]
}

pub fn last_rows(area: Rect, height: u16) -> Rect {
    below(area, area.height.saturating_sub(height))
}

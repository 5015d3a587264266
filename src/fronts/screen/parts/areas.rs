//! Dividing the window into the rows that every page shares.

use crate::term::{Margin, Rect, Size, below, centred, columns, rows, rows_from_bottom};

pub const SMALLEST: Size = Size::new(40, 20);
/// Narrower than this, what would stand side by side is stacked, and less is shown at once.
const WIDE: u16 = 78;
const UPRIGHT_PHONE_ROWS: u16 = 27;
/// Menus and lists stop growing here.
const LARGEST_PAGE: Size = Size::new(112, 36);
/// A match is not made shorter than this to make room for chat.
const SHORTEST_MATCH: u16 = 19;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Page,
    /// It takes the whole window, for a picture.
    Painted,
    /// So does this.
    Match,
    /// It is drawn over the page beneath.
    Overlay,
}

pub fn fits(window: Size) -> bool {
    window.width >= SMALLEST.width && window.height >= SMALLEST.height
}

pub fn is_narrow(window: Size) -> bool {
    window.width < WIDE
}

/// From one item of a menu to the next. An upright phone has the rows to keep a finger off the wrong one.
pub fn item_spacing(window: Size) -> u16 {
    if is_narrow(window) && window.height >= UPRIGHT_PHONE_ROWS { 2 } else { 1 }
}

#[derive(Clone, Copy)]
pub struct Areas {
    pub header: Rect,
    /// At least 40 by 17.
    pub body: Rect,
    /// All beneath the body. Its last row has the hints, and if they need two they take the one before.
    pub footer: Rect,
    pub is_narrow: bool,
}

impl Areas {
    /// `has_chat` asks for more rows beneath a match, if it can spare them.
    pub fn of(window: Size, shape: Shape, has_chat: bool) -> Self {
        let is_narrow = is_narrow(window);
        let window = Rect::new(0, 0, window.width, window.height);
        let is_page = shape == Shape::Page;
        let whole = if is_page { centred(window, LARGEST_PAGE.width, LARGEST_PAGE.height) } else { window };
        let gap = u16::from(is_page && whole.height >= 24);
        let chat = if has_chat { whole.height.saturating_sub(SHORTEST_MATCH + 3).min(whole.height / 12) } else { 0 };
        let [header, rest] = rows(whole, 1);
        let [body, footer] = rows_from_bottom(below(rest, gap), 2 + chat);
        let inset = |area: Rect| area.inner(Margin::new((!is_narrow).into(), 0));
        Self { header: inset(header), body: if is_page { inset(body) } else { body }, footer: inset(footer), is_narrow }
    }

    /// Two boxes: side by side with the first so wide, or in a narrow window stacked with the first so high.
    pub fn pair(self, area: Rect, width: u16, height: u16) -> [Rect; 2] {
        if self.is_narrow { rows(area, height) } else { columns(area, width) }
    }
}

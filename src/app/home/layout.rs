//! Dividing the home page.

use crate::fronts::screen::{Areas, Shape, item_spacing, marquee};
use crate::term::{Rect, Size, below, centred, columns, rows, text_height};

const MENU_WIDTH: u16 = 48;
const TOP_FIVE_WIDTH: u16 = 27;
const TOP_FIVE_ROWS: u16 = 6;

pub struct HomeLayout {
    pub poster: Rect,
    pub welcome: Rect,
    pub menu: Rect,
    /// Empty in a narrow window, where it has whatever the feed leaves.
    pub top_five: Rect,
    pub feed: Rect,
}

impl HomeLayout {
    /// The words take what they need, and the picture the rest.
    pub fn of(window: Size, items: u16, welcome: &str, has_pixels: bool) -> Self {
        let areas = Areas::of(window, Shape::Painted, false);
        let whole = Rect::new(0, 0, window.width, window.height - 1 - u16::from(areas.is_narrow));
        let menu_rows = (items - 1) * item_spacing(window) + 1;
        let word_rows =
            if areas.is_narrow { 13 + menu_rows - items } else { 15 + (window.height.saturating_sub(24) / 8).min(3) };
        let most = if has_pixels { marquee::most_rows(whole) } else { 5 };
        let width = if areas.is_narrow { window.width } else { (window.width - 2).min(170) };
        let welcome_rows = if welcome.is_empty() { 0 } else { text_height(welcome, width).min(6) };
        let spare = (whole.height - word_rows).saturating_sub(welcome_rows);
        let [poster, words] = rows(whole, spare.min(most).max(marquee::LEAST_ROWS));
        let [welcome, words] = rows(words, welcome_rows);
        let welcome = centred(welcome, width, welcome.height);
        if areas.is_narrow {
            let [menu, feed] = rows(below(words, u16::from(words.height > 16)), menu_rows);
            return Self { poster, welcome, menu, top_five: Rect::default(), feed: below(feed, 1) };
        }
        let words = centred(below(words, 1), width, words.height - 1);
        let has_three_columns = words.width >= 135;
        let upper_rows = if has_three_columns { words.height } else { items.max(TOP_FIVE_ROWS) };
        let [upper, lower] = rows(words, upper_rows);
        let [menu, beside] = columns(upper, MENU_WIDTH);
        let gap = ((beside.width - TOP_FIVE_WIDTH) / 4).min(5);
        let top_five = Rect { x: beside.x + gap.max(1), width: TOP_FIVE_WIDTH + gap, ..beside };
        let third =
            Rect { x: top_five.right() + 6, width: words.right().saturating_sub(top_five.right() + 6), ..upper };
        Self { poster, welcome, menu, top_five, feed: if has_three_columns { third } else { below(lower, 1) } }
    }

    /// News leaves some of the feed for matches and chat, if it can.
    pub fn news(&self) -> Rect {
        rows(self.feed, self.feed.height.saturating_sub(2).max(4))[0]
    }
}

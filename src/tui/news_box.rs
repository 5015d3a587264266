//! The news that the lobby shows until it has been seen.

use crate::base::calendar::Time;
use crate::model::{DareStatus, Happening, News};
use crate::session::tidings;
use crate::term::palette::{ACCENT, GOOD, MUTED, PLAIN, PRIZE};
use crate::term::{Canvas, Key, Rect, Style};

/// What the smallest window has room for. A larger one shows no more, so that what was seen does not depend on size.
const COLUMNS: usize = 72;
const ROWS: usize = 5;

pub struct NewsBox {
    /// Newest first.
    items: Vec<News>,
    arrived: Time,
}

/// The mark beside an item.
pub fn mark(news: &News) -> (&'static str, Style) {
    match news.what {
        Happening::DareSettled { status: DareStatus::Won, .. } | Happening::DailyClosed { place: 1, .. } => {
            ("★", PRIZE)
        }
        Happening::Dared { .. } => ("»", GOOD),
        _ => ("·", MUTED),
    }
}

impl NewsBox {
    pub fn new(arrived: Time) -> Self {
        Self { items: Vec::new(), arrived }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Items that have been seen stay until `drop_seen`, so that none goes while it is being read.
    pub fn set_unread(&mut self, unread: Vec<News>) {
        self.items.retain(|item| item.read && unread.iter().all(|fresh| fresh.id != item.id));
        self.items.extend(unread);
        self.items.sort_by_key(|item| std::cmp::Reverse(item.id));
    }

    pub fn take_seen(&mut self) -> Vec<i64> {
        let shown = self.shown().len();
        let unmarked = self.items[..shown].iter_mut().filter(|item| !item.read);
        let mark = |item: &mut News| {
            item.read = true;
            item.id
        };
        unmarked.map(mark).collect()
    }

    pub fn drop_seen(&mut self) {
        self.items.retain(|item| !item.read);
    }

    fn shown(&self) -> &[News] {
        let mut rows = 0;
        let fits = |item: &&News| {
            rows += textwrap::wrap(&tidings::news(item), COLUMNS).len();
            rows <= ROWS
        };
        &self.items[..self.items.iter().take_while(fits).count()]
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let was_away = self.items.iter().any(|item| item.at <= self.arrived);
        let inside = canvas.panel(area, if was_away { "While you were away" } else { "News" });
        canvas.clickable(area, Key::Char('n'));
        let text = Rect { x: inside.x + 2, width: inside.width.saturating_sub(2), ..inside };
        let mut row = u16::from(usize::from(inside.height) > ROWS);
        for item in self.shown() {
            let (glyph, style) = mark(item);
            canvas.line(inside, row).put(glyph, style);
            row = canvas.paragraph(text, row, &tidings::news(item), PLAIN);
        }
        let more = self.items.len() - self.shown().len();
        let label = if more > 0 { format!(" {more} more ") } else { " all news ".into() };
        let column = area.width.saturating_sub(label.len() as u16 + 4);
        canvas.line(area, area.height.saturating_sub(1)).at(column).put(" n", ACCENT).put(&label, MUTED);
    }
}

//! The news that the lobby shows until it has been seen.

use super::commands;
use super::kinds::News;
use super::model::Mark;
use crate::base::calendar::Time;
use crate::fronts::screen::Action;
use crate::term::palette::{ACCENT, GOOD, MUTED, PLAIN, PRIZE};
use crate::term::{Canvas, Key, Rect, Style, wrap};

pub struct NewsBox {
    /// Newest first.
    items: Vec<News>,
    arrived: Time,
}

/// The mark beside an item.
pub fn mark(news: &News) -> (&'static str, Style) {
    match news.mark {
        Mark::Victory => ("★", PRIZE),
        Mark::Request => ("»", GOOD),
        Mark::Plain => ("·", MUTED),
    }
}

impl NewsBox {
    pub fn new(arrived: Time) -> Self {
        Self { items: Vec::new(), arrived }
    }

    /// Items that have been seen stay until `drop_seen`, so that none goes while it is being read.
    pub fn set_unread(&mut self, unread: Vec<News>) {
        self.items.retain(|item| item.read && unread.iter().all(|fresh| fresh.id != item.id));
        self.items.extend(unread);
        self.items.sort_by_key(|item| std::cmp::Reverse(item.id));
    }

    /// Marks what is shown in `area` as read.
    pub fn seen(&mut self, area: Rect) -> Action {
        let shown = self.shown(area).len();
        let unmarked = self.items[..shown].iter_mut().filter(|item| !item.read);
        let mark = |item: &mut News| {
            item.read = true;
            item.id
        };
        let ids: Vec<_> = unmarked.map(mark).collect();
        if ids.is_empty() {
            return Action::Stay;
        }
        Action::change(|session| commands::mark_read(session, ids), |()| Action::Stay)
    }

    pub fn drop_seen(&mut self) {
        self.items.retain(|item| !item.read);
    }

    /// As many as fit beneath a heading. The first is shown even if it has to be cut short.
    fn shown(&self, area: Rect) -> &[News] {
        let mut rows = 1;
        let fits = |item: &&News| {
            rows += wrap(&item.text, area.width - 2).len();
            rows <= area.height.into()
        };
        &self.items[..self.items.iter().take_while(fits).count().max(1).min(self.items.len())]
    }

    /// Returns the rows that it took.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> u16 {
        if self.items.is_empty() {
            return 0;
        }
        let was_away = self.items.iter().any(|item| item.at <= self.arrived);
        let more = self.items.len() - self.shown(area).len();
        let label = if more > 0 { format!(" {more} more") } else { " all news".into() };
        let title = if was_away { "While you were away" } else { "News" };
        canvas.line(area, 0).put(title, PRIZE).skip(3).put("n", ACCENT).put(&label, MUTED);
        let text = Rect { x: area.x + 2, width: area.width - 2, ..area };
        let mut row = 1;
        for item in self.shown(area) {
            let (glyph, style) = mark(item);
            canvas.line(area, row).put(glyph, style);
            row = canvas.paragraph(text, row, &item.text, PLAIN);
        }
        canvas.clickable(Rect { height: row.min(area.height), ..area }, Key::Char('n'));
        row
    }
}

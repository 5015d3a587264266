//! All of a player's news, newest first.

use crate::features::boards::Board;
use crate::features::news::{Happening, News};
use crate::fronts::screen::action::{Action, Route};
use crate::fronts::screen::areas::Areas;
use crate::fronts::screen::context::Context;
use crate::fronts::screen::news_box::mark;
use crate::fronts::screen::page::Page;
use crate::fronts::screen::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::session::{Query, Report, tidings};
use crate::term::palette::{MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key, Rect};

#[derive(Default)]
pub struct NewsPage {
    items: Vec<News>,
    menu: Menu,
}

impl Page for NewsPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "News", context);
        let inside = canvas.panel(areas.body, "");
        if self.items.is_empty() {
            canvas.paragraph(inside, 1, "No news yet. Leave a dare, or play a daily.", MUTED);
        }
        let text = Rect { x: inside.x + 4, width: inside.width - 4, ..inside };
        // A day, and the lines that the longest text needs.
        let item_rows: u16 = if areas.is_narrow { 5 } else { 3 };
        let visible = self.menu.visible(self.items.len(), inside.height / item_rows);
        for (row, index) in (0..).step_by(item_rows.into()).zip(visible) {
            let item = &self.items[index];
            let (glyph, style) = mark(item);
            let mut line = self.menu.item(canvas, inside, row, index, &item.at.day().to_string());
            line.at(14).put(if item.read { "" } else { "new" }, STRONG);
            canvas.line(inside, row + 1).at(2).put(glyph, style);
            canvas.paragraph(text, row + 1, &tidings::news(item), PLAIN);
        }
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        vec![CHOOSE, Hint::new("enter", "look"), HELP, BACK]
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        widgets::help(
            "Your last 50 items are kept: dares, your final place in each daily, and a lost place in a Top 5.",
        )
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        let Pressed::Chose(index) = self.menu.key(key, self.items.len()) else { return Action::Pass };
        let News { discipline, ref what, .. } = self.items[index];
        Action::Open(match *what {
            Happening::Dared { .. } | Happening::DareSettled { .. } => Route::Dares,
            Happening::DailyClosed { day, .. } => Route::Scores(Board { discipline, day: Some(day) }),
            Happening::PlaceLost { .. } => Route::Scores(Board::of(discipline)),
            Happening::TournamentEnded { .. } => Route::Tournaments,
        })
    }

    fn queries(&self, _context: &Context) -> Vec<Query> {
        vec![Query::News]
    }

    fn receive(&mut self, report: Report) {
        if let Report::News(items) = report {
            self.items = items;
        }
    }
}

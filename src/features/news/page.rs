//! All of a player's news, newest first.

use super::commands;
use super::kinds::{Kinds, News};
use super::news_box::mark;
use crate::fronts::screen::{
    Action, Areas, Asked, Asking, BACK, CHOOSE, Context, HELP, Menu, Page, Pressed, Route, dialog, widgets,
};
use crate::term::palette::{MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key, Rect};

pub struct NewsPage {
    kinds: &'static Kinds,
    items: Asked<Vec<News>>,
    /// What was unread when this page first showed it.
    new: Vec<i64>,
    menu: Menu,
}

impl NewsPage {
    pub fn route(kinds: &'static Kinds) -> Route {
        Route::to(move |_| Self { kinds, items: Asked::default(), new: Vec::new(), menu: Menu::default() })
    }
}

impl Page for NewsPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "News", context);
        let inside = canvas.panel(areas.body, "");
        if self.items.list().is_empty() {
            canvas.paragraph(inside, 1, "No news yet. Leave a dare, or play a daily.", MUTED);
        }
        let text = Rect { x: inside.x + 4, width: inside.width - 4, ..inside };
        // A day, and the lines that the longest text needs.
        let item_rows: u16 = if areas.is_narrow { 5 } else { 3 };
        let visible = self.menu.visible(self.items.list().len(), inside.height / item_rows);
        for (row, index) in (0..).step_by(item_rows.into()).zip(visible) {
            let item = &self.items.list()[index];
            let (glyph, style) = mark(item);
            let mut line = self.menu.item(canvas, inside, row, index, &item.at.day().to_string());
            line.at(14).put(if self.new.contains(&item.id) { "new" } else { "" }, STRONG);
            canvas.line(inside, row + 1).at(2).put(glyph, style);
            canvas.paragraph(text, row + 1, &item.text, PLAIN);
        }
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        vec![CHOOSE, Hint::new("enter", "look"), HELP, BACK]
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        dialog::help("Your last 50 items are kept: dares, your final place in each daily, and a lost place in a Top 5.")
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        let Pressed::Chose(index) = self.menu.key(key, self.items.list().len()) else { return Action::Pass };
        Action::Open(self.items.list()[index].page.clone())
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, _context: &Context) {
        asking.own(&mut self.items, (), |session| commands::read(session, self.kinds));
    }

    fn answered(&mut self) {
        self.new.extend(self.items.list().iter().filter(|item| !item.read).map(|item| item.id));
    }
}

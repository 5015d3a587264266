//! The SSH keys that are one player.

use crate::fronts::screen::action::{Action, Frame, Question, Route};
use crate::fronts::screen::areas::Areas;
use crate::fronts::screen::context::Context;
use crate::fronts::screen::page::Page;
use crate::fronts::screen::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::players::LinkedKey;
use crate::session::{Change, Query, Report, words};
use crate::term::palette::{GOOD, MUTED};
use crate::term::{Canvas, Hint, Key};

#[derive(Default)]
pub struct Keys {
    keys: Vec<LinkedKey>,
    menu: Menu,
}

impl Page for Keys {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Your keys", context);
        let inside = canvas.panel(areas.body, "");
        let item_rows = 1 + u16::from(areas.is_narrow);
        let visible = self.menu.visible(self.keys.len(), (inside.height - 1) / item_rows);
        for (row, index) in (1..).step_by(item_rows.into()).zip(visible) {
            let key = &self.keys[index];
            self.menu.item(canvas, inside, row, index, &key.fingerprint);
            let mut line = canvas.line(inside, row + item_rows - 1);
            let in_use = if context.me.key() == Some(&key.fingerprint) { "in use" } else { "" };
            line.at(if areas.is_narrow { 2 } else { 54 }).put(in_use, GOOD).end(&key.added.day().to_string(), MUTED);
        }
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        vec![CHOOSE, Hint::new("l", "link another key"), Hint::new("enter", "remove"), HELP, BACK]
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        widgets::help(
            "Link a key from another computer, and you are the same player there. It must have no matches of its \
             own.\n\
             Your last key cannot be removed, and your first only by itself.",
        )
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        match (self.menu.key(key, self.keys.len()), key) {
            (Pressed::Chose(index), _) => {
                let fingerprint = &self.keys[index].fingerprint;
                let remove = Action::Do(Change::Unlink(fingerprint.clone()));
                Question::new("Remove this key?", fingerprint)
                    .choice("Keep it", Action::Back)
                    .choice("Remove it", remove)
                    .ask()
            }
            (_, Key::Char('l')) => Action::Do(Change::IssueLink),
            _ => Action::Pass,
        }
    }

    fn queries(&self, _context: &Context) -> Vec<Query> {
        vec![Query::Keys]
    }

    fn receive(&mut self, report: Report) {
        let Report::Keys(keys) = report else { return };
        self.menu.selected = self.menu.selected.min(keys.len().saturating_sub(1));
        self.keys = keys;
    }

    fn done(&mut self, report: Report, context: &Context) -> Action {
        let Report::Link(code) = report else { return Action::Stay };
        Question::new("Link a key", words::link_instructions(context.address, &code))
            .framed(Frame::Wide)
            .with_text_to_copy()
            .ask()
    }
}

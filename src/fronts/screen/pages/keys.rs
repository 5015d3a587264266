//! The SSH keys and the browsers that are one player.

use crate::config::PublicAddress;
use crate::fronts::screen::asking::{Asked, Asking};
use crate::fronts::screen::context::Context;
use crate::fronts::screen::page::{Action, Page, Route};
use crate::fronts::screen::parts::areas::Areas;
use crate::fronts::screen::parts::dialog::{self, Frame, Question};
use crate::fronts::screen::parts::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::fronts::shared::sentences;
use crate::model::LinkCode;
use crate::players::LinkedKey;
use crate::session::{changes, questions};
use crate::term::palette::{GOOD, MUTED};
use crate::term::{Canvas, Hint, Key};

#[derive(Default)]
pub struct Keys {
    keys: Asked<Vec<LinkedKey>>,
    menu: Menu,
}

fn explain_link(code: &LinkCode, address: &PublicAddress) -> Action {
    Question::new("Link a key", sentences::link_instructions(address, code))
        .framed(Frame::Wide)
        .with_text_to_copy(code.to_string())
        .ask()
}

impl Page for Keys {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Your keys", context);
        let inside = canvas.panel(areas.body, "");
        let item_rows = 1 + u16::from(areas.is_narrow);
        let visible = self.menu.visible(self.keys.list().len(), (inside.height - 1) / item_rows);
        for (row, index) in (1..).step_by(item_rows.into()).zip(visible) {
            let key = &self.keys.list()[index];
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
        dialog::help(
            "Link another computer's key, or a browser, and you are the same player there. It must have no matches of its \
             own.\n\
             Your last key cannot be removed, and your first only by itself.",
        )
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        match (self.menu.key(key, self.keys.list().len()), key) {
            (Pressed::Chose(index), _) => {
                let fingerprint = &self.keys.list()[index].fingerprint;
                let key = fingerprint.clone();
                let remove = Action::change(|session| changes::unlink(session, key), |()| Action::Back);
                Question::new("Remove this key?", fingerprint)
                    .choice("Keep it", Action::Back)
                    .choice("Remove it", remove)
                    .ask()
            }
            (_, Key::Char('l')) => {
                let address = context.address.clone();
                Action::change(changes::issue_link, move |code| explain_link(&code, &address))
            }
            _ => Action::Pass,
        }
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, _context: &Context) {
        asking.own(&mut self.keys, (), questions::keys);
    }

    fn answered(&mut self) {
        self.menu.selected = self.menu.selected.min(self.keys.list().len().saturating_sub(1));
    }
}

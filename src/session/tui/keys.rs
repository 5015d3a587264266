//! The SSH keys that are one player.

use async_trait::async_trait;

use super::dialog::{Deed, Dialog};
use super::page::{Frame, Nav, Outcome, Page};
use super::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::refusal::Refusal;
use crate::session::visitor::Visitor;
use crate::session::words;
use crate::store::LinkedKey;
use crate::term::palette::{GOOD, MUTED};
use crate::term::{Canvas, Hint, Key};

#[derive(Default)]
pub struct Keys {
    keys: Vec<LinkedKey>,
    menu: Menu,
}

#[async_trait]
impl Page for Keys {
    fn draw(&self, visitor: &Visitor, canvas: &mut Canvas, frame: Frame) {
        widgets::header(canvas, frame, "Your keys", visitor);
        let inside = canvas.panel(frame.body, "");
        for (index, key) in self.keys.iter().enumerate() {
            let line = self.menu.item(canvas, inside, index as u16 + 1, index, &key.fingerprint);
            canvas
                .line(line, 0)
                .at(54)
                .put(if visitor.key().as_ref() == Ok(&key.fingerprint) { "in use" } else { "" }, GOOD);
            canvas.right(line, 0, &key.added.day().to_string(), MUTED);
        }
    }

    fn hints(&self, _visitor: &Visitor) -> Vec<Hint> {
        vec![CHOOSE, Hint::new("l", "link another key"), Hint::new("enter", "remove"), HELP, BACK]
    }

    fn help(&self, _visitor: &Visitor) -> Option<String> {
        Some(
            "Link a key from another computer, and you are the same player there. It must have no matches of its own.\n\
             Your last key cannot be removed, and your first only by itself."
                .into(),
        )
    }

    async fn key(&mut self, key: &Key, visitor: &mut Visitor) -> Outcome {
        Ok(match (self.menu.key(key, self.keys.len()), key) {
            (Pressed::Chose(index), _) => {
                let fingerprint = &self.keys[index].fingerprint;
                let dialog = Dialog::new("Remove this key?", fingerprint).choice("Keep it", Deed::Back);
                Nav::open(dialog.choice("Remove it", Deed::Unlink(fingerprint.clone())))
            }
            (_, Key::Char('l')) => {
                let code = visitor.issue_link().await?;
                Nav::open(Dialog::new("Link a key", words::link_instructions(&visitor.arcade.address, &code)).wide())
            }
            _ => Nav::Pass,
        })
    }

    async fn refresh(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        self.keys = visitor.keys().await?;
        self.menu.selected = self.menu.selected.min(self.keys.len().saturating_sub(1));
        Ok(())
    }
}

//! The line on which chat is typed. It belongs to no page, so a draft outlasts a change of screen.

use super::action::Action;
use super::areas::{Areas, columns};
use super::context::Context;
use crate::base::refusal::{Code, Refusal};
use crate::session::{Change, Hearer, MAX_CHAT_CHARS};
use crate::term::palette::{ACCENT, PLAIN};
use crate::term::{Canvas, Field, Hint, Key};

pub struct ChatBox {
    field: Field,
    /// Whom the draft is meant for.
    hearer: Hearer,
}

impl ChatBox {
    pub const HINTS: [Hint; 2] = [Hint::new("enter", "send"), Hint::new("esc", "cancel")];

    pub fn new(context: &Context) -> Self {
        Self { field: Field::new(MAX_CHAT_CHARS), hearer: context.hearer }
    }

    /// None if the key closes the box.
    pub fn key(&mut self, key: &Key, context: &Context) -> Option<Action> {
        match key {
            Key::Esc => None,
            Key::Enter if self.field.text().trim().is_empty() => None,
            Key::Enter if self.hearer == context.hearer => Some(Action::Do(Change::Say(self.field.text().into()))),
            Key::Enter => {
                let message = "Not sent: whoever this was for is no longer here to read it. Esc closes it.";
                Some(Action::Refuse(Refusal::new(Code::OpponentLeft, message)))
            }
            _ => {
                self.field.edit(key);
                Some(Action::Stay)
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, areas: Areas) {
        let line = areas.above_hints(1);
        let [label, field] = columns(line, 3);
        canvas.fill(line, ' ', PLAIN);
        canvas.line(label, 0).put("say", ACCENT);
        self.field.draw(canvas, field);
    }
}

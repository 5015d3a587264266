//! The line on which chat is typed, beneath what has been said.
//! It belongs to no page, so a draft outlasts a change of screen.

use super::areas::{Areas, Shape};
use super::footer::Footer;
use super::scrolling::{self, Strides};
use super::widgets;
use crate::base::refusal::{Code, Refusal};
use crate::fronts::screen::context::Context;
use crate::fronts::screen::page::Action;
use crate::model::ChatLine;
use crate::session::{Hearer, MAX_CHAT_CHARS};
use crate::term::palette::{ACCENT, FRAME, MUTED, PLAIN};
use crate::term::{Canvas, Field, Hint, Key, columns};

pub struct ChatBox {
    field: Field,
    /// Whom the draft is meant for.
    hearer: Hearer,
    /// How many of the newest lines have been scrolled out of sight.
    scrolled: usize,
}

fn history_rows(context: &Context) -> u16 {
    context.window.height / 3
}

/// How far a history can be scrolled before its oldest line is in sight.
pub fn most_scrolled(history: &[&ChatLine], context: &Context) -> usize {
    let columns = Areas::of(context.window, Shape::Page, false).footer.width;
    let mut rows = 0;
    let fits = |line: &&&ChatLine| {
        rows += widgets::wrap_chat(line, columns).len();
        rows <= history_rows(context).into()
    };
    history.len().saturating_sub(history.iter().take_while(fits).count().max(1))
}

impl ChatBox {
    pub const HINTS: [Hint; 3] = [Hint::new("enter", "send"), Hint::new("↑↓", "scroll"), Hint::new("esc", "cancel")];

    pub fn new(context: &Context) -> Self {
        Self { field: Field::new(MAX_CHAT_CHARS), hearer: context.hearer, scrolled: 0 }
    }

    /// None if the key closes the box. `most_scrolled` is that of its history.
    pub fn key(&mut self, key: &Key, most_scrolled: usize, context: &Context) -> Option<Action> {
        match key {
            Key::Esc => None,
            Key::Enter if self.field.text().trim().is_empty() => None,
            Key::Enter if self.hearer == context.hearer => Some(Action::Say(self.field.text().into())),
            Key::Enter => {
                let message = "Not sent: whoever this was for is no longer here to read it. Esc closes it.";
                Some(Action::Refuse(Refusal::new(Code::OpponentLeft, message)))
            }
            Key::Home | Key::End if !self.field.text().is_empty() => {
                self.field.edit(key);
                Some(Action::Stay)
            }
            _ => {
                // Chat is scrolled from its end.
                let from_oldest = most_scrolled.saturating_sub(self.scrolled);
                let strides = Strides { arrow: 1, page: history_rows(context).into() };
                match scrolling::moved(from_oldest, key, strides, most_scrolled) {
                    Some(from_oldest) => self.scrolled = most_scrolled - from_oldest,
                    None => self.field.edit(key),
                }
                Some(Action::Stay)
            }
        }
    }

    /// All but the newest lines, if those have been scrolled away.
    pub fn in_sight<'a, 'line>(&self, history: &'a [&'line ChatLine]) -> &'a [&'line ChatLine] {
        &history[..history.len().saturating_sub(self.scrolled)]
    }

    /// `history` is oldest first, and shows above the field.
    pub fn draw(&self, canvas: &mut Canvas, footer: &mut Footer, history: &[&ChatLine], context: &Context) {
        let [label, field] = columns(footer.take(canvas, 1), 3);
        canvas.line(label, 0).put("say", ACCENT);
        self.field.draw(canvas, field);
        let shown = self.in_sight(history);
        let rows: usize = history.iter().map(|line| widgets::wrap_chat(line, footer.width()).len()).sum();
        if rows == 0 {
            return;
        }
        let area = footer.take(canvas, (rows as u16).min(history_rows(context)));
        widgets::chat(canvas, area, shown.iter().copied(), context);
        let rule = footer.take(canvas, 1);
        canvas.line(rule, 0).repeat('─', rule.width, PLAIN.fg(FRAME));
        if self.scrolled > 0 {
            canvas.right(rule, 0, &format!(" {} newer ", self.scrolled), MUTED);
        }
    }
}

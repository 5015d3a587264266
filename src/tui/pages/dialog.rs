//! A question, or an explanation, over the page beneath.

use crate::session::Report;
use crate::term::palette::PLAIN;
use crate::term::{Canvas, Hint, Key, centred};
use crate::tui::action::{Action, Question};
use crate::tui::areas::{Areas, Shape};
use crate::tui::context::Context;
use crate::tui::page::Page;
use crate::tui::widgets::{BACK, CHOOSE, Menu, Pressed};

const WIDTH: u16 = 58;
const WIDE_WIDTH: u16 = 78;

pub struct Dialog {
    question: Question,
    menu: Menu,
}

impl Dialog {
    pub fn new(question: Question) -> Self {
        Self { question, menu: Menu::default() }
    }
}

impl Page for Dialog {
    fn draw(&self, _context: &Context, canvas: &mut Canvas, areas: Areas) {
        let width = if self.question.is_wide { WIDE_WIDTH } else { WIDTH };
        let wrap = |text: &str| textwrap::wrap(text, usize::from(width - 4)).len() as u16;
        let choices = if self.question.choices.is_empty() { 0 } else { self.question.choices.len() as u16 + 1 };
        // Paragraphs stand apart, and the box has padding, where there is room.
        let spaced = self.question.text.replace('\n', "\n\n");
        let text = if choices == 0 && wrap(&spaced) + 2 <= areas.body.height { &spaced } else { &self.question.text };
        let padding = u16::from(wrap(text) + choices + 4 <= areas.body.height);
        let inside =
            canvas.dialog(centred(areas.body, width, wrap(text) + choices + 2 + 2 * padding), &self.question.title);
        let first_choice = canvas.paragraph(inside, padding, text, PLAIN) + 1;
        for (index, (label, _)) in self.question.choices.iter().enumerate() {
            self.menu.item(canvas, inside, first_choice + index as u16, index, label);
        }
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        let escape = if matches!(self.question.escape, Action::Quit) { Hint::new("esc", "quit") } else { BACK };
        if self.question.choices.is_empty() { vec![escape] } else { vec![CHOOSE, Hint::new("enter", "select"), escape] }
    }

    fn help(&self, _context: &Context) -> Option<String> {
        None
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        let Question { choices, escape, .. } = &self.question;
        let closes = *key == Key::Esc || key.acts() || choices.is_empty() && *key == Key::Char('?');
        match self.menu.key(key, choices.len()) {
            Pressed::Chose(index) => choices[index].1.clone(),
            Pressed::Other if closes => escape.clone(),
            _ => Action::Stay,
        }
    }

    fn done(&mut self, _report: Report, _context: &Context) -> Action {
        Action::Back
    }

    fn shape(&self) -> Shape {
        Shape::Overlay
    }

    fn has_text_to_copy(&self, _context: &Context) -> bool {
        self.question.choices.is_empty()
    }
}

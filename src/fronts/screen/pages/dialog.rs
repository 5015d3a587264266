//! A question, or an explanation, over the page beneath.

use crate::fronts::screen::action::{Action, Frame, Question};
use crate::fronts::screen::areas::{Areas, Shape, below};
use crate::fronts::screen::context::Context;
use crate::fronts::screen::page::Page;
use crate::fronts::screen::scrolling::Scroll;
use crate::fronts::screen::widgets::{BACK, CHOOSE, Menu, Pressed};
use crate::session::Report;
use crate::term::palette::{ACCENT, PLAIN};
use crate::term::{Canvas, Hint, Key, Margin, Size, centred};

const WIDTH: u16 = 58;
const WIDE_WIDTH: u16 = 78;

pub struct Dialog {
    question: Question,
    menu: Menu,
    scroll: Scroll,
}

/// A question, broken into rows for one window.
struct Typeset {
    /// Each with the choice that it is part of, if any.
    rows: Vec<(Option<usize>, String)>,
    width: u16,
    /// How many rows show at once.
    height: usize,
}

impl Dialog {
    pub fn new(question: Question) -> Self {
        Self { question, menu: Menu::default(), scroll: Scroll::default() }
    }

    fn typeset(&self, window: Size) -> Typeset {
        let Question { text, choices, frame, .. } = &self.question;
        let body = Areas::of(window, Shape::Painted, false).body;
        let width = body.width.min(if *frame == Frame::Narrow { WIDTH } else { WIDE_WIDTH });
        let columns = usize::from(if *frame == Frame::None { width } else { width - 4 });
        let room = usize::from(body.height) - 2;
        // A hyphen in a command or a code is no place to break.
        let wrap = |text: &str, columns| {
            let options = textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
            textwrap::wrap(text, options).into_iter().map(String::from).collect::<Vec<_>>()
        };
        let mut lines = wrap(text, columns);
        // Paragraphs stand apart, unless that alone would make the text scroll.
        let spaced = wrap(&text.replace('\n', "\n\n"), columns);
        if choices.is_empty() && *frame != Frame::None && (spaced.len() <= room || lines.len() > room) {
            lines = spaced;
        }
        lines.extend((!choices.is_empty()).then(String::new));
        let mut rows: Vec<_> = lines.into_iter().map(|line| (None, line)).collect();
        for (index, (label, _)) in choices.iter().enumerate() {
            rows.extend(wrap(label, columns - 2).into_iter().map(|line| (Some(index), line)));
        }
        Typeset { height: rows.len().min(room), rows, width }
    }
}

impl Page for Dialog {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let set = self.typeset(context.window);
        let inside = if self.question.frame == Frame::None {
            canvas.fill(canvas.area(), ' ', PLAIN);
            let page = centred(areas.body, set.width, set.height as u16 + 2);
            canvas.line(page, 0).put(&self.question.title, ACCENT);
            below(page, 2)
        } else {
            let padding = u16::from(set.height + 4 <= usize::from(areas.body.height));
            let frame = centred(areas.body, set.width, set.height as u16 + 2 + 2 * padding);
            canvas.dialog(frame, &self.question.title).inner(Margin::new(0, padding))
        };
        let chosen_end = set.rows.iter().rposition(|(choice, _)| *choice == Some(self.menu.selected));
        let scrolled = self.scroll.first(set.rows.len(), set.height);
        let first = chosen_end.map_or(scrolled, |end| (end + 1).saturating_sub(set.height));
        for (row, index) in (0..inside.height).zip(first..set.rows.len()) {
            match &set.rows[index] {
                (None, text) => drop(canvas.line(inside, row).put(text, PLAIN)),
                (Some(choice), text) => {
                    self.menu.item(canvas, inside, row, *choice, text);
                    if index > 0 && set.rows[index - 1].0 == Some(*choice) {
                        canvas.line(inside, row).put(" ", PLAIN);
                    }
                }
            }
        }
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        let escape = if matches!(self.question.escape, Action::Quit) { Hint::new("esc", "quit") } else { BACK };
        if !self.question.choices.is_empty() {
            return vec![CHOOSE, Hint::new("enter", "select"), escape];
        }
        self.scroll.hints().into_iter().chain([escape]).collect()
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        let Question { choices, escape, .. } = &self.question;
        let closes = *key == Key::Esc || key.acts() || choices.is_empty() && *key == Key::Char('?');
        match self.menu.key(key, choices.len()) {
            Pressed::Chose(index) => choices[index].1.clone(),
            Pressed::Other if closes => escape.clone(),
            Pressed::Other if self.scroll.key(key) => Action::Stay,
            Pressed::Other => Action::Pass,
            Pressed::Moved => Action::Stay,
        }
    }

    fn done(&mut self, _report: Report, _context: &Context) -> Action {
        Action::Back
    }

    fn shape(&self) -> Shape {
        Shape::Overlay
    }

    fn has_text_to_copy(&self, _context: &Context) -> bool {
        self.question.has_text_to_copy
    }
}

//! A question, or an explanation, over the page beneath.

use super::areas::{Areas, Shape, item_spacing};
use super::scrolling::Scroll;
use super::widgets::{BACK, CHOOSE, Menu, Pressed};
use crate::fronts::screen::context::Context;
use crate::fronts::screen::hooks::way_to_learn;
use crate::fronts::screen::page::{Action, Page, Route};
use crate::rules::Variant;
use crate::session::Entrance;
use crate::term::palette::{ACCENT, PLAIN};
use crate::term::{Canvas, Hint, Key, Margin, Rect, Size, below, beside_qr_code, centred, width, wrap};

const WIDTH: u16 = 58;
const WIDE_WIDTH: u16 = 78;
const ROWS_BESIDE_QR_CODE: u16 = 9;

/// A question, or an explanation, to show over the page beneath.
#[derive(Clone)]
pub struct Question {
    pub title: String,
    pub text: String,
    pub frame: Frame,
    /// The first is the one that a stray Enter takes, so it must do no harm.
    pub choices: Vec<(String, Action)>,
    pub escape: Action,
    pub text_to_copy: Option<String>,
    /// A link to show beside it, where there is room.
    pub qr_code: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
    Narrow,
    Wide,
    /// The whole page, so that several lines can be copied with no border among them.
    None,
}

impl Question {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            frame: Frame::Narrow,
            choices: Vec::new(),
            escape: Action::Back,
            text_to_copy: None,
            qr_code: None,
        }
    }

    /// Before `start`, which would give up a solo or bot match.
    pub fn unfinished_match(start: Action) -> Self {
        Self::new("Unfinished match", "You have a match waiting. Starting another gives that one up.")
            .choice("Go back to it", Action::Enter(Entrance::Resume(None)))
            .choice("Give it up and start the new one", start)
    }

    /// Before `entrance`, which leads to a deal that cannot be played twice.
    pub fn only_chance(variant: Variant, entrance: Entrance, context: &Context) -> Self {
        let text = format!("{} Everyone gets the same deal today, and can play it only once.", variant.point);
        let mut question = Self::new(format!("Today's {}", variant.title()), text).choice("Not yet", Action::Back);
        if let Some(learn) = way_to_learn(variant.game, context) {
            question = question.choice("Learn it first", learn);
        }
        question.choice("Begin my attempt", Action::Go(entrance))
    }

    pub fn framed(self, frame: Frame) -> Self {
        Self { frame, ..self }
    }

    pub fn with_text_to_copy(self, text: String) -> Self {
        Self { text_to_copy: Some(text), ..self }
    }

    pub fn with_qr_code(self, url: Option<String>) -> Self {
        Self { qr_code: url, ..self }
    }

    pub fn choice(mut self, label: impl Into<String>, action: Action) -> Self {
        self.choices.push((label.into(), action));
        self
    }

    pub fn on_escape(self, escape: Action) -> Self {
        Self { escape, ..self }
    }

    pub fn route(self) -> Route {
        Route::to(|_| Dialog::new(self))
    }

    pub fn ask(self) -> Action {
        Action::Open(self.route())
    }
}

struct Dialog {
    question: Question,
    menu: Menu,
    scroll: Scroll,
}

/// What `?` opens on most pages.
pub fn help(text: &str) -> Option<Route> {
    Some(Question::new("Help", text).framed(Frame::Wide).route())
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
    fn new(question: Question) -> Self {
        Self { question, menu: Menu::default(), scroll: Scroll::default() }
    }

    fn typeset(&self, body: Rect, spacing: u16) -> Typeset {
        let Question { text, choices, frame, .. } = &self.question;
        let width = body.width.min(if *frame == Frame::Narrow { WIDTH } else { WIDE_WIDTH });
        let columns = if *frame == Frame::None { width } else { width - 4 };
        let room = usize::from(body.height) - 2;
        let wrap = |text: &str, columns| wrap(text, columns).into_iter().map(String::from).collect::<Vec<_>>();
        let mut lines = wrap(text, columns);
        // Paragraphs stand apart, unless that alone would make the text scroll.
        let spaced = wrap(&text.replace('\n', "\n\n"), columns);
        if choices.is_empty() && *frame != Frame::None && (spaced.len() <= room || lines.len() > room) {
            lines = spaced;
        }
        lines.extend((!choices.is_empty()).then(String::new));
        let mut rows: Vec<_> = lines.into_iter().map(|line| (None, line)).collect();
        for (index, (label, _)) in choices.iter().enumerate() {
            rows.extend((index > 0 && spacing > 1).then(|| (None, String::new())));
            rows.extend(wrap(label, columns - 2).into_iter().map(|line| (Some(index), line)));
        }
        Typeset { height: rows.len().min(room), rows, width }
    }
}

impl Page for Dialog {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let mut body = areas.body;
        let mut whole = Areas::of(context.window, Shape::Painted, false).body;
        if self.question.qr_code.is_some() && canvas.look.has_pixels() {
            canvas.fill(canvas.area(), ' ', PLAIN);
            let kept = Size::new(self.question.text.lines().map(width).max().unwrap_or(0) + 4, ROWS_BESIDE_QR_CODE);
            whole = beside_qr_code(canvas, whole, kept, self.question.qr_code.clone());
            body = whole;
        }
        let set = self.typeset(whole, item_spacing(context.window));
        let inside = if self.question.frame == Frame::None {
            canvas.fill(canvas.area(), ' ', PLAIN);
            let page = centred(body, set.width, set.height as u16 + 2);
            canvas.line(page, 0).put(&self.question.title, ACCENT);
            below(page, 2)
        } else {
            let padding = u16::from(set.height + 4 <= usize::from(body.height));
            let frame = centred(body, set.width, set.height as u16 + 2 + 2 * padding);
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

    fn shape(&self) -> Shape {
        Shape::Overlay
    }

    fn has_text_to_copy(&self, _context: &Context) -> bool {
        self.question.text_to_copy.is_some()
    }

    fn share(&self, _context: &Context) -> Option<String> {
        self.question.text_to_copy.clone()
    }
}

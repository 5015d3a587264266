//! Asking for a name or a code, over the page beneath.

use super::areas::{Areas, Shape};
use super::widgets::BACK;
use crate::base::refusal::Result;
use crate::fronts::screen::context::Context;
use crate::fronts::screen::page::{Action, Page};
use crate::term::palette::{ACCENT, MUTED};
use crate::term::{Canvas, Field, Hint, Key, Rect, below, centred, columns};

pub const NAME_RULE: &str = "One word: up to 12 letters or digits";

type Submit = Box<dyn Fn(&str) -> Result<Action> + Send + Sync>;

pub struct Prompt {
    title: String,
    note: &'static str,
    field: Field,
    submit: Submit,
}

impl Prompt {
    pub fn new(
        title: impl Into<String>,
        note: &'static str,
        field: Field,
        submit: impl Fn(&str) -> Result<Action> + Send + Sync + 'static,
    ) -> Self {
        Self { title: title.into(), note, field, submit: Box::new(submit) }
    }
}

pub fn draw_field(canvas: &mut Canvas, area: Rect, field: &Field, title: &str, note: &str) {
    let inside = canvas.dialog(area, title);
    canvas.line(inside, 1).put("▸", ACCENT);
    field.draw(canvas, columns(below(inside, 1), 1)[1]);
    canvas.paragraph(inside, 3, note, MUTED);
}

impl Page for Prompt {
    fn draw(&self, _context: &Context, canvas: &mut Canvas, areas: Areas) {
        draw_field(canvas, centred(areas.body, 48, 7), &self.field, &self.title, self.note);
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        vec![Hint::new("enter", "done"), BACK]
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        match key {
            Key::Esc => Action::Back,
            // For a keyboard without Esc.
            Key::Enter if self.field.text().is_empty() => Action::Back,
            Key::Enter => (self.submit)(self.field.text().trim()).into(),
            _ => {
                self.field.edit(key);
                Action::Stay
            }
        }
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn shape(&self) -> Shape {
        Shape::Overlay
    }
}

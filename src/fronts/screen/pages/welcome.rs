//! A newcomer's first screen, which asks for their name.

use crate::fronts::screen::asking::{Asked, Asking};
use crate::fronts::screen::context::Context;
use crate::fronts::screen::hooks::GamePanel;
use crate::fronts::screen::page::{Action, Destination, Page, Route};
use crate::fronts::screen::parts::areas::{Areas, Shape};
use crate::fronts::screen::parts::marquee;
use crate::fronts::screen::parts::prompt::{NAME_RULE, draw_field};
use crate::fronts::shared::sentences;
use crate::model::{HeldMatch, MAX_NAME_BYTES, Name, Naming, ResumeCode};
use crate::session::{Entrance, changes, questions};
use crate::term::palette::{PLAIN, PRIZE};
use crate::term::{Canvas, Field, Glyphs, Hint, Key, Margin, Preferences, Rect, Style, below, centred, rows};

pub struct Welcome {
    /// Where the newcomer was going.
    destination: Destination,
    field: Field,
    /// The name to offer, until it has been checked for being free.
    unchecked: Option<Name>,
    free_name: Asked<Name>,
    /// The guest who holds the name that this one would have had.
    absent_guest: Asked<Option<String>>,
    panel: Box<dyn GamePanel>,
}

impl Welcome {
    pub fn route(mut destination: Destination) -> Route {
        Route::to(move |context| {
            let name = destination.take_name().unwrap_or_else(|| context.me.likely_name());
            Self {
                destination,
                field: Field::suggesting(name.as_str(), MAX_NAME_BYTES),
                unchecked: Some(name),
                free_name: Asked::default(),
                absent_guest: Asked::default(),
                panel: context.game_panel(),
            }
        })
    }

    fn submit(&self) -> Action {
        let text = self.field.text().trim();
        // It is longer than any name.
        let code = ResumeCode::typed(text.split_whitespace().next_back().unwrap_or_default());
        let destination = self.destination.clone();
        match text.parse().map(Naming::Chosen) {
            Ok(naming) => Action::change(|session| changes::rename(session, naming), |_| Action::Arrive(destination)),
            Err(_) if code.is_whole() => Action::Enter(Entrance::Resume(Some(code))),
            Err(refusal) => Action::Refuse(refusal),
        }
    }
}

impl Page for Welcome {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let whole = Rect { y: 0, height: areas.body.bottom(), ..areas.body };
        let word_rows = if areas.is_narrow { 14 } else { 13 };
        let [poster, words] = rows(whole, (whole.height - word_rows).min(marquee::most_rows(whole)));
        marquee::draw_name(canvas, poster, &context.config.name.0, context.offered.featured().about(), 1.0);
        let area = centred(words, 76, word_rows);
        let after_pitch = canvas.paragraph(area, (!areas.is_narrow).into(), &sentences::pitch(context.offered), PLAIN);
        let rest = below(area, after_pitch + u16::from(!areas.is_narrow));
        let [question, beside] = areas.pair(rest, 44, 7);
        let question = rows(question, 7)[0];
        let memory = match context.me.has_key() {
            true if context.is_in_browser() => "This browser will remember it.",
            true => "Your SSH key will remember it.",
            false => "A guest keeps it for this visit.",
        };
        draw_field(canvas, question, &self.field, "What is your name?", &format!("{NAME_RULE}\n{memory}"));
        let beside = beside.inner(Margin::new(2, 0));
        let featured = context.catalog.featured();
        if let Some(welcome) = &context.config.welcome {
            canvas.paragraph(beside, 0, &welcome.0, PLAIN);
        } else if context.offered.has(featured) {
            self.panel.draw(canvas, beside, featured, context);
        }
    }

    fn message(&self, _context: &Context, _canvas: &mut Canvas) -> Option<(String, Style)> {
        let name = self.absent_guest.answer.as_ref()?.as_ref()?;
        Some((format!("{}: type it here, in place of a name.", HeldMatch::waits_for_guest(name)), PRIZE))
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let take = Hint::new("enter", "take this name");
        if context.is_in_browser() {
            return vec![take];
        }
        // This line is plain ASCII on a row of its own, so it can be read whatever becomes of the rest.
        let is_plain = context.preferences.glyphs == Glyphs::Ascii;
        let glyphs = Hint::new("tab", if is_plain { "lines and blocks" } else { "plain ASCII, if this looks broken" });
        vec![take, Hint::new("ctrl-c", "quit"), glyphs]
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        match key {
            Key::Enter => return self.submit(),
            Key::Tab if !context.is_in_browser() => {
                let glyphs = if context.preferences.glyphs == Glyphs::Ascii { Glyphs::Auto } else { Glyphs::Ascii };
                return Action::Prefer(Preferences { glyphs, ..context.preferences });
            }
            Key::Esc => {}
            _ => self.field.edit(key),
        }
        Action::Stay
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, context: &Context) {
        self.panel.ask(asking, context.catalog.featured());
        let Some(name) = &self.unchecked else { return };
        asking.own(&mut self.free_name, (), |session| questions::free_name(session, name.clone()));
        if !context.me.has_key() {
            asking.own(&mut self.absent_guest, (), |session| questions::absent_guest(session, name.clone()));
        }
    }

    fn answered(&mut self) {
        if let Some(name) = self.free_name.answer.take() {
            self.field = Field::suggesting(name.as_str(), MAX_NAME_BYTES);
            self.unchecked = None;
        }
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn shape(&self) -> Shape {
        Shape::Painted
    }
}

//! Asking for a name or a code. A newcomer's first screen is one of these.

use async_trait::async_trait;

use super::logo::Logo;
use super::page::{Frame, Nav, Outcome, Page, Shape};
use super::routes;
use super::widgets::{self, BACK};
use crate::code::{InviteCode, ResumeCode};
use crate::game::Discipline;
use crate::player::{MAX_NAME_BYTES, Name};
use crate::refusal::Refusal;
use crate::session::command::{Entrance, Opponent};
use crate::session::visitor::Visitor;
use crate::store::Naming;
use crate::term::palette::{ACCENT, MUTED, PLAIN};
use crate::term::{Canvas, Field, Hint, Key, Rect, centred};

/// Long enough for a whole pasted invite line.
const MAX_CODE_CHARS: usize = 320;
const NAME_RULE: &str = "One word, up to 12 letters or digits.";

enum Purpose {
    /// With where the newcomer was going.
    Welcome(Option<Entrance>),
    Rename,
    Companion(Discipline),
    Code,
}

pub struct Prompt {
    purpose: Purpose,
    field: Field,
    /// The offered name has been checked for being free.
    checked: bool,
}

impl Prompt {
    fn new(purpose: Purpose, field: Field) -> Self {
        Self { checked: !matches!(purpose, Purpose::Welcome(_)), purpose, field }
    }

    pub fn welcome(visitor: &Visitor, entrance: Option<Entrance>) -> Self {
        Self::new(Purpose::Welcome(entrance), Field::suggesting(visitor.suggested_name().as_str(), MAX_NAME_BYTES))
    }

    pub fn rename(visitor: &Visitor) -> Self {
        Self::new(Purpose::Rename, Field::suggesting(visitor.suggested_name().as_str(), MAX_NAME_BYTES))
    }

    pub fn companion(discipline: Discipline) -> Self {
        Self::new(Purpose::Companion(discipline), Field::new(MAX_NAME_BYTES))
    }

    pub fn code() -> Self {
        Self::new(Purpose::Code, Field::new(MAX_CODE_CHARS))
    }

    fn name(&self) -> Result<Name, Refusal> {
        self.field.text().trim().parse()
    }

    fn draw_question(&self, canvas: &mut Canvas, area: Rect, title: &str, note: &str) {
        let inside = canvas.dialog(area, title);
        canvas.line(inside, 1).put("▸", ACCENT);
        self.field.draw(canvas, widgets::columns(Rect { y: inside.y + 1, ..inside }, 1).1);
        canvas.paragraph(inside, 3, note, MUTED);
    }

    fn draw_welcome(&self, visitor: &Visitor, canvas: &mut Canvas, frame: Frame) {
        let (area, logo) = (centred(frame.body, 76, 17), Logo::new(canvas, true));
        logo.draw(canvas, Rect { x: area.x + (area.width - logo.width()) / 2, ..area });
        canvas.centre(area, 5, "Race boats, find pairs or raid a dungeon, against whoever else is here.", PLAIN);
        let (question, top_five) = widgets::columns(Rect { y: area.y + 8, height: 8, ..area }, 41);
        let memory =
            if visitor.has_key() { "Your SSH key will remember it." } else { "A guest keeps it for this visit." };
        self.draw_question(canvas, question, "What is your name?", &format!("{NAME_RULE}\n{memory}"));
        super::home::draw_top_five(canvas, top_five, visitor);
    }
}

#[async_trait]
impl Page for Prompt {
    fn draw(&self, visitor: &Visitor, canvas: &mut Canvas, frame: Frame) {
        let (title, note) = match self.purpose {
            Purpose::Welcome(_) => return self.draw_welcome(visitor, canvas, frame),
            Purpose::Rename => ("Your new name", NAME_RULE),
            Purpose::Companion(_) => ("The second player's name", NAME_RULE),
            Purpose::Code => ("Enter a code", "A friend's invite, or your resume code."),
        };
        self.draw_question(canvas, centred(frame.body, 48, 7), title, note);
    }

    fn hints(&self, _visitor: &Visitor) -> Vec<Hint> {
        match self.purpose {
            Purpose::Welcome(_) => vec![Hint::new("enter", "take this name"), Hint::new("ctrl-c", "quit")],
            _ => vec![Hint::new("enter", "done"), BACK],
        }
    }

    fn help(&self, _visitor: &Visitor) -> Option<String> {
        None
    }

    async fn key(&mut self, key: &Key, visitor: &mut Visitor) -> Outcome {
        match (key, &self.purpose) {
            (Key::Enter, Purpose::Welcome(entrance)) => {
                visitor.take_name(Naming::Chosen(self.name()?)).await?;
                // The name is settled. If where they were going has gone meanwhile, they start in the lobby.
                routes::arrive(visitor, entrance.clone()).await.or_else(|refusal| Ok(Nav::TurnedBack(refusal)))
            }
            (Key::Enter, Purpose::Rename) => visitor.take_name(Naming::Chosen(self.name()?)).await.map(|_| Nav::Back),
            (Key::Enter, Purpose::Companion(discipline)) => {
                routes::go(visitor, Entrance::play(*discipline, Opponent::Companion(self.name()?))).await
            }
            (Key::Enter, Purpose::Code) => {
                let code = self.field.text().split_whitespace().next_back().unwrap_or_default();
                let resume = Some(ResumeCode::typed(code)).filter(ResumeCode::is_whole);
                routes::go(
                    visitor,
                    resume.map_or(Entrance::Join(InviteCode::typed(code)), |code| Entrance::Resume(Some(code))),
                )
                .await
            }
            (Key::Esc, Purpose::Welcome(_)) => Ok(Nav::Stay),
            (Key::Esc, _) => Ok(Nav::Back),
            _ => {
                self.field.edit(key);
                Ok(Nav::Stay)
            }
        }
    }

    async fn refresh(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        if !std::mem::replace(&mut self.checked, true) && visitor.player().is_none() {
            let free = visitor.arcade.store.free_name(visitor.suggested_name()).await?;
            self.field = Field::suggesting(free.as_str(), MAX_NAME_BYTES);
        }
        Ok(())
    }

    fn shape(&self) -> Shape {
        if matches!(self.purpose, Purpose::Welcome(_)) { Shape::Page } else { Shape::Overlay }
    }
}

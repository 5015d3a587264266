//! A question, or an explanation, over the page beneath.

use async_trait::async_trait;

use super::page::{Frame, Nav, Outcome, Page, Shape};
use super::routes;
use super::widgets::{BACK, CHOOSE, Menu, Pressed};
use crate::player::PlayerId;
use crate::session::command::Entrance;
use crate::session::visitor::Visitor;
use crate::term::palette::PLAIN;
use crate::term::{Canvas, Hint, Key, centred};

const WIDTH: u16 = 58;
const HELP_WIDTH: u16 = 78;

#[derive(Clone)]
pub enum Deed {
    Back,
    Home,
    Quit,
    Arrive(Option<Entrance>),
    BecomeGuest(Option<Entrance>),
    Go(Entrance),
    /// Without asking about an unfinished match.
    Enter(Entrance),
    Resign,
    Ignore(PlayerId, bool),
    Unlink(String),
}

pub struct Dialog {
    title: String,
    text: String,
    width: u16,
    /// The first is the one that a stray Enter takes, so it must do no harm.
    choices: Vec<(String, Deed)>,
    escape: Deed,
    menu: Menu,
}

impl Dialog {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            width: WIDTH,
            choices: Vec::new(),
            escape: Deed::Back,
            menu: Menu::default(),
        }
    }

    pub fn help(text: String) -> Self {
        Self::new("Help", text).wide()
    }

    pub fn wide(self) -> Self {
        Self { width: HELP_WIDTH, ..self }
    }

    pub fn choice(mut self, label: impl Into<String>, deed: Deed) -> Self {
        self.choices.push((label.into(), deed));
        self
    }

    pub fn on_escape(self, escape: Deed) -> Self {
        Self { escape, ..self }
    }
}

#[async_trait]
impl Page for Dialog {
    fn draw(&self, _visitor: &Visitor, canvas: &mut Canvas, frame: Frame) {
        let wrap = |text: &str| textwrap::wrap(text, usize::from(self.width - 4)).len() as u16;
        let choices = if self.choices.is_empty() { 0 } else { self.choices.len() as u16 + 1 };
        // Paragraphs stand apart, and the box has padding, where there is room.
        let spaced = self.text.replace('\n', "\n\n");
        let text = if choices == 0 && wrap(&spaced) + 2 <= frame.body.height { &spaced } else { &self.text };
        let padding = u16::from(wrap(text) + choices + 4 <= frame.body.height);
        let inside =
            canvas.dialog(centred(frame.body, self.width, wrap(text) + choices + 2 + 2 * padding), &self.title);
        let first_choice = canvas.paragraph(inside, padding, text, PLAIN) + 1;
        for (index, (label, _)) in self.choices.iter().enumerate() {
            self.menu.item(canvas, inside, first_choice + index as u16, index, label);
        }
    }

    fn hints(&self, _visitor: &Visitor) -> Vec<Hint> {
        let escape = if matches!(self.escape, Deed::Quit) { Hint::new("esc", "quit") } else { BACK };
        if self.choices.is_empty() { vec![escape] } else { vec![CHOOSE, Hint::new("enter", "select"), escape] }
    }

    fn help(&self, _visitor: &Visitor) -> Option<String> {
        None
    }

    async fn key(&mut self, key: &Key, visitor: &mut Visitor) -> Outcome {
        let deed = match self.menu.key(key, self.choices.len()) {
            Pressed::Chose(index) => self.choices[index].1.clone(),
            Pressed::Other if *key == Key::Esc || key.acts() || self.choices.is_empty() && *key == Key::Char('?') => {
                self.escape.clone()
            }
            _ => return Ok(Nav::Stay),
        };
        match deed {
            Deed::Back => Ok(Nav::Back),
            Deed::Home => Ok(Nav::Home),
            Deed::Quit => Ok(Nav::Quit),
            Deed::Arrive(entrance) => routes::arrive(visitor, entrance).await,
            Deed::BecomeGuest(entrance) => {
                visitor.become_guest().await?;
                routes::arrive(visitor, entrance).await
            }
            Deed::Go(entrance) => routes::go(visitor, entrance).await,
            Deed::Enter(entrance) => routes::enter(visitor, entrance).await,
            Deed::Resign => visitor.table()?.resign().await.map(|()| Nav::Back),
            Deed::Ignore(player, ignored) => visitor.set_ignored(player, ignored).await.map(|()| Nav::Back),
            Deed::Unlink(key) => visitor.unlink(key).await.map(|()| Nav::Back),
        }
    }

    fn shape(&self) -> Shape {
        Shape::Overlay
    }

    fn has_text_to_copy(&self, _visitor: &Visitor) -> bool {
        self.choices.is_empty()
    }
}

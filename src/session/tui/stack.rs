//! The open pages, the keys that mean the same on all of them, and the line that tells what went wrong.

use super::dialog::Dialog;
use super::home::Home;
use super::page::{self, Frame, Nav, Outcome, Page, Shape};
use super::prompt::Prompt;
use super::routes;
use super::table::TablePage;
use crate::metrics::METRICS;
use crate::refusal::Refusal;
use crate::session::command::Entrance;
use crate::session::visitor::{Event, Visitor};
use crate::term::palette::{ACCENT, BAD, MUTED, PLAIN, PRIZE};
use crate::term::{Canvas, Key, Rect, Style, centred};

struct Toast {
    text: String,
    style: Style,
    /// It is about the state of play, and goes when that moves on. Others stay until a key is pressed.
    fleeting: bool,
}

pub struct Stack {
    /// The lobby is always the first.
    pages: Vec<Box<dyn Page>>,
    toast: Option<Toast>,
}

impl Stack {
    pub async fn open(visitor: &mut Visitor, entrance: Option<Entrance>) -> Result<Self, Refusal> {
        let mut stack = Self { pages: vec![Box::new(Home::default())], toast: None };
        let nav = routes::first(visitor, entrance).await?;
        stack.follow(Ok(nav), visitor).await;
        Ok(stack)
    }

    fn top(&self) -> &dyn Page {
        &*self.pages[self.pages.len() - 1]
    }

    pub fn is_in_match(&self) -> bool {
        self.pages.iter().any(|page| page.shape() == Shape::Match)
    }

    pub fn has_text_to_copy(&self, visitor: &Visitor) -> bool {
        self.top().has_text_to_copy(visitor)
    }

    pub fn warn(&mut self, text: String) {
        self.toast = Some(Toast { text, style: PRIZE, fleeting: false });
    }

    /// False if the player has quit.
    pub async fn press(&mut self, key: Key, visitor: &mut Visitor) -> bool {
        self.toast = None;
        let top = self.pages.len() - 1;
        let outcome = match (self.pages[top].key(&key, visitor).await, key) {
            (Ok(Nav::Pass), Key::Esc) if top > 0 => Ok(Nav::Back),
            (Ok(Nav::Pass), Key::Char('?')) => {
                Ok(self.top().help(visitor).map_or(Nav::Stay, |help| Nav::open(Dialog::help(help))))
            }
            (outcome, _) => outcome,
        };
        self.follow(outcome, visitor).await
    }

    pub async fn hear(&mut self, event: &Event, visitor: &mut Visitor) {
        match event {
            Event::Seated => {
                self.toast = None;
                self.follow(Ok(Nav::Switch(Box::new(TablePage::default()))), visitor).await;
            }
            Event::Unseated(why) | Event::WaitOver(why) => {
                if visitor.table.is_none() {
                    self.follow(Ok(Nav::Home), visitor).await;
                }
                self.warn(why.message.clone());
            }
            Event::Challenged(from, discipline) if self.pages.len() > 1 => {
                self.warn(format!("{} challenges you to {}. Answer in the lobby.", from.name, discipline.title()));
            }
            Event::Announcement(text) => self.warn(format!("Announcement: {text}")),
            Event::Snapshot(_) | Event::Chat(_) => drop(self.toast.take_if(|toast| toast.fleeting)),
            _ => {}
        }
        for index in (0..self.pages.len()).rev() {
            let Some(page) = self.pages.get_mut(index) else { continue };
            let outcome = page.hear(event, visitor).await;
            self.follow(outcome, visitor).await;
        }
    }

    async fn follow(&mut self, outcome: Outcome, visitor: &mut Visitor) -> bool {
        match outcome {
            Ok(Nav::Quit) => return false,
            Ok(Nav::Pass | Nav::Stay) => return true,
            Ok(Nav::Open(page)) => self.pages.push(page),
            Ok(Nav::Switch(page)) => drop(self.pages.splice(1.., [page])),
            Ok(Nav::Back) => self.pages.truncate(1.max(self.pages.len() - 1)),
            Ok(Nav::Home) => self.pages.truncate(1),
            Ok(Nav::TurnedBack(refusal)) => {
                self.pages.truncate(1);
                self.complain(refusal);
            }
            Err(refusal) => {
                self.complain(refusal);
                return true;
            }
        }
        if !self.is_in_match() && visitor.table.is_some() || self.pages.len() == 1 {
            visitor.step_away();
        }
        if self.pages.len() == 1 && !visitor.has_chosen_name() {
            self.pages.push(Box::new(Prompt::welcome(visitor, None)));
        }
        let top = self.pages.len() - 1;
        if let Err(refusal) = self.pages[top].refresh(visitor).await {
            self.complain(refusal);
        }
        true
    }

    fn complain(&mut self, refusal: Refusal) {
        METRICS.count_refusal(refusal.code);
        self.toast = Some(Toast { text: refusal.message, style: BAD, fleeting: true });
    }

    pub fn draw(&self, visitor: &Visitor, canvas: &mut Canvas) {
        let window = canvas.area();
        if !page::fits(window.as_size()) {
            let text = format!("This window is {}x{}. The arcade needs 80x24.", window.width, window.height);
            let middle = centred(window, 46, 5);
            let row = canvas.paragraph(middle, 0, &text, ACCENT);
            canvas.paragraph(middle, row, "Make it larger, or press Ctrl-C to leave.", MUTED);
            return;
        }
        let base = self.pages.iter().rposition(|page| page.shape() != Shape::Overlay).unwrap_or(0);
        let frame = Frame::of(window, self.pages[base].shape());
        self.pages[base].draw(visitor, canvas, frame);
        if base + 1 < self.pages.len() {
            canvas.forget_clicks();
            self.top().draw(visitor, canvas, frame);
        }
        canvas.hints(frame.hints, &self.top().hints(visitor));
        if let Some(toast) = &self.toast {
            let height = textwrap::wrap(&toast.text, usize::from(frame.hints.width)).len() as u16;
            let area = Rect { y: frame.hints.y.saturating_sub(height), height, ..frame.hints };
            canvas.fill(area, ' ', PLAIN);
            canvas.paragraph(area, 0, &toast.text, toast.style);
        }
    }
}

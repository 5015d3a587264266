//! The open pages, the keys that mean the same on all of them, and the line that tells what went wrong.

use super::action::{Action, Question, Route};
use super::areas::{self, Areas, Shape};
use super::chat_box::ChatBox;
use super::context::Context;
use super::page::Page;
use super::{banner, router};
use crate::base::metrics::METRICS;
use crate::base::refusal::Refusal;
use crate::session::{Event, Report, tidings, words};
use crate::term::palette::{ACCENT, BAD, MUTED, PLAIN, PRIZE};
use crate::term::{Canvas, Key, Style, centred};

const OTHER_LAYOUT: &str = "The letter keys are Latin. Switch your keyboard layout, \
                            or click the key on the bottom line, or use arrows and Enter.";

struct Toast {
    text: String,
    style: Style,
    /// It is about the state of play, and goes when that moves on. Others stay until a key is pressed.
    fleeting: bool,
}

pub struct Stack {
    /// The lobby is always the first.
    pages: Vec<Box<dyn Page>>,
    chat: Option<ChatBox>,
    toast: Option<Toast>,
}

impl Stack {
    pub fn new(context: &Context) -> Self {
        Self { pages: vec![router::open(Route::Home, context)], chat: None, toast: None }
    }

    pub fn top(&self) -> &dyn Page {
        &*self.pages[self.pages.len() - 1]
    }

    pub fn top_mut(&mut self) -> &mut dyn Page {
        let top = self.pages.len() - 1;
        &mut *self.pages[top]
    }

    pub fn is_home(&self) -> bool {
        self.pages.len() == 1
    }

    pub fn is_typing(&self) -> bool {
        self.chat.is_some() || self.top().is_typing()
    }

    pub fn is_in_match(&self) -> bool {
        self.pages.iter().any(|page| page.shape() == Shape::Match)
    }

    pub fn open(&mut self, route: Route, context: &Context) {
        self.pages.push(router::open(route, context));
    }

    pub fn back(&mut self) {
        if !self.is_home() {
            self.pages.pop();
        }
    }

    pub fn home(&mut self) {
        self.pages.truncate(1);
    }

    pub fn open_chat(&mut self, context: &Context) {
        self.chat = Some(ChatBox::new(context));
    }

    pub fn warn(&mut self, text: String) {
        self.toast = Some(Toast { text, style: PRIZE, fleeting: false });
    }

    pub fn complain(&mut self, refusal: Refusal) {
        METRICS.count_refusal(refusal.code);
        self.toast = Some(Toast { text: refusal.message, style: BAD, fleeting: true });
    }

    pub fn press(&mut self, key: &Key, context: &Context) -> Action {
        self.toast = None;
        if let Some(chat) = &mut self.chat {
            return chat.key(key, context).unwrap_or_else(|| {
                self.chat = None;
                Action::Stay
            });
        }
        let key = match key {
            Key::Char(letter) if !self.top().is_typing() && !letter.is_ascii() && letter.is_alphabetic() => {
                self.warn(OTHER_LAYOUT.into());
                return Action::Stay;
            }
            // Caps Lock makes no difference.
            Key::Char(letter) if !self.top().is_typing() => &Key::Char(letter.to_ascii_lowercase()),
            key => key,
        };
        let challenge = context.challenges.first().filter(|_| !self.top().is_typing());
        if let Some(answer) = challenge.and_then(|challenge| banner::answer(key, challenge)) {
            return answer;
        }
        match (self.top_mut().key(key, context), key) {
            (Action::Pass, Key::Esc) if !self.is_home() => Action::Back,
            (Action::Pass, Key::Char('?')) => match self.top().help(context) {
                Some(help) => Question::new("Help", help).wide().ask(),
                None => Action::Stay,
            },
            (action, _) => action,
        }
    }

    /// What follows a change that has succeeded. A chat line that is refused stays in its box.
    pub fn done(&mut self, report: Report, context: &Context) -> Action {
        match self.chat.take() {
            Some(_) => Action::Stay,
            None => self.top_mut().done(report, context),
        }
    }

    pub fn hear(&mut self, event: &Event, context: &Context) {
        match event {
            Event::Seated => self.toast = None,
            Event::Unseated(why) | Event::WaitOver(why) => self.warn(why.message.clone()),
            // The lobby has a place for news.
            Event::News(news) if !self.is_home() => self.warn(tidings::news(news)),
            Event::Recovered => self.warn(words::RECOVERED.into()),
            Event::Announcement(text) => self.warn(format!("Announcement: {text}")),
            Event::Snapshot(_) | Event::Chat(_) => drop(self.toast.take_if(|toast| toast.fleeting)),
            _ => {}
        }
        for page in &mut self.pages {
            page.hear(event, context);
        }
    }

    pub fn draw(&self, context: &Context, canvas: &mut Canvas) {
        let window = canvas.area();
        if !areas::fits(window.as_size()) {
            return draw_too_small(canvas);
        }
        let base = self.pages.iter().rposition(|page| page.shape() != Shape::Overlay).unwrap_or(0);
        let areas = Areas::of(window, self.pages[base].shape());
        self.pages[base].draw(context, canvas, areas);
        if base + 1 < self.pages.len() {
            canvas.forget_clicks();
            self.top().draw(context, canvas, areas);
        }
        if let Some(chat) = &self.chat {
            chat.draw(canvas, areas);
            canvas.hints(areas.hints, &ChatBox::HINTS);
        } else {
            canvas.hints(areas.hints, &self.top().hints(context));
        }
        // The rows above the hints are taken from the bottom up.
        let mut taken = u16::from(self.chat.is_some());
        if let Some(challenge) = context.challenges.first() {
            taken += 1;
            let [line, _] = areas::rows(areas.above_hints(taken), 1);
            banner::draw(canvas, line, challenge, challenge.until.saturating_duration_since(context.now));
        }
        if let Some(toast) = &self.toast {
            let height = textwrap::wrap(&toast.text, usize::from(areas.hints.width)).len() as u16;
            let [area, _] = areas::rows(areas.above_hints(height + taken), height);
            canvas.fill(area, ' ', PLAIN);
            canvas.paragraph(area, 0, &toast.text, toast.style);
        }
    }
}

fn draw_too_small(canvas: &mut Canvas) {
    let window = canvas.area();
    let text = format!("This window is {}x{}. The arcade needs 80x24.", window.width, window.height);
    let middle = centred(window, 46, 5);
    let row = canvas.paragraph(middle, 0, &text, ACCENT);
    canvas.paragraph(middle, row, "Make it larger, or press Ctrl-C to leave.", MUTED);
}

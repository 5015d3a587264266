//! The open pages, the keys that mean the same on all of them, and the line that tells what went wrong.

use std::time::{Duration, Instant};

use super::context::Context;
use super::page::{Action, Page, Route};
use crate::base::metrics::METRICS;
use crate::base::refusal::Refusal;
use crate::fronts::screen::hooks::way_to_report;
use crate::fronts::screen::parts::areas::{self, Areas, Shape};
use crate::fronts::screen::parts::banner;
use crate::fronts::screen::parts::chat_box::{self, ChatBox};
use crate::fronts::screen::parts::chat_log::ChatLog;
use crate::fronts::screen::parts::footer::Footer;
use crate::fronts::shared::sentences;
use crate::model::ChatLine;
use crate::session::{Event, Hearer, Room};
use crate::term::palette::{ACCENT, BAD, PLAIN, PRIZE};
use crate::term::{Canvas, Hint, HintRows, Key, Size, Style, centred};

const OTHER_LAYOUT: &str = "The letter keys are Latin. Switch your keyboard layout, \
                            or click the key on the bottom line, or use arrows and Enter.";

const TOAST_ON_A_WALL: Duration = Duration::from_secs(30);

struct Toast {
    text: String,
    style: Style,
    /// It is about the state of play, and goes when that moves on. Others stay until a key is pressed.
    fleeting: bool,
    /// On a projector nobody presses a key.
    until: Option<Instant>,
}

pub struct Stack {
    /// The lobby is always the first.
    pages: Vec<Box<dyn Page>>,
    chat: Option<ChatBox>,
    chat_log: ChatLog,
    toast: Option<Toast>,
    /// That of the last snapshot.
    progress: (u32, bool),
}

impl Stack {
    pub fn new(home: &Route, context: &Context) -> Self {
        Self {
            pages: vec![home.open(context)],
            chat: None,
            chat_log: ChatLog::default(),
            toast: None,
            progress: (0, false),
        }
    }

    pub fn top(&self) -> &dyn Page {
        &*self.pages[self.pages.len() - 1]
    }

    pub fn top_mut(&mut self) -> &mut dyn Page {
        let top = self.pages.len() - 1;
        &mut *self.pages[top]
    }

    /// Any open page may move on by itself, even from beneath a dialog.
    pub fn alarm(&self, context: &Context) -> Option<Instant> {
        self.pages.iter().find_map(|page| page.alarm(context))
    }

    pub fn ring(&mut self, context: &Context) -> Action {
        let due = self.pages.iter_mut().find(|page| page.alarm(context).is_some());
        due.map_or(Action::Stay, |page| page.ring(context))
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
        self.pages.push(route.open(context));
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

    pub fn close_chat(&mut self) {
        self.chat = None;
    }

    pub fn warn(&mut self, text: String) {
        self.toast = Some(Toast { text, style: PRIZE, fleeting: false, until: None });
    }

    pub fn complain(&mut self, refusal: Refusal) {
        METRICS.count_refusal(refusal.code);
        self.toast = Some(Toast { text: refusal.message, style: BAD, fleeting: true, until: None });
    }

    pub fn press(&mut self, key: &Key, context: &Context) -> Action {
        self.toast = None;
        if let Some(report) = self.way_to_report(context).filter(|_| *key == Key::Tab) {
            self.chat = None;
            return report;
        }
        let most_scrolled =
            self.chat.as_ref().map_or(0, |_| chat_box::most_scrolled(&self.chat_history(context), context));
        if let Some(chat) = &mut self.chat {
            return chat.key(key, most_scrolled, context).unwrap_or_else(|| {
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
        match (self.offer(key, context), stand_in(key, self.top().takes_moves())) {
            (Action::Pass, Some(key)) => self.offer(&key, context),
            (action, _) => action,
        }
    }

    /// To the top page, and then to the meanings that every page shares.
    fn offer(&mut self, key: &Key, context: &Context) -> Action {
        match (self.top_mut().key(key, context), key) {
            (Action::Pass, Key::Esc) if !self.is_home() => Action::Back,
            (Action::Pass, Key::Char('?')) => self.top().help(context).map_or(Action::Stay, Action::Open),
            (action, _) => action,
        }
    }

    pub fn hear(&mut self, event: &Event, context: &Context) {
        match event {
            Event::Seated => self.toast = None,
            Event::Unseated(why) | Event::WaitOver(why) => self.warn(why.message.clone()),
            Event::Notification(told) if !(told.is_on_home_page && self.is_home()) => self.warn(told.text.clone()),
            Event::Recovered => self.warn(sentences::RECOVERED.into()),
            Event::Announcement(text) => self.warn(format!("Announcement: {text}")),
            Event::Snapshot(snapshot) => {
                // One that only restarts the clocks must not take a refusal away before it has been seen.
                let progress = snapshot.progress();
                let has_moved_on = std::mem::replace(&mut self.progress, progress) != progress;
                self.toast.take_if(|toast| toast.fleeting && has_moved_on);
            }
            Event::Chat(_) => drop(self.toast.take_if(|toast| toast.fleeting)),
            _ => {}
        }
        if let Some(toast) = self.toast.as_mut().filter(|_| context.room.is_some_and(Room::is_spectator)) {
            toast.until.get_or_insert(context.now + TOAST_ON_A_WALL);
        }
        if let Event::Chat(line) = event {
            self.chat_log.add(line.clone(), context.hearer, context.now);
        }
        for page in &mut self.pages {
            page.hear(event, context);
        }
    }

    pub fn draw(&self, context: &Context, canvas: &mut Canvas) {
        if !areas::fits(context.window) {
            return draw_too_small(canvas);
        }
        let base = self.pages.iter().rposition(|page| page.shape() != Shape::Overlay).unwrap_or(0);
        let has_chat = self.chat_log.is_with(context.hearer) && self.pages[base].shape() == Shape::Match;
        let areas = Areas::of(context.window, self.pages[base].shape(), has_chat);
        self.pages[base].draw(context, canvas, areas);
        let is_covered = base + 1 < self.pages.len();
        if is_covered {
            canvas.forget_clicks();
            self.top().draw(context, canvas, areas);
        }
        if !canvas.needs(areas.footer) {
            return;
        }
        let mut footer = Footer::new(areas);
        if canvas.look.is_browser {
            // The page puts its buttons in the place of this row.
            footer.take(canvas, 1);
            canvas.controls.buttons = self.hints(context).iter().flat_map(Hint::buttons).collect();
            canvas.controls.share = self.top().share(context);
            canvas.controls.command = command_to_return(context);
        } else {
            let hints = HintRows::new(self.hints(context), footer.width());
            let area = footer.take(canvas, hints.height());
            hints.draw(canvas, area);
        }
        if let Some(chat) = &self.chat {
            chat.draw(canvas, &mut footer, &self.chat_history(context), context);
        }
        if let Some(challenge) = context.challenges.first() {
            banner::draw(canvas, &mut footer, challenge, challenge.until.saturating_duration_since(context.now));
        }
        let toast = self.toast.as_ref().filter(|toast| toast.until.is_none_or(|until| until > context.now));
        if let Some(until) = toast.and_then(|toast| toast.until) {
            canvas.redraw_in(until - context.now);
        }
        let toast = toast.map(|toast| (toast.text.clone(), toast.style));
        if let Some((text, style)) = toast.or(self.pages[base].message(context, canvas)) {
            footer.say(canvas, &text, style);
        }
        if has_chat && self.chat.is_none() && !is_covered {
            self.chat_log.draw(canvas, &mut footer, context);
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.chat.is_some() {
            let report = self.way_to_report(context).map(|_| Hint::new("tab", "report"));
            return ChatBox::HINTS.into_iter().chain(report).collect();
        }
        let mut hints = self.top().hints(context);
        // A phone's keyboard has no Esc.
        if areas::is_narrow(context.window) && !self.is_typing() && !context.is_in_browser() {
            hints.iter_mut().filter(|hint| hint.keys == "esc").for_each(|hint| hint.keys = "q");
        }
        hints
    }

    /// While chat is open: whoever else has the lowest line in sight.
    fn way_to_report(&self, context: &Context) -> Option<Action> {
        let chat = self.chat.as_ref()?;
        let history = self.chat_history(context);
        let line = chat.in_sight(&history).iter().rfind(|line| Some(line.from.id) != context.me.id())?;
        way_to_report(&line.from.name.get(), context)
    }

    fn chat_history<'a>(&'a self, context: &'a Context) -> Vec<&'a ChatLine> {
        if context.hearer == Hearer::Lobby {
            context.lobby_chat().collect()
        } else {
            self.chat_log.lines(context.hearer)
        }
    }
}

/// The command by which a browser comes back to where it is. None for a newcomer who has yet to arrive.
fn command_to_return(context: &Context) -> Option<String> {
    let resume = context.me.resume_code().map(|code| format!("resume {code}"));
    if let Some(room) = context.room {
        return Some(resume.filter(|_| !room.is_spectator()).unwrap_or_else(|| room.command_to_return()));
    }
    let Some(snapshot) = context.snapshot else { return context.me.has_chosen_name().then(String::new) };
    Some(match context.seat {
        Some(_) => resume.unwrap_or_else(|| "resume".into()),
        None if snapshot.ending.is_some() => format!("replay {}", snapshot.fixture.id),
        None => format!("watch {}", snapshot.fixture.id),
    })
}

/// The key that a letter stands for where a page has no other use for it, for keyboards without arrows or Esc.
fn stand_in(key: &Key, takes_moves: bool) -> Option<Key> {
    match key {
        Key::Char('q') => Some(Key::Esc),
        _ if takes_moves => None,
        Key::Char('h') => Some(Key::Left),
        Key::Char('j') => Some(Key::Down),
        Key::Char('k') => Some(Key::Up),
        Key::Char('l') => Some(Key::Right),
        _ => None,
    }
}

fn draw_too_small(canvas: &mut Canvas) {
    let window = canvas.area();
    let Size { width, height } = areas::SMALLEST;
    let text = format!(
        "This window is {}x{}, and the pictures need {width}x{height}. Make it larger, or press Ctrl-C to leave.",
        window.width, window.height
    );
    let middle = centred(window, 46, 7);
    let row = canvas.paragraph(middle, 0, "Press Enter to play in line mode.", ACCENT);
    canvas.paragraph(middle, row, &text, PLAIN);
    canvas.clickable(window, Key::Enter);
}

//! The full screen: a stack of pages over the lobby, drawn only when something has changed.

mod dialog;
mod home;
mod keys;
mod lists;
mod logo;
mod page;
mod picture;
mod profile;
mod prompt;
mod replay;
mod result;
mod routes;
mod scores;
mod settings;
mod setup;
mod stack;
mod table;
mod waiting;
mod widgets;

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use stack::Stack;

use super::command::Entrance;
use super::visitor::{Event, Visitor};
use super::wire::{Gone, Input, Wire};
use super::{Opening, line};
use crate::metrics::METRICS;
use crate::refusal::Refusal;
use crate::term::{Abilities, Decoder, Display, Key, Size};
use crate::timer::until;

/// A turn that comes after at least this long a wait rings the bell.
const WAIT_WORTH_A_BELL: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Redraw {
    No,
    /// When the slow lane has room.
    Soon,
    Now,
}

enum Exit {
    Quit,
    Closed(Refusal),
    Gone,
}

impl From<Gone> for Exit {
    fn from(Gone: Gone) -> Self {
        Self::Gone
    }
}

struct App {
    visitor: Visitor,
    wire: Wire,
    abilities: Abilities,
    display: Display,
    decoder: Decoder,
    keys: VecDeque<Key>,
    /// When an unfinished key sequence stops being waited for.
    sequence_deadline: Option<Instant>,
    stack: Stack,
    redraw: Redraw,
    stale_at: Option<Instant>,
    /// Bytes that are waiting to go out, ahead of any new frame.
    unsent: Vec<u8>,
    /// Since when it has been somebody else's turn.
    waiting_since: Option<Instant>,
}

pub async fn run(mut visitor: Visitor, wire: Wire, opening: Opening, entrance: Option<Entrance>) -> Result<u32, Gone> {
    // A bad code or match id is told on the ordinary screen, where it can be read afterwards.
    let stack = match Box::pin(Stack::open(&mut visitor, entrance)).await {
        Ok(stack) => stack,
        Err(refusal) => return Box::pin(line::fail(&mut line::Console::new(wire, false, true), &refusal)).await,
    };
    let abilities = Abilities::reported(opening.term.as_deref().unwrap_or_default(), &opening.environment);
    let mut app = App {
        display: Display::new(abilities.look(visitor.preferences)),
        visitor,
        wire,
        abilities,
        decoder: Decoder::default(),
        keys: VecDeque::new(),
        sequence_deadline: None,
        stack,
        redraw: Redraw::Now,
        stale_at: None,
        unsent: Display::ENTER.into(),
        waiting_since: None,
    };
    let crashed = |_| Err(Exit::Closed(Refusal::new("internal_error", "Something went wrong in this session.")));
    let Err(exit) = AssertUnwindSafe(app.run()).catch_unwind().await.unwrap_or_else(crashed);
    let (mut farewell, status) = match exit {
        Exit::Quit => ("Thanks for playing.\r\n".into(), 0),
        Exit::Closed(why) => (format!("{why}\r\n"), u32::from(!["idle", "shutting_down"].contains(&why.code))),
        Exit::Gone => return Err(Gone),
    };
    if matches!(app.visitor.held_match().await, Ok(Some(_))) {
        farewell += &format!("Your seat is kept. Come back with: {}\r\n", app.visitor.way_back("-t "));
    }
    let App { mut wire, .. } = { app };
    wire.write([Display::LEAVE, farewell.as_bytes()].concat(), false).await.map(|()| status)
}

impl App {
    async fn run(&mut self) -> Result<std::convert::Infallible, Exit> {
        let arcade = self.visitor.arcade.clone();
        if let Some(size) = self.wire.waiting_input() {
            self.on_input(size)?;
        }
        loop {
            tokio::task::consume_budget().await;
            // News is not wanted twice over, nor where it cannot be seen.
            let wants_news = self.redraw == Redraw::No && !self.stack.is_in_match();
            // Events go first, so that a key always meets the state that the key before it made.
            if let Some(event) = self.visitor.next_event(wants_news).now_or_never() {
                self.on_event(event).await?;
            } else if let Some(key) = self.keys.pop_front() {
                self.on_key(key).await?;
            } else if self.redraw == Redraw::Now && !self.wire.is_backed_up() {
                let frame = self.draw();
                self.wire.write_frame(frame).await?;
            } else {
                let (seated, may_draw) =
                    (self.visitor.is_playing(), self.redraw == Redraw::Soon && !self.wire.is_backed_up());
                let wake_at = self.sequence_deadline.into_iter().chain(self.stale_at).min();
                let event = tokio::select! {
                    biased;
                    event = self.visitor.next_event(wants_news) => Some(event),
                    input = self.wire.next(seated) => self.on_input(input?).map(|()| None)?,
                    () = until(wake_at) => {
                        self.on_time(Instant::now());
                        None
                    }
                    _turn = arcade.slow_lane.acquire(), if may_draw => {
                        self.unsent = self.draw();
                        None
                    }
                };
                match event {
                    Some(event) => self.on_event(event).await?,
                    // Sent only now that the lane is free again, since a client may be slow to take it.
                    None if self.redraw == Redraw::No => {
                        self.wire.write_frame(std::mem::take(&mut self.unsent)).await?
                    }
                    None => {}
                }
            }
        }
    }

    fn draw(&mut self) -> Vec<u8> {
        let started = Instant::now();
        let preferences = self.visitor.preferences;
        self.display.set_look(self.abilities.look(preferences));
        let frame = self.display.frame(|canvas| self.stack.draw(&self.visitor, canvas));
        let mouse = self.display.set_mouse(preferences.mouse && !self.stack.has_text_to_copy(&self.visitor));
        (self.redraw, self.stale_at) = (Redraw::No, frame.stale_in.map(|wait| started + wait));
        METRICS.frame_seconds.observe(started.elapsed().as_secs_f64());
        [&std::mem::take(&mut self.unsent), mouse, &frame.bytes].concat()
    }

    fn on_time(&mut self, now: Instant) {
        if self.sequence_deadline.take_if(|deadline| *deadline <= now).is_some() {
            self.keys.extend(self.decoder.give_up());
        }
        if self.stale_at.take_if(|stale| *stale <= now).is_some() {
            self.redraw = self.redraw.max(Redraw::Soon);
        }
    }

    fn on_input(&mut self, input: Input) -> Result<(), Exit> {
        match input {
            Input::Bytes(bytes) => {
                self.keys = self.decoder.feed_warily(&bytes).into();
                self.sequence_deadline = self.decoder.patience().map(|patience| Instant::now() + patience);
                return Ok(());
            }
            Input::Resized(columns, rows) => {
                let Size { width, height } = self.display.resize(columns, rows);
                if (u32::from(width), u32::from(height)) != (columns, rows) {
                    self.stack.warn(format!(
                        "Your terminal reports a window of {columns}x{rows}, so {width}x{height} is drawn."
                    ));
                }
            }
            Input::Warning(text) => self.stack.warn(text),
            Input::CaughtUp => return Ok(()),
            Input::End => return Err(Exit::Quit),
            Input::Closing(why) => return Err(Exit::Closed(why)),
        }
        self.redraw = Redraw::Now;
        Ok(())
    }

    async fn on_key(&mut self, key: Key) -> Result<(), Exit> {
        self.redraw = Redraw::Now;
        let key = match key {
            Key::Ctrl('c') => return Err(Exit::Quit),
            Key::Ctrl('l') => {
                self.display.forget();
                None
            }
            Key::Click(pointer) => self.display.click(pointer, |canvas| self.stack.draw(&self.visitor, canvas)),
            key => Some(key),
        };
        match key {
            // A key must not play on a board that the window is too small to show.
            Some(key) if page::fits(self.display.size()) => {
                Box::pin(self.stack.press(key, &mut self.visitor)).await.then_some(()).ok_or(Exit::Quit)
            }
            _ => Ok(()),
        }
    }

    async fn on_event(&mut self, event: Event) -> Result<(), Exit> {
        let mut urgency = Redraw::Now;
        match &event {
            Event::Dismissed(why) => return Err(Exit::Closed(why.clone())),
            // The frame can wait for the first snapshot.
            Event::Seated => {
                self.ring();
                urgency = Redraw::No;
            }
            Event::Challenged(..) | Event::Announcement(_) => self.ring(),
            Event::Snapshot(snapshot) => {
                self.wire.note_activity();
                let seat = self.visitor.seat();
                if !snapshot.scene(seat, None).may_move() {
                    self.waiting_since =
                        self.waiting_since.or(Some(Instant::now())).filter(|_| snapshot.ending.is_none());
                } else if self.waiting_since.take().is_some_and(|since| since.elapsed() >= WAIT_WORTH_A_BELL) {
                    self.ring();
                }
                urgency = if seat.is_some() { Redraw::Now } else { Redraw::Soon };
            }
            Event::News => urgency = Redraw::Soon,
            Event::Chat(_) | Event::Unseated(_) | Event::WaitOver(_) => {}
        }
        self.redraw = self.redraw.max(urgency);
        Box::pin(self.stack.hear(&event, &mut self.visitor)).await;
        Ok(())
    }

    fn ring(&mut self) {
        if self.visitor.preferences.bell && !self.unsent.ends_with(b"\x07") {
            self.unsent.push(7);
        }
    }
}

//! The full screen's one loop: it waits for keys, events and time, and sends a frame when something has changed.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

use futures_util::FutureExt;

use super::animator::Motion;
use super::driver::Driver;
use super::frames::Frames;
use super::share_texts::ShareTexts;
use crate::base::cores::meter;
use crate::base::refusal::{Code, Refusal, Result};
use crate::fronts::screen::parts::{areas, banner};
use crate::fronts::shared::{Gone, Input, Stream, Wire, sentences};
use crate::matches::Snapshot;
use crate::session::{Event, Visitor};
use crate::term::{Abilities, Attention, Decoder, Key, Size};

/// A turn that comes after at least this long a wait calls for attention.
const WAIT_WORTH_A_CALL: Duration = Duration::from_secs(4);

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
    LineMode,
    Gone,
}

/// How the full screen has closed.
pub enum Closed {
    ForGood {
        status: u32,
    },
    /// The window was too small.
    ForLineMode {
        session: Box<(Visitor, Wire)>,
        columns: u16,
    },
}

impl From<Gone> for Exit {
    fn from(Gone: Gone) -> Self {
        Self::Gone
    }
}

struct App {
    driver: Driver,
    wire: Wire,
    abilities: Abilities,
    frames: Frames,
    decoder: Decoder,
    keys: VecDeque<Key>,
    /// When an unfinished key sequence stops being waited for.
    sequence_deadline: Option<Instant>,
    redraw: Redraw,
    /// Any motion is to be drawn ahead at once. One that a key begins is not, as the next key may well cut it short.
    draws_ahead: bool,
    /// Bytes that are waiting to go out, ahead of any new frame.
    unsent: Vec<u8>,
    attention: Attention,
    share_texts: ShareTexts,
    /// Since when it has been somebody else's turn.
    waiting_since: Option<Instant>,
}

/// Not an `async fn`, which would keep room for its arguments beside the `App` that they move into.
pub fn run(driver: Driver, wire: Wire, abilities: Abilities) -> impl Future<Output = Result<Closed, Gone>> {
    let attention = Attention::new(abilities);
    let motion = Motion::new(driver.visitor.arcade(), wire.outlet());
    let frames = Frames::new(abilities.look(driver.visitor.preferences()), motion);
    let unsent = [frames.display.opening(), &attention.opening()].concat();
    let mut app = Box::new(App {
        frames,
        driver,
        wire,
        abilities,
        decoder: Decoder::default(),
        keys: VecDeque::new(),
        sequence_deadline: None,
        redraw: Redraw::Now,
        draws_ahead: false,
        unsent,
        attention,
        share_texts: ShareTexts::default(),
        waiting_since: None,
    });
    async move {
        let crashed = |_| Err(Exit::Closed(Refusal::new(Code::InternalError, "Something went wrong in this session.")));
        let Err(exit) = AssertUnwindSafe(app.run()).catch_unwind().await.unwrap_or_else(crashed);
        Box::pin(close(app, exit)).await
    }
}

/// Gives the terminal back, with what the player should keep.
async fn close(mut app: Box<App>, exit: Exit) -> Result<Closed, Gone> {
    app.frames.stop_motion(&mut app.wire);
    let (mut farewell, status) = match exit {
        Exit::Quit => ("Thanks for playing.\r\n".into(), 0),
        Exit::Closed(why) if matches!(why.code, Code::Idle | Code::ShuttingDown) => (format!("{why}\r\n"), 0),
        Exit::Closed(why) => (format!("{why}\r\n"), why.code.exit_status()),
        Exit::LineMode => {
            app.wire.write([&app.attention.closing(), app.frames.display.closing()].concat(), Stream::Text).await?;
            let columns = app.frames.display.size().width;
            return Ok(Closed::ForLineMode { session: Box::new((app.driver.visitor, app.wire)), columns });
        }
        Exit::Gone => return Err(Gone),
    };
    let closing = app.frames.display.closing();
    let App { mut wire, driver, mut attention, share_texts, .. } = *app;
    farewell.insert_str(0, &share_texts.text());
    let visitor = &driver.visitor;
    if visitor.has_seat_kept().await {
        farewell += &format!("{}\r\n", sentences::way_back(&visitor.arcade().address, &visitor.identity(), "-t "));
    }
    drop(driver);
    wire.write([&attention.closing(), closing, farewell.as_bytes()].concat(), Stream::Text).await?;
    Ok(Closed::ForGood { status: status.into() })
}

impl App {
    fn now(&self) -> Instant {
        self.driver.visitor.arcade().clock.now()
    }

    async fn run(&mut self) -> Result<Infallible, Exit> {
        self.wire.greet();
        if let Some(size) = self.wire.waiting_input() {
            self.on_input(size)?;
        }
        loop {
            meter::wait_turn().await;
            // A bulletin is not wanted twice over, nor where it cannot be seen.
            let wants_bulletins = self.redraw == Redraw::No && !self.driver.stack.is_in_match();
            let has_frame = self.redraw == Redraw::Now && !self.wire.is_backed_up();
            if self.keys.is_empty() && !has_frame {
                self.wait(wants_bulletins).await?;
            } else if let Some(event) = self.driver.visitor.next_event(wants_bulletins).now_or_never() {
                // Events go first, so that a key always meets the state that the key before it made.
                self.on_event(event).await?;
            } else if let Some(key) = self.keys.pop_front() {
                self.on_key(key).await?;
            } else {
                let frame = self.draw();
                self.wire.write_frame(frame).await?;
                // Somebody is waiting for this one, so the connection sends it before the session tidies up.
                tokio::task::yield_now().await;
            }
        }
    }

    async fn wait(&mut self, wants_bulletins: bool) -> Result<(), Exit> {
        let arcade = self.driver.visitor.arcade().clone();
        let seated = self.driver.visitor.is_playing();
        let room = self.wire.spare_room();
        let is_stale = self.redraw != Redraw::No;
        // A frame that is late already was held up by this client or its link, and says nothing of the server.
        let timed_due = self.frames.motion_due().filter(|&due| due > self.now());
        self.draws_ahead &= timed_due.is_some() && self.frames.can_draw_ahead();
        let (draws_at_once, stale_at) = (is_stale || self.draws_ahead, self.frames.stale_at());
        let turn_to_draw = async {
            if !draws_at_once {
                arcade.clock.until(stale_at).await;
            }
            let lane = arcade.slow_lane.acquire().await;
            // A bulletin makes thousands of frames due together. This lets any key or move go between one and the next.
            tokio::task::yield_now().await;
            lane
        };
        let alarm = self.driver.alarm();
        self.wire.never_idles = self.driver.visitor.never_idles();
        let mut frame = None;
        tokio::select! {
            biased;
            event = self.driver.visitor.next_event(wants_bulletins) => self.on_event(event).await?,
            input = self.wire.next(seated) => self.on_input(input?)?,
            () = self.driver.bell.notified() => {
                if Box::pin(self.driver.refresh()).await {
                    self.redraw = self.redraw.max(Redraw::Soon);
                }
            }
            () = arcade.clock.until(self.sequence_deadline) => {
                self.sequence_deadline = None;
                self.keys.extend(self.decoder.give_up());
            }
            () = arcade.clock.until(alarm) => {
                self.redraw = Redraw::Now;
                if Box::pin(self.driver.ring()).await.is_break() {
                    return Err(Exit::Quit);
                }
            }
            written = self.frames.motion.finish_write() => written?,
            _lane = turn_to_draw, if room.is_some() => {
                if let Some(due) = timed_due {
                    arcade.pace.note_frame(due, self.now());
                }
                if self.draws_ahead && !is_stale {
                    self.frames.draw_ahead(&self.driver, room.unwrap_or(0));
                } else {
                    frame = Some(self.draw());
                }
                self.draws_ahead = frame.is_some();
            }
        }
        // Sent only now that the lane is free again, since a client may be slow to take it.
        if let Some(frame) = frame {
            self.wire.write_frame(frame).await?;
        }
        Ok(())
    }

    fn draw(&mut self) -> Vec<u8> {
        let now = self.now();
        self.redraw = Redraw::No;
        self.frames.stop_motion(&mut self.wire);
        self.frames.display.has_company = self.driver.visitor.seat().is_none();
        self.frames.display.set_look(self.abilities.look(self.driver.visitor.preferences()));
        let frame = self.frames.draw(&mut self.driver, now);
        let mouse = self.frames.display.set_mouse(self.driver.wants_mouse_reports());
        self.frames
            .display
            .as_one([&std::mem::take(&mut self.unsent), &self.attention.take_bytes(), mouse, &frame].concat())
    }

    fn on_input(&mut self, input: Input) -> Result<(), Exit> {
        match input {
            Input::Bytes(bytes) => {
                self.keys = self.decoder.feed_warily(&bytes).into();
                self.sequence_deadline = self.decoder.patience().map(|patience| self.now() + patience);
                return Ok(());
            }
            Input::Resized(columns, rows) => {
                let Size { width, height } = self.frames.display.resize(columns, rows);
                self.driver.window = self.frames.display.size();
                if (u32::from(width), u32::from(height)) != (columns, rows) {
                    self.driver.stack.warn(format!(
                        "Your terminal reports a window of {columns}x{rows}, so {width}x{height} is drawn."
                    ));
                }
            }
            Input::Warning(text) => self.driver.stack.warn(text),
            Input::CaughtUp => return Ok(()),
            Input::End => return Err(Exit::Quit),
            Input::Closing(why) => return Err(Exit::Closed(why)),
        }
        self.redraw = Redraw::Now;
        Ok(())
    }

    async fn on_key(&mut self, key: Key) -> Result<(), Exit> {
        self.redraw = Redraw::Now;
        match key {
            Key::Focus(has_focus) => self.attention.set_focus(has_focus),
            Key::ReportsFocus => self.attention.expect_focus_reports(),
            key => return self.on_press(key).await,
        }
        Ok(())
    }

    async fn on_press(&mut self, key: Key) -> Result<(), Exit> {
        self.attention.answered();
        if areas::fits(self.frames.display.size()) {
            Box::pin(self.driver.note_seen()).await;
        }
        let key = match key {
            Key::Ctrl('l') => {
                self.frames.display.forget();
                None
            }
            // A phone has no other way to turn them on again.
            Key::Click(_) if !self.driver.visitor.preferences().mouse && !self.abilities.is_browser => None,
            Key::Click(pointer) => self.frames.display.click(pointer, |canvas| self.driver.draw(canvas, self.now())),
            key => Some(key),
        };
        if key == Some(Key::Ctrl('c')) {
            return Err(Exit::Quit);
        }
        if !self.driver.stack.is_typing() && self.wire.is_behind_mark() {
            return Ok(());
        }
        let Some(key) = key else { return Ok(()) };
        // A key must not play on a board that the window is too small to show.
        if !areas::fits(self.frames.display.size()) {
            return if key == Key::Enter { Err(Exit::LineMode) } else { Ok(()) };
        }
        if Box::pin(self.driver.press(&key)).await.is_break() {
            return Err(Exit::Quit);
        }
        Ok(())
    }

    async fn on_event(&mut self, event: Event) -> Result<(), Exit> {
        let mut urgency = Redraw::Now;
        match &event {
            Event::Dismissed(why) => return Err(Exit::Closed(why.clone())),
            // The frame can wait for the first snapshot.
            Event::Seated => {
                self.call("your match has begun");
                urgency = Redraw::No;
            }
            Event::Challenged(challenge) => self.call(&banner::headline(challenge)),
            Event::Announcement(text) => self.call(text),
            Event::Recovered => self.call("you can play on"),
            Event::Snapshot(snapshot) => {
                self.wire.note_activity();
                self.draws_ahead = true;
                self.call_if_turn_has_come(snapshot);
                let visitor = &self.driver.visitor;
                if visitor.seat().is_some() {
                    let in_unicode = self.abilities.look(visitor.preferences()).unicode;
                    self.share_texts.collect(snapshot, &visitor.arcade().address, in_unicode);
                } else {
                    urgency = Redraw::Soon;
                }
            }
            Event::Bulletin | Event::Standings => urgency = Redraw::Soon,
            Event::Chat(_) | Event::Notification(_) | Event::Unseated(_) | Event::WaitOver(_) => {}
        }
        self.redraw = self.redraw.max(urgency);
        let is_sent_home =
            matches!(event, Event::Unseated(_) | Event::WaitOver(_)) && !self.driver.visitor.is_at_table();
        if is_sent_home || matches!(event, Event::Seated) {
            // The screen changes by itself. Keys that are on their way were meant for the one before.
            self.wire.mark();
            if !self.driver.stack.is_typing() {
                self.keys.retain(|key| matches!(key, Key::Ctrl('c') | Key::Focus(_) | Key::ReportsFocus));
            }
        }
        Box::pin(self.driver.hear(&event)).await;
        Ok(())
    }

    fn call_if_turn_has_come(&mut self, snapshot: &Snapshot) {
        let now = self.now();
        if snapshot.ending.is_some() {
            self.waiting_since = None;
        } else if !snapshot.scene(self.driver.visitor.seat(), now).may_move() {
            self.waiting_since.get_or_insert(now);
        } else if self.waiting_since.take().is_some_and(|since| now - since >= WAIT_WORTH_A_CALL) {
            self.call("your turn");
        }
    }

    fn call(&mut self, text: &str) {
        self.attention.call(text, self.driver.visitor.preferences());
    }
}

//! A finished match, which plays by itself and can be paused, hurried and jumped along.

use std::time::{Duration, Instant};

use super::rules::RulesPage;
use crate::fronts::screen::asking::Asking;
use crate::fronts::screen::context::Context;
use crate::fronts::screen::hooks::ResultPanel;
use crate::fronts::screen::page::{Action, Page, Route};
use crate::fronts::screen::parts::areas::{self, Areas, Shape};
use crate::fronts::screen::parts::dice;
use crate::fronts::screen::parts::picture::Picture;
use crate::fronts::screen::parts::result::{self, Finale};
use crate::fronts::screen::parts::scrolling::{self, Strides};
use crate::fronts::screen::parts::widgets::BACK;
use crate::fronts::shared::sentences;
use crate::games::screen::Response;
use crate::matches::Replay;
use crate::term::palette::{ACCENT, FRAME, PINK, PLAIN};
use crate::term::{Canvas, Hint, Key, Rect, columns, rows};

const LEAP: usize = 10;
/// Between two moves, at the ordinary speed.
const PAUSE: Duration = Duration::from_millis(600);
const SPEEDS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];
const ORDINARY_SPEED: usize = 1;
/// Clicks on the bar are numbered from here by their move, clear of any game's.
const BAR_PICKS: usize = 1000;

pub struct ReplayPage {
    moves: usize,
    /// The moves shown. One past the last shows the result.
    step: usize,
    shown_at: Instant,
    /// None if the result is shown without motion.
    finale_began: Option<Instant>,
    is_playing: bool,
    /// Its place in `SPEEDS`.
    speed: usize,
    picture: Picture,
    was_played: bool,
    panel: Option<Box<dyn ResultPanel>>,
}

fn replay<'a>(context: &Context<'a>) -> &'a Replay {
    context.replay.expect("this page is open only while its visitor is at a replay")
}

impl ReplayPage {
    /// For someone who has turned motion off, it waits to be started.
    pub fn new(context: &Context) -> Self {
        let replay = replay(context);
        let end = replay.at(replay.moves());
        Self {
            moves: replay.moves(),
            step: 0,
            shown_at: context.now,
            finale_began: None,
            is_playing: context.wants_motion(),
            speed: ORDINARY_SPEED,
            picture: Picture::new(replay.at(0), None, context),
            was_played: end.was_played(),
            panel: context.result_panel(&end.fixture),
        }
    }

    fn is_at_result(&self) -> bool {
        self.step > self.moves
    }

    fn next_at(&self) -> Option<Instant> {
        let pause = PAUSE.mul_f32(self.picture.snapshot.state.dwell / SPEEDS[self.speed]);
        self.is_playing.then_some(self.shown_at + pause)
    }

    fn go_to(&mut self, step: usize, context: &Context) {
        self.step = step.min(self.moves + 1);
        self.shown_at = context.now;
        if self.is_at_result() {
            self.is_playing = false;
            self.finale_began = context.start_of_motion();
        }
        self.picture.show(replay(context).at(self.step), context);
    }

    fn draw_bar(&self, canvas: &mut Canvas, line: Rect) {
        let state = if self.is_playing { format!("► {}×", SPEEDS[self.speed]) } else { "paused".into() };
        let [label, bar] = columns(line, 6);
        canvas.line(label, 0).put(&state, ACCENT);
        canvas.clickable(label, Key::Char(' '));
        let last = usize::from(bar.width) - 1;
        let done = (last * self.step / (self.moves + 1)) as u16;
        let mut pen = canvas.line(bar, 0);
        pen.repeat('━', done, PLAIN.fg(PINK)).put("●", ACCENT).repeat('─', bar.width - done - 1, PLAIN.fg(FRAME));
        for (index, cell) in bar.columns().enumerate() {
            canvas.clickable(cell, Key::Pick(BAR_PICKS + (index * (self.moves + 1)).div_ceil(last)));
        }
    }
}

impl Page for ReplayPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        self.picture.draw_header(canvas, areas, [format!("move {} of {}", self.step.min(self.moves), self.moves)]);
        if self.is_at_result() {
            let began = self.finale_began;
            let finale = Finale { snapshot: &self.picture.snapshot, own: None, began, panel: self.panel.as_deref() };
            result::draw(canvas, areas.body, finale, context);
        } else {
            self.picture.draw(context, canvas, areas.body);
        }
        self.draw_bar(canvas, rows(areas.footer, 1)[0]);
        if let Some(next_at) = self.next_at() {
            canvas.redraw_in(next_at.saturating_duration_since(context.now));
        }
    }

    fn advance(&mut self, context: &Context) {
        if self.next_at().is_some_and(|next_at| next_at <= context.now) {
            self.go_to(self.step + 1, context);
        }
    }

    /// A narrow window has one row for them, as the bar has the other.
    fn hints(&self, context: &Context) -> Vec<Hint> {
        let toggle = Hint::new("space", if self.is_playing { "pause" } else { "play" });
        let mut hints = vec![toggle, Hint::new("-+", "speed")];
        hints.extend(self.panel.as_ref().map(|panel| panel.hint()));
        if !areas::is_narrow(context.window) {
            hints.insert(2, Hint::new("←→", "step"));
            hints.extend(if self.is_at_result() { vec![Hint::new("i", "dice")] } else { self.picture.hints(context) });
            hints.push(Hint::new("?", "rules"));
        }
        hints.push(BACK);
        hints
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        Some(RulesPage::route(self.picture.snapshot.fixture.variant))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        let (step, is_playing) = match *key {
            Key::Char('-' | '+' | '=') => {
                let change = if *key == Key::Char('-') { -1 } else { 1 };
                self.speed = self.speed.saturating_add_signed(change).min(SPEEDS.len() - 1);
                return Action::Stay;
            }
            _ if let Some(action) = self.panel.as_ref().and_then(|panel| panel.key(key)) => return action,
            Key::Char('i') => return dice::explain(&replay(context).at(self.moves), context).ask(),
            Key::Char(' ') | Key::Enter if self.is_at_result() => (0, true),
            Key::Char(' ') | Key::Enter => {
                self.is_playing = !self.is_playing;
                return Action::Stay;
            }
            Key::Left | Key::Char('h') => (self.step.saturating_sub(1), false),
            Key::Right | Key::Char('l') => (self.step + 1, false),
            Key::Char(tenth @ '0'..='9') => (self.moves * (tenth as usize - '0' as usize) / 10, self.is_playing),
            Key::Pick(pick) if pick >= BAR_PICKS => (pick - BAR_PICKS, self.is_playing),
            _ => match scrolling::moved(self.step, key, Strides { arrow: LEAP, page: LEAP }, self.moves + 1) {
                Some(step) => (step, false),
                None if matches!(self.picture.key(key, context), Response::Handled) => return Action::Stay,
                None => return Action::Pass,
            },
        };
        self.is_playing = is_playing;
        self.go_to(step, context);
        Action::Stay
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, _context: &Context) {
        if let Some(panel) = self.panel.as_mut().filter(|_| self.was_played) {
            panel.ask(asking);
        }
    }

    fn share(&self, context: &Context) -> Option<String> {
        sentences::match_url(context.address, &self.picture.snapshot.fixture.id)
    }

    fn shape(&self) -> Shape {
        Shape::Match
    }
}

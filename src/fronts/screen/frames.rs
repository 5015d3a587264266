//! Drawing frames, and knowing when the next is due.
//!
//! Most of a frame's cost is in cache misses. So the rest of a motion is drawn in one go, and each of
//! its frames then only has to be sent.

use std::collections::VecDeque;
use std::time::Instant;

use super::driver::Driver;
use crate::base::metrics::METRICS;
use crate::term::{Display, Frame, Look, Undo};

/// Enough for any one move.
const MOST_AHEAD: usize = 8;

pub struct Frames {
    pub display: Display,
    due: Due,
    ahead: VecDeque<Ahead>,
}

/// When the frame after some other is to be shown, if nothing happens meanwhile.
#[derive(Default, Clone, Copy)]
struct Due {
    for_motion: Option<Instant>,
    /// As when a clock ticks.
    otherwise: Option<Instant>,
}

struct Ahead {
    bytes: Box<[u8]>,
    undo: Undo,
    next: Due,
}

impl Due {
    fn after(frame: &Frame, shown_at: Instant, driver: &Driver) -> Self {
        Self {
            for_motion: frame.is_moving.then(|| driver.visitor.arcade().pace.next_frame(shown_at)),
            otherwise: frame.stale_in.map(|wait| shown_at + wait),
        }
    }

    fn earliest(self) -> Option<Instant> {
        self.for_motion.into_iter().chain(self.otherwise).min()
    }

    /// Only such a frame can be drawn ahead, as before any other a page may move on.
    fn only_for_motion(self) -> Option<Instant> {
        self.for_motion.filter(|&due| self.otherwise.is_none_or(|other| due < other))
    }
}

fn timed<T>(draw: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let frame = draw();
    METRICS.frame_seconds.observe(started.elapsed().as_secs_f64());
    frame
}

impl Frames {
    pub fn new(look: Look) -> Self {
        Self { display: Display::new(look), due: Due::default(), ahead: VecDeque::new() }
    }

    pub fn stale_at(&self) -> Option<Instant> {
        self.due.earliest()
    }

    pub fn motion_due(&self) -> Option<Instant> {
        self.due.for_motion
    }

    /// What is to be seen now, whatever had been drawn ahead.
    pub fn draw(&mut self, driver: &mut Driver, now: Instant) -> Vec<u8> {
        for unsent in std::mem::take(&mut self.ahead).into_iter().rev() {
            self.display.take_back(unsent.undo);
        }
        driver.advance();
        let frame = timed(|| self.display.frame(|canvas| driver.draw(canvas, now)));
        self.due = Due::after(&frame, now, driver);
        frame.bytes
    }

    /// For when nothing has happened since the last frame, but that time has passed.
    pub fn next_in_time(&mut self, driver: &mut Driver, now: Instant) -> Vec<u8> {
        let is_in_time = |ahead: &mut Ahead| ahead.next.earliest().is_none_or(|next| next > now);
        let bytes = match self.ahead.pop_front_if(is_in_time) {
            Some(ahead) => {
                self.due = ahead.next;
                ahead.bytes.into()
            }
            None => {
                let bytes = self.draw(driver, now);
                self.draw_ahead(driver);
                bytes
            }
        };
        // A frame that changes nothing is not worth waking for.
        while let Some(same) = self.ahead.pop_front_if(|ahead| ahead.bytes.is_empty()) {
            self.due = same.next;
        }
        if self.ahead.is_empty() {
            self.ahead.shrink_to_fit();
        }
        bytes
    }

    fn draw_ahead(&mut self, driver: &Driver) {
        let mut next = self.due;
        while let Some(due) = next.only_for_motion().filter(|_| self.ahead.len() < MOST_AHEAD) {
            let (frame, undo) = timed(|| self.display.frame_with_undo(|canvas| driver.draw(canvas, due)));
            let after = Due::after(&frame, due, driver);
            // A countdown goes by the date, which is not drawn ahead, so the first frame knows best when it ticks.
            next = Due { otherwise: next.otherwise.into_iter().chain(after.otherwise).min(), ..after };
            self.ahead.push_back(Ahead { bytes: frame.bytes.as_slice().into(), undo, next });
        }
    }
}

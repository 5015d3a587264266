//! Drawing frames, and knowing when the next is due.
//!
//! Most of a frame's cost is in cache misses. So the rest of a motion is drawn in one go, and left to the
//! animator to send.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use super::animator::{Ahead, Motion};
use super::driver::Driver;
use crate::base::metrics::METRICS;
use crate::fronts::shared::Wire;
use crate::term::{Display, Frame, Look};

/// Enough for any one move.
const MOST_AHEAD: usize = 8;

pub struct Frames {
    pub display: Display,
    pub motion: Arc<Motion>,
    /// After the last frame that has been drawn, sent or not.
    due: Due,
}

/// When the frame after some other is to be shown, if nothing happens meanwhile.
#[derive(Default, Clone, Copy)]
struct Due {
    for_motion: Option<Instant>,
    /// As when a clock ticks.
    otherwise: Option<Instant>,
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
    pub fn new(look: Look, motion: Arc<Motion>) -> Self {
        Self { display: Display::new(look), motion, due: Due::default() }
    }

    pub fn stale_at(&self) -> Option<Instant> {
        self.due.earliest()
    }

    pub fn motion_due(&self) -> Option<Instant> {
        self.due.for_motion
    }

    /// Takes back whatever was drawn ahead and has not been sent. This comes before any other frame or write.
    pub fn stop_motion(&mut self, wire: &mut Wire) {
        let left = self.motion.stop();
        for unsent in left.unsent.into_iter().rev() {
            self.display.take_back(unsent.undo);
        }
        wire.take_over(left.bytes_sent, left.unfinished);
    }

    /// What is to be seen now.
    pub fn draw(&mut self, driver: &mut Driver, now: Instant) -> Vec<u8> {
        driver.advance();
        let frame = timed(|| self.display.frame(|canvas| driver.draw(canvas, now)));
        self.due = Due::after(&frame, now, driver);
        frame.bytes
    }

    pub fn can_draw_ahead(&self) -> bool {
        self.due.only_for_motion().is_some()
    }

    /// For when the last frame has been written, and nothing has happened since. It stops once `room` bytes are filled.
    pub fn draw_ahead(&mut self, driver: &Driver, room: usize) {
        let mut frames = VecDeque::new();
        let mut filled = 0;
        for _ in 0..MOST_AHEAD {
            let Some(due) = self.due.only_for_motion().filter(|_| filled <= room) else { break };
            let (frame, undo) = timed(|| self.display.frame_ahead(|canvas| driver.draw(canvas, due)));
            let after = Due::after(&frame, due, driver);
            // A countdown goes by the date, which is not drawn ahead, so the first frame knows best when it ticks.
            self.due = Due { otherwise: self.due.otherwise.into_iter().chain(after.otherwise).min(), ..after };
            filled += frame.bytes.len();
            if !frame.bytes.is_empty() {
                frames.push_back(Ahead { due, bytes: self.display.as_one(frame.bytes).as_slice().into(), undo });
            }
        }
        self.motion.start(frames);
    }
}

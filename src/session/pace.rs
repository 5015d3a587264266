//! How often anything that moves gets a frame. When frames come late, everyone's come less often.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::base::sync::lock;

/// Between the frames of a motion, when there is time for them all.
const FULL_PACE: Duration = Duration::from_millis(60);
/// With frames this far apart a motion would be over before its first, so none is begun.
const NO_MOTION: Duration = Duration::from_millis(300);
/// Without motion there are no frames to judge by, so it is tried again after this long. A try that fails holds up moves.
const RESPITE: Duration = Duration::from_secs(20);
/// The pace is judged again this often.
const SPELL: Duration = Duration::from_millis(200);
/// A quarter of a frame. When frames are later than this on average, moves are queueing too.
const TOO_LATE: Duration = Duration::from_millis(15);
/// Fewer frames than this in a spell say nothing of the server.
const FEWEST_FRAMES: u32 = 20;
/// The later the frames, the more they are slowed, within these bounds.
const LEAST_SLOWING: f32 = 1.3;
const MOST_SLOWING: f32 = 2.0;
const QUICKENING: f32 = 0.9;

pub struct Pace(Mutex<Spell>);

struct Spell {
    /// During a respite, this is still to come.
    began: Instant,
    interval: Duration,
    frames: u32,
    lateness: Duration,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Interval(pub Duration);

impl Interval {
    pub fn is_thinned(self) -> bool {
        self.0 > FULL_PACE
    }

    pub fn allows_motion(self) -> bool {
        self.0 < NO_MOTION
    }
}

impl Pace {
    pub fn new(now: Instant) -> Self {
        Self(Mutex::new(Spell::new(now, FULL_PACE)))
    }

    /// Counts a frame of a motion that is drawn now. One that is early was drawn for some other reason.
    pub fn note_frame(&self, due: Instant, now: Instant) {
        let mut spell = lock(&self.0);
        if now >= spell.began.max(due) {
            spell.frames += 1;
            spell.lateness += now - due;
        }
    }

    pub fn interval(&self, now: Instant) -> Interval {
        let mut spell = lock(&self.0);
        let spells = now.saturating_duration_since(spell.began).div_duration_f32(SPELL);
        if spells >= 1.0 {
            // Spells in which nobody asked count as good ones.
            let change = spell.change() * QUICKENING.powf(spells.floor() - 1.0);
            let interval = spell.interval.mul_f32(change).clamp(FULL_PACE, NO_MOTION);
            *spell = Spell::new(if interval == NO_MOTION { now + RESPITE } else { now }, interval);
        }
        Interval(spell.interval)
    }
}

impl Spell {
    fn new(began: Instant, interval: Duration) -> Self {
        Self { began, interval, frames: 0, lateness: Duration::ZERO }
    }

    /// What its frames say that the interval should be multiplied by.
    fn change(&self) -> f32 {
        let allowed = TOO_LATE * self.frames;
        if self.frames < FEWEST_FRAMES || self.lateness <= allowed {
            return QUICKENING;
        }
        self.lateness.div_duration_f32(allowed).clamp(LEAST_SLOWING, MOST_SLOWING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The interval after each of so many spells, in which so many frames are this late.
    fn after(spells: u32, frames: u32, late_ms: u64, pace: &Pace, now: &mut Instant) -> Vec<Interval> {
        let spell = |_| {
            (0..frames).for_each(|_| pace.note_frame(*now, *now + Duration::from_millis(late_ms)));
            *now += SPELL + SPELL / 10;
            pace.interval(*now)
        };
        (0..spells).map(spell).collect()
    }

    #[test]
    fn late_frames_thin_the_motion_by_degrees_until_there_is_none_and_it_comes_back() {
        let mut now = Instant::now();
        let pace = Pace::new(now);
        assert_eq!(after(3, 500, 2, &pace, &mut now), [Interval(FULL_PACE); 3]);
        assert_eq!(after(3, 1, 900, &pace, &mut now), [Interval(FULL_PACE); 3]);
        let overloaded = after(12, 500, 18, &pace, &mut now);
        assert!(overloaded[0].is_thinned() && overloaded[0].allows_motion() && !overloaded[11].allows_motion());
        assert!(overloaded.is_sorted_by_key(|interval| interval.0));
        assert!(!after(1, 0, 0, &pace, &mut now)[0].allows_motion());
        let first_try = after(100, 0, 0, &pace, &mut now).into_iter().find(|interval| interval.allows_motion());
        assert!(first_try.unwrap().0 > 4 * FULL_PACE);
        assert_eq!(pace.interval(now + Duration::from_secs(10)), Interval(FULL_PACE));
    }

    #[test]
    fn a_deep_overload_ends_the_motion_soon_but_one_stall_does_not() {
        let mut now = Instant::now();
        let pace = Pace::new(now);
        let intervals = after(3, 500, 900, &pace, &mut now);
        assert_eq!(intervals.into_iter().map(Interval::allows_motion).collect::<Vec<_>>(), [true, true, false]);
    }
}

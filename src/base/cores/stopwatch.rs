//! How long work has had a core. While the system runs some other thread in its place, the watch stands still.

use std::cell::Cell;
use std::time::{Duration, Instant};

use nix::time::{ClockId, clock_gettime};

/// A thread's CPU time is dear to read. It is not read for work as short as this, and a reading is good for as long.
const MOMENT: Duration = Duration::from_micros(500);

thread_local! {
    static LAST_READING: Cell<Option<Reading>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
struct Reading {
    at: Instant,
    cpu_time: Duration,
}

impl Reading {
    fn take(now: Instant) -> Self {
        let cpu_time = clock_gettime(ClockId::CLOCK_THREAD_CPUTIME_ID).expect("every thread has this clock").into();
        let reading = Self { at: now, cpu_time };
        LAST_READING.set(Some(reading));
        reading
    }
}

/// It is read on the thread that started it.
pub struct Stopwatch {
    started: Instant,
    before: Reading,
}

impl Stopwatch {
    pub fn start() -> Self {
        let started = Instant::now();
        let recent = LAST_READING.get().filter(|reading| started - reading.at < MOMENT);
        Self { started, before: recent.unwrap_or_else(|| Reading::take(started)) }
    }

    /// Right to within a moment.
    pub fn used(&self, now: Instant) -> Duration {
        let passed = now - self.started;
        if passed < MOMENT {
            return passed;
        }
        passed.min(Reading::take(now).cpu_time - self.before.cpu_time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_work_and_not_the_time_without_a_core() {
        let spell = Duration::from_millis(50);
        let watch = Stopwatch::start();
        std::thread::sleep(spell);
        assert!(watch.used(Instant::now()) < spell / 2);

        let watch = Stopwatch::start();
        let cpu_time = || Reading::take(Instant::now()).cpu_time;
        let worked = cpu_time() + spell;
        while cpu_time() < worked {}
        assert!(watch.used(Instant::now()) > spell / 2);
    }
}

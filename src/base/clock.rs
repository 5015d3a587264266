//! The arcade's one clock. It is handed to whatever keeps time, so that a test can move time on.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::calendar::{Day, Time};
use super::sync::{if_any, lock};

const BEAT: Duration = Duration::from_millis(500);
/// A server that does nothing for this long has stalled, as a paused virtual machine does.
pub const STALL: Duration = Duration::from_millis(1500);

/// Nothing tells a process that the date has been corrected.
const DATE_TRUSTED_FOR: Duration = Duration::from_secs(10);

/// How far a movable clock is ahead of the real one.
#[derive(Default, Clone, Copy)]
struct Skipped {
    both: Duration,
    wall_only: Duration,
}

#[derive(Default)]
struct Pulse {
    /// None until `beat` runs.
    last: Option<Instant>,
    stalls: u64,
}

#[derive(Clone, Default)]
pub struct Clock {
    skipped: Option<Arc<watch::Sender<Skipped>>>,
    pulse: Arc<Mutex<Pulse>>,
}

impl Clock {
    pub fn movable() -> Self {
        Self { skipped: Some(Arc::default()), ..Self::default() }
    }

    /// Lets a span pass at once, or with `wall_only` sets the date ahead. False if this clock is not a movable one.
    pub fn skip(&self, span: Duration, wall_only: bool) -> bool {
        let Some(skipped) = &self.skipped else { return false };
        skipped.send_modify(|skipped| if wall_only { skipped.wall_only += span } else { skipped.both += span });
        true
    }

    fn ahead(&self) -> Skipped {
        self.skipped.as_ref().map_or_else(Skipped::default, |skipped| *skipped.borrow())
    }

    /// Runs for ever, so that a stall shows as a missing beat.
    pub async fn beat(&self) {
        loop {
            self.stalls();
            lock(&self.pulse).last = Some(Instant::now());
            tokio::time::sleep(BEAT).await;
        }
    }

    /// How often the server has stalled. Whoever finds a deadline passed looks here before blaming a player.
    pub fn stalls(&self) -> u64 {
        let mut pulse = lock(&self.pulse);
        // Looked at here, because after a stall any task may wake before the one that beats.
        if let Some(gap) = pulse.last.map(|last| last.elapsed()).filter(|&gap| gap > STALL) {
            tracing::warn!(seconds = gap.as_secs_f32(), "the server stalled, so every match's clocks start again");
            pulse.last = Some(Instant::now());
            pulse.stalls += 1;
        }
        pulse.stalls
    }

    /// For deadlines and rates.
    pub fn now(&self) -> Instant {
        Instant::now() + self.ahead().both
    }

    /// For what is stored or shown.
    pub fn time(&self) -> Time {
        let ahead = self.ahead();
        Time(jiff::Timestamp::now().as_second()).plus(ahead.both + ahead.wall_only)
    }

    pub fn today(&self) -> Day {
        self.time().day()
    }

    /// The deadline for a time of day, which is now if that has passed.
    pub fn instant_of(&self, time: Time) -> Instant {
        self.now() + time.since(self.time())
    }

    /// Finishes at a time of day, even if the date is set ahead meanwhile.
    pub async fn until_time(&self, time: Time) {
        let mut skips = self.skipped.as_ref().map(|skipped| skipped.subscribe());
        while self.time() < time {
            let into_second = Duration::from_nanos(jiff::Timestamp::now().subsec_nanosecond().unsigned_abs().into());
            let left = time.since(self.time()).saturating_sub(into_second);
            tokio::select! {
                () = tokio::time::sleep(left.min(DATE_TRUSTED_FOR)) => {}
                () = next_skip(&mut skips) => {}
            }
        }
    }

    /// Never finishes if there is no deadline, and sets no timer then.
    pub async fn until(&self, deadline: Option<Instant>) {
        let Some(deadline) = deadline else { return std::future::pending().await };
        let mut skips = self.skipped.as_ref().map(|skipped| skipped.subscribe());
        loop {
            let left = deadline.saturating_duration_since(self.now());
            if left.is_zero() {
                return tokio::task::yield_now().await;
            }
            tokio::select! {
                () = tokio::time::sleep(left) => return,
                () = next_skip(&mut skips) => {}
            }
        }
    }

    /// None if the work takes longer than `limit`. The limit starts again after a stall.
    pub async fn timeout<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
        let mut work = std::pin::pin!(work);
        loop {
            let stalls = self.stalls();
            let deadline = self.now() + limit;
            tokio::select! {
                biased;
                done = &mut work => return Some(done),
                () = self.until(Some(deadline)) => {}
            }
            if self.stalls() == stalls {
                return None;
            }
        }
    }
}

/// Boxed, since each session waits on several clocks, and only a test's clock is ever skipped.
async fn next_skip<T>(skips: &mut Option<watch::Receiver<T>>) {
    drop(if_any(skips.as_mut().map(|skips| Box::pin(skips.changed()))).await);
}

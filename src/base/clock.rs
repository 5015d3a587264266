//! The arcade's one clock. It is handed to whatever keeps time, so that a test can move time on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::calendar::{Day, Time};
use super::sync::if_any;

#[derive(Clone, Default)]
pub struct Clock {
    /// How far a movable clock is ahead of the real one.
    skipped: Option<Arc<watch::Sender<Duration>>>,
}

impl Clock {
    pub fn movable() -> Self {
        Self { skipped: Some(Arc::default()) }
    }

    /// Lets a span pass at once. False if this clock is not a movable one.
    pub fn skip(&self, span: Duration) -> bool {
        let Some(skipped) = &self.skipped else { return false };
        skipped.send_modify(|skipped| *skipped += span);
        true
    }

    fn ahead(&self) -> Duration {
        self.skipped.as_ref().map_or(Duration::ZERO, |skipped| *skipped.borrow())
    }

    /// For deadlines and rates.
    pub fn now(&self) -> Instant {
        Instant::now() + self.ahead()
    }

    /// For what is stored or shown.
    pub fn time(&self) -> Time {
        Time(jiff::Timestamp::now().as_second()).plus(self.ahead())
    }

    pub fn today(&self) -> Day {
        self.time().day()
    }

    /// The deadline for a time of day, which is now if that has passed.
    pub fn instant_of(&self, time: Time) -> Instant {
        self.now() + time.since(self.time())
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
                _ = if_any(skips.as_mut().map(watch::Receiver::changed)) => {}
            }
        }
    }

    /// None if the work takes longer than `limit`.
    pub async fn timeout<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
        let deadline = self.now() + limit;
        tokio::select! {
            biased;
            done = work => Some(done),
            () = self.until(Some(deadline)) => None,
        }
    }
}

//! Work is charged to the connection that asks for it, by the time that it takes, and one that has used its share waits.
//!
//! A task finds its connection's meter by itself, so a new command or page is charged without knowing of this.

use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Poll, ready};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use ipnet::IpNet;
use tokio::time::Sleep;

use super::metrics::METRICS;
use super::sync::lock;

/// A connection may go on using one part in so many of a core. A key that is held down needs far less.
const SHARE_OF_A_CORE: u32 = 5;
/// It may use its share of this long at once.
const CREDIT: Duration = Duration::from_secs(5);
/// No one step of work takes this long, unless the server or its disk stands still. Credit covers it.
const LARGEST_CHARGE: Duration = Duration::from_millis(500);

tokio::task_local! {
    static CURRENT: Meter;
}

#[derive(Clone)]
struct Meter(Arc<Usage>);

struct Usage {
    origin: IpNet,
    /// When the connection will have paid for all that it has used.
    paid_at: Mutex<Instant>,
    reading: Mutex<Reading>,
}

/// How much of the database's readers a connection has used lately, as the time at which that will be forgotten.
#[derive(Clone, Copy)]
pub struct Reading(Instant);

impl Reading {
    /// A millisecond of reading is remembered for a second.
    const MEMORY: u32 = 1000;
    const MOST: Duration = Duration::from_millis(100);
    /// More than logging in and opening the lobby take.
    const LIGHT: Duration = Duration::from_millis(10);

    pub fn none(now: Instant) -> Self {
        Self(now)
    }

    pub fn add(&mut self, used: Duration, now: Instant) {
        self.0 = now + (self.lately(now) + used).min(Self::MOST) * Self::MEMORY;
    }

    pub fn lately(self, now: Instant) -> Duration {
        self.0.saturating_duration_since(now) / Self::MEMORY
    }

    pub fn is_light(self, now: Instant) -> bool {
        self.lately(now) < Self::LIGHT
    }
}

impl Meter {
    fn new(origin: IpNet, now: Instant) -> Self {
        Self(Arc::new(Usage { origin, paid_at: Mutex::new(now), reading: Mutex::new(Reading::none(now)) }))
    }

    /// None in a task that no connection has asked for.
    fn current() -> Option<Self> {
        CURRENT.try_with(Self::clone).ok()
    }

    fn charge(&self, used: Duration, now: Instant) {
        let mut paid_at = lock(&self.0.paid_at);
        *paid_at = now.max(*paid_at) + used.min(LARGEST_CHARGE) * SHARE_OF_A_CORE;
    }

    /// How long the connection has to wait. None if it need not.
    fn overdraft(&self, now: Instant) -> Option<Duration> {
        lock(&self.0.paid_at).saturating_duration_since(now).checked_sub(CREDIT)
    }

    fn pause(&self) -> Option<Pin<Box<Sleep>>> {
        let wait = self.overdraft(Instant::now())?;
        METRICS.held_back_seconds.inc_by(wait.as_secs_f64());
        Some(Box::pin(tokio::time::sleep(wait)))
    }

    fn timing<T>(&self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let done = CURRENT.sync_scope(self.clone(), work);
        let now = Instant::now();
        self.charge(now - started, now);
        done
    }
}

/// Runs a connection on a new meter. It holds nothing that others wait for, so it can be held back at any point.
pub fn connection<F: Future + Unpin>(origin: IpNet, mut work: F) -> impl Future<Output = F::Output> {
    let meter = Meter::new(origin, Instant::now());
    let mut pause = None;
    std::future::poll_fn(move |context| {
        if pause.is_none() {
            pause = meter.pause();
        }
        // One turn follows each pause, so that its sessions cannot keep it from sending what they have made.
        ready!(pause.as_mut().map_or(Poll::Ready(()), |pause| pause.poll_unpin(context)));
        pause = None;
        meter.timing(|| work.poll_unpin(context))
    })
}

/// Charges a task that is about to be spawned to the connection that spawns it.
pub fn charged<F: Future>(work: F) -> impl Future<Output = F::Output> {
    Payer::current().pays_for_task(work)
}

/// For work that others wait for too. It must not wait its turn as the connection that happens to begin it.
pub fn for_everyone<F: Future>(work: F) -> impl Future<Output = F::Output> {
    Payer(Some(Meter::new(IpNet::default(), Instant::now()))).pays_for_task(work)
}

/// Who pays for work that is done in another task or thread: a connection, or nobody.
pub struct Payer(Option<Meter>);

impl Payer {
    pub fn current() -> Self {
        Self(Meter::current())
    }

    pub fn origin(&self) -> Option<IpNet> {
        self.0.as_ref().map(|meter| meter.0.origin)
    }

    pub fn reading(&self) -> Reading {
        self.0.as_ref().map_or(Reading::none(Instant::now()), |meter| *lock(&meter.0.reading))
    }

    pub fn pays_for_reading<T>(&self, read: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let done = self.pays_for(read);
        if let Some(meter) = &self.0 {
            lock(&meter.0.reading).add(started.elapsed(), Instant::now());
        }
        done
    }

    fn pays_for_task<F: Future>(self, work: F) -> impl Future<Output = F::Output> {
        let mut work = Box::pin(work);
        std::future::poll_fn(move |context| self.pays_for(|| work.poll_unpin(context)))
    }

    pub fn pays_for<T>(&self, work: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(meter) => meter.timing(work),
            None => work(),
        }
    }
}

/// For a session between one key or line and the next, where it holds nothing.
pub async fn wait_turn() {
    // Work is charged when its task yields, so a busy one has to.
    tokio::task::consume_budget().await;
    if let Some(pause) = Meter::current().and_then(|meter| meter.pause()) {
        pause.await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    /// How long a connection waits in a minute, if it asks for work that costs this much so many times a second.
    fn waiting(cost: Duration, times_a_second: u32) -> Duration {
        let start = Instant::now();
        let meter = Meter::new(IpNet::default(), start);
        let mut now = start;
        let mut waited = Duration::ZERO;
        while now < start + Duration::from_secs(60) {
            meter.charge(cost, now);
            let wait = meter.overdraft(now).unwrap_or_default();
            waited += wait;
            now += wait.max(Duration::from_secs(1) / times_a_second);
        }
        waited
    }

    #[test]
    fn a_held_key_never_waits_and_a_flood_mostly_does() {
        assert_eq!(waiting(3 * MILLISECOND, 60), Duration::ZERO);
        assert!(waiting(MILLISECOND, 8000) > Duration::from_secs(50));
    }

    #[test]
    fn a_long_rest_earns_no_more_than_the_credit() {
        let start = Instant::now();
        let meter = Meter::new(IpNet::default(), start);
        let later = start + Duration::from_secs(3600);
        (0..20).for_each(|_| meter.charge(100 * MILLISECOND, later));
        assert_eq!(meter.overdraft(later), Some(Duration::from_secs(5)));
    }

    #[test]
    fn a_stall_of_the_server_holds_nobody_back() {
        let now = Instant::now();
        let meter = Meter::new(IpNet::default(), now);
        meter.charge(Duration::from_secs(30), now);
        assert_eq!(meter.overdraft(now), None);
    }
}

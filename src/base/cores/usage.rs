//! How much work one connection has asked for lately.

use std::time::{Duration, Instant};

/// A connection may go on using one part in so many of a core. A key that is held down needs far less.
const SHARE_OF_A_CORE: u32 = 5;
/// It may use its share of this long at once.
const CREDIT: Duration = Duration::from_secs(5);
/// Hardly any one step of work takes this long, unless the whole machine stands still. Credit covers it.
const LARGEST_CHARGE: Duration = Duration::from_millis(500);
/// More than logging in, resuming a match, and playing it at a person's pace come to.
const BUSY_FROM: Duration = Duration::from_millis(8);
/// After this long, work counts half.
const HALF_LIFE: Duration = Duration::from_secs(5);

pub struct Usage {
    /// When the connection will have paid for all that it has used.
    paid_at: Instant,
    lately: Duration,
    charged_at: Instant,
}

impl Usage {
    pub fn none(now: Instant) -> Self {
        Self { paid_at: now, lately: Duration::ZERO, charged_at: now }
    }

    pub fn charge(&mut self, used: Duration, now: Instant) {
        let used = used.min(LARGEST_CHARGE);
        self.paid_at = now.max(self.paid_at) + used * SHARE_OF_A_CORE;
        let halvings = (now - self.charged_at).div_duration_f32(HALF_LIFE);
        self.lately = self.lately.mul_f32((-halvings).exp2()) + used;
        self.charged_at = now;
    }

    /// How long the connection has to wait, if it has used more than its share.
    pub fn overdraft(&self, now: Instant) -> Option<Duration> {
        self.paid_at.saturating_duration_since(now).checked_sub(CREDIT)
    }

    /// When the connection will stop being busy, if it is. Of two, the sooner has asked for less.
    pub fn busy_until(&self, now: Instant) -> Option<Instant> {
        if self.lately <= BUSY_FROM {
            return None;
        }
        let halvings = self.lately.div_duration_f32(BUSY_FROM).log2();
        Some(self.charged_at + HALF_LIFE.mul_f32(halvings)).filter(|&until| until > now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);
    const MINUTE: Duration = Duration::from_secs(60);

    /// A minute of asking for work that costs this much, so many times a second. Also gives how long it had to wait.
    fn after_a_minute(start: Instant, cost: Duration, times_a_second: u32) -> (Usage, Duration) {
        let mut usage = Usage::none(start);
        let mut now = start;
        let mut waited = Duration::ZERO;
        while now < start + MINUTE {
            usage.charge(cost, now);
            let wait = usage.overdraft(now).unwrap_or_default();
            waited += wait;
            now += wait.max(Duration::from_secs(1) / times_a_second);
        }
        (usage, waited)
    }

    #[test]
    fn a_held_key_never_waits_and_a_flood_mostly_does() {
        let start = Instant::now();
        assert_eq!(after_a_minute(start, 3 * MILLISECOND, 60).1, Duration::ZERO);
        assert!(after_a_minute(start, MILLISECOND, 8000).1 > Duration::from_secs(50));
    }

    #[test]
    fn a_player_is_not_busy_and_a_flood_is_until_soon_after_it_stops() {
        let start = Instant::now();
        let busy_until = |times| after_a_minute(start, MILLISECOND / 2, times).0.busy_until(start + MINUTE);
        assert_eq!(busy_until(2), None);
        assert!(busy_until(10).unwrap() < busy_until(20).unwrap());
        assert!(busy_until(8000).unwrap() < start + 2 * MINUTE);
    }

    #[test]
    fn a_long_rest_earns_no_more_than_the_credit() {
        let start = Instant::now();
        let mut usage = Usage::none(start);
        let later = start + 60 * MINUTE;
        (0..20).for_each(|_| usage.charge(100 * MILLISECOND, later));
        assert_eq!(usage.overdraft(later), Some(Duration::from_secs(5)));
    }

    #[test]
    fn a_stall_of_the_server_holds_nobody_back() {
        let now = Instant::now();
        let mut usage = Usage::none(now);
        usage.charge(Duration::from_secs(30), now);
        assert_eq!(usage.overdraft(now), None);
    }
}

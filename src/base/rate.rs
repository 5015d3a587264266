//! Limits on how often something may happen.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use ipnet::IpNet;

use super::refusal::{Code, Refusal};
use super::sync::{lock, prune_when_full};

pub const MINUTE: Duration = Duration::from_secs(60);
pub const HOUR: Duration = Duration::from_secs(3600);
/// One IPv6 customer is commonly given this much.
const IPV6_CUSTOMER_PREFIX: u8 = 56;

/// The addresses that count as one for every limit.
pub fn origin(address: IpAddr) -> IpNet {
    match address.to_canonical() {
        address @ IpAddr::V6(_) => IpNet::new_assert(address, IPV6_CUSTOMER_PREFIX).trunc(),
        address => address.into(),
    }
}

pub fn too_soon(what: &str, wait: Duration) -> Refusal {
    let refusal = Refusal::new(Code::RateLimited, format!("{what}. Try again in {} s.", wait.as_secs() + 1));
    Refusal { retry_after_ms: Some(wait.as_millis() as u64 + 1), ..refusal }
}

/// So many in each period for each key, all at once if need be.
pub struct RateLimit<K> {
    period: Duration,
    /// 0 turns the limit off.
    allowance: AtomicU32,
    /// When each key's allowance will be whole again.
    debts: Mutex<HashMap<K, Instant>>,
}

impl<K: Hash + Eq> RateLimit<K> {
    pub fn new(allowance: u32, period: Duration) -> Self {
        Self { period, allowance: allowance.into(), debts: Mutex::default() }
    }

    /// A new allowance starts whole for everyone.
    pub fn allow(&self, allowance: u32) {
        if self.allowance.swap(allowance, Ordering::Relaxed) != allowance {
            lock(&self.debts).clear();
        }
    }

    fn cost(&self) -> Option<Duration> {
        self.period.checked_div(self.allowance.load(Ordering::Relaxed))
    }

    /// The error is how long to wait.
    pub fn check(&self, key: &K, now: Instant) -> Result<(), Duration> {
        let Some(cost) = self.cost() else { return Ok(()) };
        let debt = lock(&self.debts).get(key).map_or(Duration::ZERO, |whole| whole.saturating_duration_since(now));
        match (debt + cost).checked_sub(self.period) {
            Some(excess) if !excess.is_zero() => Err(excess),
            _ => Ok(()),
        }
    }

    pub fn charge(&self, key: K, now: Instant) {
        let Some(cost) = self.cost() else { return };
        let mut debts = lock(&self.debts);
        prune_when_full(&mut debts, |whole| *whole > now);
        let whole = debts.entry(key).or_insert(now);
        *whole = now.max(*whole) + cost;
    }

    pub fn take(&self, key: K, now: Instant) -> Result<(), Duration> {
        self.check(&key, now)?;
        self.charge(key, now);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_is_spent_at_once_and_comes_back_evenly() {
        let limit = RateLimit::new(3, MINUTE);
        let start = Instant::now();
        assert_eq!([0; 4].map(|_| limit.take("ann", start)), [Ok(()), Ok(()), Ok(()), Err(MINUTE / 3)]);
        assert_eq!(limit.take("bo", start), Ok(()));
        assert_eq!([0; 2].map(|_| limit.take("ann", start + MINUTE / 3).is_ok()), [true, false]);
    }

    #[test]
    fn old_keys_are_forgotten() {
        let limit = RateLimit::new(1, MINUTE);
        let start = Instant::now();
        (0..10_000).for_each(|key| limit.charge(key, start + MINUTE * key));
        assert!(lock(&limit.debts).len() < 100);
    }

    #[test]
    fn ipv6_counts_by_customer_and_mapped_ipv4_as_itself() {
        let of = |address: &str| origin(address.parse().unwrap()).to_string();
        assert_eq!(of("2001:db8:0:1ff::7"), "2001:db8:0:100::/56");
        assert_eq!(of("::ffff:192.0.2.1"), "192.0.2.1/32");
    }
}

//! Wall-clock time, as it is stored and shown. Clocks within a match use `Instant` instead.

use std::fmt;
use std::time::Duration;

use jiff::Timestamp;
use serde::{Serialize, Serializer};

const DAY_SECONDS: i64 = 86_400;
/// A daily run begun just before midnight gets this long to finish.
const DAILY_GRACE_SECONDS: i64 = 3_600;

/// Seconds since 1970, shown in RFC 3339.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub i64);

/// A UTC day, counted from 1970.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Day(pub i64);

impl Time {
    pub fn plus(self, span: Duration) -> Self {
        Self(self.0.saturating_add_unsigned(span.as_secs()).min(Timestamp::MAX.as_second()))
    }

    pub fn minus(self, span: Duration) -> Self {
        Self(self.0.saturating_sub_unsigned(span.as_secs()).max(0))
    }

    /// Zero if `earlier` is not earlier.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_secs(u64::try_from(self.0 - earlier.0).unwrap_or(0))
    }

    pub fn day(self) -> Day {
        Day(self.0.div_euclid(DAY_SECONDS))
    }

    fn timestamp(self) -> Timestamp {
        Timestamp::from_second(self.0).unwrap_or(Timestamp::MAX)
    }
}

impl Day {
    pub fn end(self) -> Time {
        Time((self.0 + 1) * DAY_SECONDS)
    }

    /// When this day's unfinished runs expire, and its finished ones become public.
    pub fn closing(self) -> Time {
        Time(self.end().0 + DAILY_GRACE_SECONDS)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.timestamp())
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", Time(self.0 * DAY_SECONDS).timestamp().strftime("%Y-%m-%d"))
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_closes_at_one_the_next_morning() {
        let last_second = Time(1_798_243_199);
        assert_eq!(last_second.to_string(), "2026-12-25T23:59:59Z");
        assert_eq!(last_second.day().to_string(), "2026-12-25");
        assert_eq!(last_second.day().end().day().to_string(), "2026-12-26");
        assert_eq!(last_second.day().closing().to_string(), "2026-12-26T01:00:00Z");
    }
}

//! Wall-clock time, as it is stored and shown. Clocks within a match use `Instant` instead.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize, Serializer};

use super::refusal::{Code, Refusal};
use super::text::quoted;

pub(super) const DAY_SECONDS: i64 = 86_400;

/// Seconds since 1970, shown in RFC 3339.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub i64);

/// A UTC day, counted from 1970.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Day(pub i64);

/// A UTC month, by its first day. It is shown as `2026-12`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Month(Day);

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

    pub(super) fn timestamp(self) -> Timestamp {
        Timestamp::from_second(self.0).unwrap_or(Timestamp::MAX)
    }
}

impl Day {
    pub fn plus(self, days: i64) -> Self {
        Self(self.0 + days)
    }

    pub fn month(self) -> Month {
        Month(self.plus(1 - i64::from(self.of_month())))
    }

    /// From 1.
    pub fn of_month(self) -> i8 {
        self.date().day()
    }

    /// From 0 on a Monday to 6 on a Sunday.
    pub fn since_monday(self) -> i64 {
        self.date().weekday().to_monday_zero_offset().into()
    }

    fn date(self) -> Date {
        TimeZone::UTC.to_datetime(Time(self.0 * DAY_SECONDS).timestamp()).date()
    }

    pub fn end(self) -> Time {
        Time((self.0 + 1) * DAY_SECONDS)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.timestamp())
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.date())
    }
}

impl FromStr for Day {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let start = Date::strptime("%Y-%m-%d", text).and_then(|date| TimeZone::UTC.to_timestamp(date.into()));
        let bad = |_| Refusal::new(Code::Usage, format!("{} is not a day. Write one as 2026-12-24.", quoted(text)));
        Ok(Time(start.map_err(bad)?.as_second()).day())
    }
}

impl Month {
    pub fn previous(self) -> Self {
        self.0.plus(-1).month()
    }

    pub fn next(self) -> Self {
        self.0.plus(self.0.date().days_in_month().into()).month()
    }
}

impl fmt::Display for Month {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.0.date().strftime("%Y-%m"))
    }
}

impl FromStr for Month {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let bad = |_| Refusal::new(Code::Usage, format!("{} is not a month. Write one as 2026-12.", quoted(text)));
        format!("{text}-01").parse().map(Self).map_err(bad)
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
    fn days_and_months_read_as_they_are_shown() {
        let leap_day: Day = "2028-02-29".parse().unwrap();
        let month = leap_day.month();
        assert_eq!(
            [month.previous(), month, month.next()].map(|each| each.to_string()),
            ["2028-01", "2028-02", "2028-03"]
        );
        assert_eq!((leap_day.to_string(), "2028-02".parse()), ("2028-02-29".into(), Ok(month)));
        assert!(["2027-02-29", "yesterday", "2028-02", "9999-12-31x"].iter().all(|text| text.parse::<Day>().is_err()));
        assert!(["2028-13", "2028", "2028-02-01"].iter().all(|text| text.parse::<Month>().is_err()));
    }

    #[test]
    fn a_day_ends_at_midnight() {
        let last_second = Time(1_798_243_199);
        assert_eq!(last_second.to_string(), "2026-12-25T23:59:59Z");
        assert_eq!(last_second.day().to_string(), "2026-12-25");
        assert_eq!(last_second.day().end().day().to_string(), "2026-12-26");
        assert_eq!(last_second.day().end().to_string(), "2026-12-26T00:00:00Z");
    }
}

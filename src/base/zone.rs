//! The host's time zone, in which they write times and are shown them.

use jiff::civil::DateTime;
use jiff::tz::{AmbiguousOffset, TimeZone};

use super::calendar::{DAY_SECONDS, Day, Time};
use super::refusal::{Code, Result, refuse};
use super::text::quoted;

#[derive(Clone)]
pub struct Zone(TimeZone);

impl Zone {
    pub const UTC: Self = Self(TimeZone::UTC);

    pub fn of_machine() -> Self {
        Self(TimeZone::system())
    }

    /// Such as `Europe/Berlin`.
    pub fn named(name: &str) -> Option<Self> {
        TimeZone::get(name).ok().filter(|zone| !zone.is_unknown()).map(Self)
    }

    pub fn name(&self) -> &str {
        self.0.iana_name().unwrap_or("this machine's time zone")
    }

    /// `2027-01-08 15:00 CET`
    pub fn show(&self, time: Time) -> String {
        let clock = self.0.to_datetime(time.timestamp()).strftime("%Y-%m-%d %H:%M");
        format!("{clock} {}", self.0.to_offset_info(time.timestamp()).abbreviation())
    }

    /// The date on the wall, and the seconds that the clock there shows since midnight.
    pub fn on_the_wall(&self, time: Time) -> (Day, i64) {
        let shifted = Time(time.0 + i64::from(self.0.to_offset(time.timestamp()).seconds()));
        (shifted.day(), shifted.0.rem_euclid(DAY_SECONDS))
    }

    /// The reverse. An hour that summer time skips gives the next one, and one that it repeats its first time.
    pub fn time_at(&self, day: Day, seconds: i64) -> Time {
        let as_if_utc = Time(day.0 * DAY_SECONDS + seconds);
        let found = self.0.to_timestamp(TimeZone::UTC.to_datetime(as_if_utc.timestamp()));
        found.map_or(as_if_utc, |timestamp| Time(timestamp.as_second()))
    }

    /// `2027-01-08 15:00`, which has to be just one moment here.
    pub fn read(&self, text: &str) -> Result<Time> {
        let Ok(clock) = DateTime::strptime("%Y-%m-%d %H:%M", text.trim().replace('T', " ")) else {
            return refuse(Code::Usage, format!("{} is not a time. Write one as \"2027-01-08 15:00\".", quoted(text)));
        };
        let found = self.0.to_ambiguous_timestamp(clock);
        let trouble = match (found.offset(), found.unambiguous()) {
            (_, Ok(timestamp)) => return Ok(Time(timestamp.as_second())),
            (AmbiguousOffset::Gap { .. }, _) => "never comes, as the clocks skip it for summer time",
            (AmbiguousOffset::Fold { .. }, _) => "comes twice, as the clocks repeat it when summer time ends",
            (AmbiguousOffset::Unambiguous { .. }, _) => "is too far away",
        };
        refuse(Code::Usage, format!("In {}, {} {trouble}. Choose another time.", self.name(), quoted(text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn berlin() -> Zone {
        Zone(TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap())
    }

    #[test]
    fn a_time_reads_as_it_is_shown_unless_summer_time_skips_or_repeats_it() {
        let time = berlin().read("2027-07-08 00:30").unwrap();
        assert_eq!([time.to_string(), berlin().show(time)], ["2027-07-07T22:30:00Z", "2027-07-08 00:30 CEST"]);
        let (day, seconds) = berlin().on_the_wall(time);
        assert_eq!((day.to_string(), seconds, berlin().time_at(day, seconds)), ("2027-07-08".into(), 1800, time));
        for (text, cause) in
            [("2027-03-28 02:30", "never"), ("2027-10-31 02:30", "twice"), ("2027-01-08", "not a time")]
        {
            assert!(berlin().read(text).unwrap_err().message.contains(cause), "{text}");
        }
    }
}

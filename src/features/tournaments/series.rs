//! A tournament that comes round again.

use std::time::Duration;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::base::calendar::Time;
use crate::base::zone::Zone;
use crate::model::RandomCode;

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize, Deserialize)]
pub enum Every {
    #[value(name = "1h")]
    #[serde(rename = "1h")]
    Hour,
    #[value(name = "1d")]
    #[serde(rename = "1d")]
    Day,
    #[value(name = "7d")]
    #[serde(rename = "7d")]
    Week,
}

impl Every {
    pub fn span(self) -> Duration {
        Duration::from_secs(3600 * [1, 24, 7 * 24][self as usize])
    }

    pub fn in_words(self) -> &'static str {
        ["every hour", "every day", "every week"][self as usize]
    }
}

/// Stored as JSON, so a field may be added but never renamed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// Tells it from another that comes round at the same times.
    name: String,
    pub every: Every,
    /// What the host's clock shows at its start. It is kept, as one start may be moved by an hour that is skipped.
    seconds_after_midnight: i64,
}

impl Series {
    pub fn beginning(first_start: Time, every: Every, zone: &Zone) -> Self {
        let name = RandomCode::<10>::random().to_string();
        Self { name, every, seconds_after_midnight: zone.on_the_wall(first_start).1 }
    }

    /// The first start after the `last` that is later than `missed_until`.
    pub fn next_start(&self, last: Time, missed_until: Time, zone: &Zone) -> Time {
        let mut start = self.following(last, zone);
        while start <= missed_until {
            start = self.following(start, zone);
        }
        start
    }

    fn following(&self, start: Time, zone: &Zone) -> Time {
        let days = match self.every {
            Every::Hour => return start.plus(self.every.span()),
            Every::Day => 1,
            Every::Week => 7,
        };
        zone.time_at(zone.on_the_wall(start).0.plus(days), self.seconds_after_midnight)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn starts(first: &str, every: Every) -> Vec<String> {
        let zone = Zone::named("Europe/Berlin").unwrap();
        let first = zone.read(first).unwrap();
        let series = Series::beginning(first, every, &zone);
        let starts = std::iter::successors(Some(first), |&last| Some(series.next_start(last, last, &zone)));
        starts.skip(1).take(2).map(|start| zone.show(start)).collect()
    }

    #[test]
    fn a_series_keeps_its_hour_through_both_changes_of_summer_time() {
        assert_eq!(starts("2027-03-19 15:00", Every::Week), ["2027-03-26 15:00 CET", "2027-04-02 15:00 CEST"]);
        assert_eq!(starts("2027-03-27 02:30", Every::Day), ["2027-03-28 03:30 CEST", "2027-03-29 02:30 CEST"]);
        assert_eq!(starts("2027-10-30 02:30", Every::Day), ["2027-10-31 02:30 CEST", "2027-11-01 02:30 CET"]);
        assert_eq!(starts("2027-10-31 01:30", Every::Hour), ["2027-10-31 02:30 CEST", "2027-10-31 02:30 CET"]);
    }
}

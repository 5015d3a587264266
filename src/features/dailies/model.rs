//! The daily deals, as one player finds them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::calendar::{Day, Time};
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::base::text::count;
use crate::features::boards::{Best, Board, Score};
use crate::features::news::{Happening, Mark};
use crate::model::{Format, Terms, Way, sealed};
use crate::rules::Variant;

/// A run that was begun just before midnight gets this long to finish.
const GRACE: Duration = Duration::from_secs(60 * 60);

/// A run of that day's deal.
pub struct DailyRun(pub Day);

impl Way for DailyRun {
    fn name(&self) -> &'static str {
        "daily"
    }

    fn terms(&self, variant: Variant, ranked: bool) -> Terms {
        let terms = Terms::of_deal(variant, ranked, closing(self.0));
        // A day has its board even in a variant that has none for all time.
        Terms { scored: ranked, day: Some(self.0), has_squares: true, repeatable: false, ..terms }
    }

    fn again(&self, _: Time) -> Result<Format> {
        refuse(Code::DailyPlayed, "There is one attempt a day.")
    }

    fn title(&self, variant: Variant) -> String {
        Board { variant, day: Some(self.0) }.title()
    }

    fn why_sealed(&self) -> Refusal {
        sealed(Code::DailySealed, "A daily run", &closing(self.0).to_string())
    }
}

/// When a day's unfinished runs expire, and its finished ones become public.
pub fn closing(day: Day) -> Time {
    day.end().plus(GRACE)
}

#[derive(Default)]
pub struct Dailies {
    pub today: Day,
    /// Runs that were begun before midnight can still finish, so nobody has won yet.
    pub is_yesterday_open: bool,
    pub streak: Streak,
    pub games: Vec<Daily>,
}

impl Dailies {
    pub fn days_in_a_row(&self) -> u32 {
        self.streak.on(self.today)
    }
}

pub struct Daily {
    pub variant: Variant,
    pub attempt: Attempt,
    /// The first few of those who share first place.
    pub yesterdays_winners: Vec<Score>,
}

impl Daily {
    /// Their names, and the first one's score.
    pub fn who_won_yesterday(&self) -> Option<(String, &Score)> {
        let (first, others) = self.yesterdays_winners.split_first()?;
        let names = match others {
            [] => first.name.clone(),
            [second] => format!("{} and {}", first.name, second.name),
            _ => format!("{} and others", first.name),
        };
        Some((names, first))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Attempt {
    Unused,
    Unfinished,
    /// With its place on the day's board, if it earned one.
    Used(Option<Best>),
}

/// Days in a row with a daily run played to its end.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Streak {
    pub last_day: Option<Day>,
    /// Up to `last_day`.
    pub length: u32,
    pub longest: u32,
    /// Every daily run that was played to its end.
    pub runs: u32,
}

impl Streak {
    /// Yesterday's still stands, because today's run may be yet to come.
    pub fn on(self, today: Day) -> u32 {
        if self.last_day >= Some(today.plus(-1)) { self.length } else { 0 }
    }

    /// Of one that has ended by a missed day, until another begins. One day alone was no streak.
    pub fn broken_length(self, today: Day) -> Option<u32> {
        Some(self.length).filter(|&length| length > 1 && self.on(today) == 0)
    }

    pub fn after_run_of(self, day: Day) -> Self {
        let length = if self.last_day >= Some(day) { self.length } else { self.on(day) + 1 };
        Self { last_day: self.last_day.max(Some(day)), length, longest: self.longest.max(length), runs: self.runs + 1 }
    }
}

/// A player's final place.
#[derive(Serialize, Deserialize)]
pub struct DailyClosed {
    pub day: Day,
    pub place: u32,
    pub of: u32,
    /// How many others have the same place.
    #[serde(default)]
    pub shared_with: u32,
}

impl Happening for DailyClosed {
    const KIND: &str = "daily_closed";

    fn in_words(&self, variant: Variant, _: &str) -> String {
        let Self { day, place, of, shared_with } = *self;
        let game = variant.title();
        let level =
            if shared_with > 0 { format!(", level with {}", count(shared_with, "other")) } else { String::new() };
        match (place, of) {
            (_, 1) => format!("Only you finished the daily {game} of {day}."),
            (1, _) => format!("You won the daily {game} of {day}, in a field of {of}{level}."),
            _ => format!("You were number {place} of {of} in the daily {game} of {day}{level}."),
        }
    }

    fn mark(&self) -> Mark {
        if self.place == 1 && self.of > 1 { Mark::Victory } else { Mark::Plain }
    }
}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_counts_once_and_a_day_missed_ends_the_streak() {
        let after = |days: &[i64]| days.iter().fold(Streak::default(), |streak, &day| streak.after_run_of(Day(day)));
        assert_eq!([6, 7, 8].map(|today| after(&[4, 5, 5, 6]).on(Day(today))), [3, 3, 0]);
        assert_eq!(after(&[4, 5, 7]), Streak { last_day: Some(Day(7)), length: 1, longest: 2, runs: 3 });
    }
}

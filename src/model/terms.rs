//! The ways to play, and what each of them means for a match.

use std::time::Duration;

use super::board::Board;
use crate::base::calendar::{Day, Time};
use crate::rules::{Discipline, Seat};

/// How long a match without clocks waits for its player.
const PARKED_FOR: Duration = Duration::from_secs(7 * 86_400);

/// Only the store and `Terms::of` look at this. Everything else asks the terms.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    /// Two people, each on their own connection.
    Duel,
    Bot,
    Solo,
    OneKeyboard {
        host: Seat,
    },
    Daily(Day),
    /// Either run of a dare.
    Dare {
        expires: Time,
    },
}

/// A seed and a setup that several solo runs share. Until it closes, nobody may watch, replay or record any of them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Deal {
    /// For everyone, for a day.
    Daily(Day),
    /// For two.
    Dare,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Duel => "duel",
            Self::Bot => "bot",
            Self::Solo => "solo",
            Self::OneKeyboard { .. } => "one-keyboard",
            Self::Daily(_) => "daily",
            Self::Dare { .. } => "dare",
        }
    }

    /// The same, for a match in which the players have changed seats.
    pub fn swapped(self) -> Self {
        match self {
            Self::OneKeyboard { host } => Self::OneKeyboard { host: host.other() },
            other => other,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Terms {
    /// Two people play it over two connections. They have clocks, can chat, and both must ask for a rematch.
    pub clocked: bool,
    /// It moves ratings, if both players have keys.
    pub rated: bool,
    /// The leaderboard that its scores go to.
    pub scored: Option<Board>,
    pub deal: Option<Deal>,
    /// Starting another match gives this one up. Otherwise that is refused.
    pub yields: bool,
    pub expiry: Expiry,
    /// Another like it can be begun from its result.
    pub repeatable: bool,
    /// The seat of the one player who is connected, and who moves for both.
    pub host: Option<Seat>,
}

/// When an unfinished match stops waiting for its player.
#[derive(Clone, Copy, PartialEq)]
pub enum Expiry {
    /// Its clocks see to that.
    Never,
    At(Time),
    AfterAbsence(Duration),
}

impl Expiry {
    /// For a match whose player was last there at `seen`.
    pub fn time(self, seen: Time) -> Option<Time> {
        match self {
            Self::Never => None,
            Self::At(time) => Some(time),
            Self::AfterAbsence(span) => Some(seen.plus(span)),
        }
    }
}

impl Terms {
    pub fn of(discipline: Discipline, format: Format, ranked: bool) -> Self {
        let is_scored = ranked && discipline.variant.has_leaderboard();
        let casual = Self {
            clocked: false,
            rated: false,
            scored: is_scored.then_some(Board::of(discipline)),
            deal: None,
            yields: true,
            expiry: Expiry::AfterAbsence(PARKED_FOR),
            repeatable: true,
            host: None,
        };
        match format {
            Format::Bot | Format::Solo => casual,
            Format::OneKeyboard { host } => Self { host: Some(host), ..casual },
            Format::Duel => Self {
                clocked: true,
                rated: ranked && discipline.variant.rated,
                yields: false,
                expiry: Expiry::Never,
                ..casual
            },
            Format::Daily(day) => Self {
                scored: is_scored.then_some(Board { discipline, day: Some(day) }),
                deal: Some(Deal::Daily(day)),
                yields: false,
                expiry: Expiry::At(day.closing()),
                repeatable: false,
                ..casual
            },
            Format::Dare { expires } => Self {
                rated: ranked && discipline.variant.rated,
                scored: None,
                deal: Some(Deal::Dare),
                yields: false,
                expiry: Expiry::At(expires),
                ..casual
            },
        }
    }

    pub fn day(self) -> Option<Day> {
        if let Some(Deal::Daily(day)) = self.deal { Some(day) } else { None }
    }

    /// One person plays it with nobody waiting on them, so it can be set aside for a match with somebody else.
    pub fn is_practice(self) -> bool {
        self.yields && self.host.is_none()
    }
}

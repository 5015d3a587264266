//! The ways to play, and what each of them means for a match.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};

use crate::base::calendar::{Day, Time};
use crate::base::refusal::{Code, Refusal, Result};
use crate::rules::{Seat, Variant};

/// How long a match without clocks waits for its player.
const PARKED_FOR: Duration = Duration::from_secs(7 * 86_400);

/// How a match is played. Only `Terms::of` and loading look inside this. Everything else asks the terms.
#[derive(Clone)]
pub enum Format {
    /// Two people, each on their own connection.
    Duel,
    Bot,
    Solo,
    OneKeyboard {
        host: Seat,
    },
    Feature(Arc<dyn Way>),
}

/// A way to play that a feature brings.
pub trait Way: Any + Send + Sync {
    /// As it is stored, so never to be changed.
    fn name(&self) -> &'static str;

    fn terms(&self, variant: Variant, ranked: bool) -> Terms;

    /// The way of the next match, for a player who asks for another from this one's result.
    fn again(&self, now: Time) -> Result<Format>;

    /// What the key for that next match is said to bring.
    fn next_called(&self) -> &'static str {
        "another"
    }

    fn title(&self, variant: Variant) -> String {
        variant.title()
    }

    /// For its player, before their first move.
    fn introduction(&self) -> Option<&'static str> {
        None
    }

    /// For whoever wants to see a run while its deal is open.
    fn why_sealed(&self) -> Refusal {
        sealed(Code::MatchLive, "That run", "its deal has closed")
    }

    /// What it adds to each `state` of line mode.
    fn fields(&self) -> Fields {
        Fields::new()
    }
}

/// What a feature adds to an object of JSON.
pub type Fields = Map<String, Value>;

pub fn sealed(code: Code, what: &str, until: &str) -> Refusal {
    let what = format!("{what} cannot be watched, replayed or recorded, and only its player can review it");
    Refusal::new(code, format!("{what}, until {until}."))
}

impl Format {
    pub fn of(way: impl Way) -> Self {
        Self::Feature(Arc::new(way))
    }

    pub fn way(&self) -> Option<&dyn Way> {
        if let Self::Feature(way) = self { Some(&**way) } else { None }
    }

    /// By this a feature knows its own matches.
    pub fn downcast<T: Way>(&self) -> Option<&T> {
        (self.way()? as &dyn Any).downcast_ref()
    }

    /// As it is stored, so never to be changed.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Duel => "duel",
            Self::Bot => "bot",
            Self::Solo => "solo",
            Self::OneKeyboard { .. } => "one-keyboard",
            Self::Feature(way) => way.name(),
        }
    }

    /// That of the next match, in which the players change seats.
    pub fn again(&self, now: Time) -> Result<Self> {
        match self {
            Self::OneKeyboard { host } => Ok(Self::OneKeyboard { host: host.other() }),
            Self::Feature(way) => way.again(now),
            same => Ok(same.clone()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Terms {
    /// Two people play it over two connections. They have clocks, can chat, and both must ask for a rematch.
    pub clocked: bool,
    /// It moves ratings, if both players have keys.
    pub rated: bool,
    /// Its scores go to a leaderboard.
    pub scored: bool,
    /// Its scores are that day's, and are kept apart from all others.
    pub day: Option<Day>,
    /// Other runs have the same seed and setup. Until that deal closes, nobody may watch, replay or record any of them.
    pub shares_deal: bool,
    /// Another run of its deal may be shown beside it.
    pub may_have_ghost: bool,
    /// Its result has a row of squares, which tell how the run went.
    pub has_squares: bool,
    /// The time for a first move. It runs for the absent too, so walking away is never free.
    pub first_move: Option<Duration>,
    /// Nobody at it needs time to see a move. Its bots do not pause, and no clock is longer than its first move's.
    pub is_between_programs: bool,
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
    /// Its clocks see to that, or those of its room.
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
    pub fn of(variant: Variant, format: &Format, ranked: bool) -> Self {
        let casual = Self {
            clocked: false,
            rated: false,
            scored: ranked && variant.has_leaderboard(),
            day: None,
            shares_deal: false,
            may_have_ghost: false,
            has_squares: false,
            first_move: None,
            is_between_programs: false,
            yields: true,
            expiry: Expiry::AfterAbsence(PARKED_FOR),
            repeatable: true,
            host: None,
        };
        match format {
            Format::Bot | Format::Solo => casual,
            Format::OneKeyboard { host } => Self { host: Some(*host), ..casual },
            Format::Duel => {
                Self { clocked: true, rated: ranked && variant.rated, yields: false, expiry: Expiry::Never, ..casual }
            }
            Format::Feature(way) => way.terms(variant, ranked),
        }
    }

    /// For a run alone of a shared deal, which has to be finished by `expiry`, and before any other match.
    pub fn of_deal(variant: Variant, ranked: bool, expiry: Time) -> Self {
        let solo = Self::of(variant, &Format::Solo, ranked);
        Self { shares_deal: true, yields: false, expiry: Expiry::At(expiry), ..solo }
    }

    /// One person plays it with nobody waiting on them, so it can be set aside for a match with somebody else.
    pub fn is_practice(self) -> bool {
        self.yields && self.host.is_none()
    }
}

/// For a `json!({...})`.
pub fn fields(object: Value) -> Fields {
    if let Value::Object(fields) = object { fields } else { Fields::new() }
}

/// A run alone that is to be begun.
pub struct Run {
    pub variant: Variant,
    pub ranked: bool,
    pub format: Format,
}

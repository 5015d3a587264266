//! What a player can do, and how it is written.

use std::fmt;
use std::str::FromStr;

use super::floor::Action;
use crate::base::refusal::Refusal;
use crate::rules::bad_move;

pub const EXAMPLES: &str = "step up, jump right, shove down, shoot left, wait, take 1, leave, retry";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Move {
    Act(Action),
    /// A relic of the three on the stairs, counted from 0.
    Take(usize),
    Leave,
    /// Gives up one try at a riddle.
    Retry,
}

impl Move {
    pub fn all() -> impl Iterator<Item = Self> {
        Action::all().map(Self::Act).chain((0..3).map(Self::Take)).chain([Self::Leave, Self::Retry])
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        Self::all().find(|chosen| chosen.to_string() == text).ok_or_else(|| bad_move(text, EXAMPLES))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Act(action) => action.fmt(formatter),
            Self::Take(index) => write!(formatter, "take {}", index + 1),
            Self::Leave => formatter.write_str("leave"),
            Self::Retry => formatter.write_str("retry"),
        }
    }
}

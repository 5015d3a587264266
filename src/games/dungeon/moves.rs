//! What a runner can do, and how it is written.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::about::ABOUT;
use crate::base::refusal::Refusal;
use crate::rules::{Direction, Pos, bad_move};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
pub enum Move {
    Step(Direction),
    Jump(Direction),
    Hop,
    Lunge(Direction),
    Strike(Direction),
    Shoot(Direction),
    Open,
    Brace,
}

impl Move {
    pub fn all() -> impl Iterator<Item = Self> {
        let aimed = [Self::Step, Self::Jump, Self::Lunge, Self::Strike, Self::Shoot];
        aimed.into_iter().flat_map(|aim| Direction::ALL.map(aim)).chain([Self::Hop, Self::Open, Self::Brace])
    }

    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Step(way) | Self::Jump(way) | Self::Lunge(way) | Self::Strike(way) | Self::Shoot(way) => Some(way),
            Self::Hop | Self::Open | Self::Brace => None,
        }
    }

    /// The place that it lands on or hits, if it is aimed.
    pub fn target(self, from: Pos) -> Option<Pos> {
        let way = self.direction()?;
        let beside = from.towards(way);
        Some(if matches!(self, Self::Jump(_) | Self::Shoot(_)) { beside.towards(way) } else { beside })
    }

    fn words(self) -> (&'static str, Option<&'static str>) {
        let verb = match self {
            Self::Step(_) => "step",
            Self::Jump(_) => "jump",
            Self::Lunge(_) => "lunge",
            Self::Strike(_) => "strike",
            Self::Shoot(_) => "shoot",
            Self::Hop => "hop",
            Self::Open => "open",
            Self::Brace => "brace",
        };
        (verb, self.direction().map(Direction::name))
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let words = text.split_once(' ').map_or((text, None), |(verb, direction)| (verb, Some(direction)));
        Self::all().find(|action| action.words() == words).ok_or_else(|| bad_move(text, ABOUT.moves))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.words() {
            (verb, Some(direction)) => write!(formatter, "{verb} {direction}"),
            (verb, None) => formatter.write_str(verb),
        }
    }
}

impl From<Move> for String {
    fn from(action: Move) -> Self {
        action.to_string()
    }
}

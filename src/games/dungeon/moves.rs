//! What a runner can do, and how it is written.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::about::ABOUT;
use crate::base::refusal::Refusal;
use crate::game::{Direction, bad_move};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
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

    fn words(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Step(direction) => ("step", Some(direction.name())),
            Self::Jump(direction) => ("jump", Some(direction.name())),
            Self::Lunge(direction) => ("lunge", Some(direction.name())),
            Self::Strike(direction) => ("strike", Some(direction.name())),
            Self::Shoot(direction) => ("shoot", Some(direction.name())),
            Self::Hop => ("hop", None),
            Self::Open => ("open", None),
            Self::Brace => ("brace", None),
        }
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

impl TryFrom<String> for Move {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl From<Move> for String {
    fn from(action: Move) -> Self {
        action.to_string()
    }
}

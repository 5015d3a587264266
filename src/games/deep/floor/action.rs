//! What the hero can do on a floor.

use std::fmt;

use crate::rules::Direction;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Step(Direction),
    Jump(Direction),
    Shove(Direction),
    Shoot(Direction),
    #[default]
    Wait,
}

impl Action {
    /// Those that spend nothing come first.
    pub fn all() -> impl Iterator<Item = Self> {
        let spending = [Self::Jump, Self::Shove, Self::Shoot].into_iter().flat_map(|aim| Direction::ALL.map(aim));
        Direction::ALL.map(Self::Step).into_iter().chain([Self::Wait]).chain(spending)
    }

    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Step(way) | Self::Jump(way) | Self::Shove(way) | Self::Shoot(way) => Some(way),
            Self::Wait => None,
        }
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Step(_) => "step",
            Self::Jump(_) => "jump",
            Self::Shove(_) => "shove",
            Self::Shoot(_) => "shoot",
            Self::Wait => "wait",
        }
    }

    pub fn takes_breath(self) -> bool {
        matches!(self, Self::Jump(_) | Self::Shove(_))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.direction() {
            Some(way) => write!(formatter, "{} {}", self.verb(), way.name()),
            None => formatter.write_str(self.verb()),
        }
    }
}

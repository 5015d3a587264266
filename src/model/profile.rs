//! What is known of a player: ratings, bests and keys.

use serde::Serialize;

use super::board::Best;
use super::daily::Dailies;
use crate::base::calendar::Time;
use crate::game::{About, Discipline, Level};

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Rating {
    pub rating: i64,
    pub provisional: bool,
}

impl std::fmt::Display for Rating {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}{}", self.rating, if self.provisional { "?" } else { "" })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Rated {
    pub rank: u32,
    pub name: String,
    #[serde(flatten)]
    pub rating: Rating,
}

#[derive(Default)]
pub struct Profile {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub ratings: Vec<(&'static About, Rating)>,
    pub bests: Vec<(Discipline, Best)>,
    pub dailies: Dailies,
    /// Easiest first, for each game.
    pub bots_beaten: Vec<(&'static About, Vec<Level>)>,
}

#[derive(Debug, Clone, Serialize)]
pub struct LinkedKey {
    pub fingerprint: String,
    pub added: Time,
}

//! What is known of a player: ratings, bests and keys.

use serde::Serialize;

use super::board::Best;
use super::daily::Dailies;
use crate::base::calendar::Time;
use crate::rules::{About, Discipline, Level};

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
    pub form: Vec<Form>,
}

/// Whether a player is getting better at a game: the mean lapse of their latest matches, and of those before.
pub struct Form {
    pub game: &'static About,
    /// What a lapse counts.
    pub unit: &'static str,
    pub recent: f64,
    /// None until there are two matches to compare.
    pub earlier: Option<f64>,
    /// How many each of the two is the mean of.
    pub matches: usize,
}

impl Form {
    /// On either side of the comparison.
    pub const MOST_MATCHES: usize = 5;

    /// `lapses` are newest first. None if there are none.
    pub fn of(game: &'static About, unit: &'static str, lapses: &[f64]) -> Option<Self> {
        let matches = (lapses.len() / 2).clamp(1, Self::MOST_MATCHES);
        let mut means = lapses.chunks_exact(matches).map(|chunk| chunk.iter().sum::<f64>() / matches as f64);
        Some(Self { game, unit, recent: means.next()?, earlier: means.next(), matches })
    }

    /// A change by less than a tenth is no trend.
    pub fn trend(&self) -> &'static str {
        match self.earlier {
            None => "new",
            Some(earlier) if self.recent < earlier * 0.9 => "improving",
            Some(earlier) if self.recent * 0.9 > earlier => "slipping",
            Some(_) => "steady",
        }
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct LinkedKey {
    pub fingerprint: String,
    pub added: Time,
}

/// A player, as an operator's list has them.
#[derive(Serialize)]
pub struct Listed {
    pub name: String,
    pub guest: bool,
    pub keys: u32,
    pub matches: u32,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub last_played: Option<Time>,
}

//! Leaderboards, and the scores on them.

use serde::{Deserialize, Serialize};

use crate::base::calendar::{Day, Month, Time};
use crate::features::news::Happening;
use crate::model::{MatchId, PlayerId};
use crate::rules::{Catalog, Variant};

pub const TOP_FIVE: u32 = 5;

#[derive(Clone, Copy, PartialEq)]
pub struct Board {
    pub variant: Variant,
    /// Set for a daily challenge.
    pub day: Option<Day>,
}

impl Board {
    pub fn of(variant: Variant) -> Self {
        Self { variant, day: None }
    }

    /// On a daily's board, equal scores share a place. On the others, the earlier is ahead.
    pub fn shares_places(self) -> bool {
        self.day.is_some()
    }

    /// What a new score's place is worth, in words. `earlier` was its player's best until now.
    pub fn earned(self, place: u32, merit: i64, earlier: Option<PersonalBest>) -> Vec<String> {
        let mut earned = vec![match place {
            _ if self.day.is_some() => format!("number {place} so far today"),
            1..=TOP_FIVE => format!("number {place} in the Top 5"),
            _ => format!("ranked {place}"),
        }];
        if let Some(earlier) = earlier {
            let score = self.variant.unit.of(earlier.score);
            let is_best = merit < earlier.merit;
            earned.push(if is_best { format!("a personal best (was {score})") } else { format!("best ever {score}") });
        }
        earned
    }

    pub fn title(self) -> String {
        match self.day {
            Some(day) => format!("Daily {}, {day}", self.variant.title()),
            None => self.variant.title(),
        }
    }
}

/// Which of a board's scores count. By default, all do.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Filter {
    pub month: Option<Month>,
    /// Only each player's best.
    pub best: bool,
}

impl Filter {
    /// To follow a board's title.
    pub fn label(self) -> String {
        let month = self.month.map_or(String::new(), |month| format!(", {month}"));
        format!("{month}{}", if self.best { ", one row each" } else { "" })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Score {
    pub rank: u32,
    #[serde(skip)]
    pub player: PlayerId,
    pub name: String,
    pub guest: bool,
    pub score: i64,
    pub turns: u32,
    #[serde(rename = "match")]
    pub match_id: MatchId,
    pub at: Time,
}

/// A player's best on one board.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Best {
    pub score: i64,
    pub rank: u32,
}

/// A player's best at one variant.
#[derive(Clone, Copy)]
pub struct PersonalBest {
    pub merit: i64,
    pub score: i64,
    /// Set if it was made in a daily.
    pub day: Option<Day>,
}

#[derive(Clone)]
pub struct Leaderboard {
    pub board: Board,
    pub filter: Filter,
    pub limit: u32,
    pub entries: Vec<Score>,
}

/// The variants that have a daily board.
pub fn daily_variants(catalog: Catalog) -> impl Iterator<Item = Variant> {
    catalog.variants().filter(|variant| variant.daily)
}

/// A score has been pushed out of the Top 5.
#[derive(Serialize, Deserialize)]
pub struct PlaceLost {
    pub score: i64,
}

impl Happening for PlaceLost {
    const KIND: &str = "place_lost";

    fn in_words(&self, variant: Variant, other: &str) -> String {
        format!("{other} pushed your {} out of the {} Top 5.", variant.unit.of(self.score), variant.title())
    }
}

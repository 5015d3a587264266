//! What a game says about itself. Menus, help and leaderboards are all made from this.

use serde::{Deserialize, Serialize};

use crate::base::text::count;

pub struct About {
    pub id: &'static str,
    pub title: &'static str,
    pub tagline: &'static str,
    /// What a player does, for the welcome's sentence: `find pairs`.
    pub pitch: &'static str,
    /// Raised when a rule changes. The old behaviour has to stay for matches stored under older numbers.
    pub rules_version: u32,
    /// Paragraphs, one a line.
    pub rules: &'static str,
    /// The notation, by example.
    pub moves: &'static str,
    /// For the full screen: each key, what it does, and any price.
    pub keys: &'static [[&'static str; 3]],
    /// The question that the variants answer.
    pub variant_prompt: &'static str,
    pub variants: &'static [AboutVariant],
    pub default_variant: usize,
    /// Line mode shows the Top 5 before each match.
    pub shows_top_five: bool,
}

impl About {
    /// Without any article, to stand beside other words.
    pub fn short_title(&self) -> &'static str {
        self.title.trim_start_matches("The ")
    }
}

impl PartialEq for About {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

pub struct AboutVariant {
    pub id: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    /// What a player is trying to do, in two lines at most. Help begins with it.
    pub point: &'static str,
    pub bots: &'static [Level],
    pub solo: bool,
    pub one_keyboard: bool,
    /// At most one variant of a game has a daily deal, and it can be played alone.
    pub daily: bool,
    /// Skill decides it, so duels move ratings.
    pub rated: bool,
    /// Why it has no leaderboard, if it has none.
    pub unranked_because: Option<&'static str>,
    /// What a solo score counts, and the leaderboard's.
    pub unit: Unit,
    pub par: Option<f64>,
    /// About how long a person takes to play it.
    pub usual_seconds: u32,
    /// Its deals can be easier or harder, and take a search to make.
    pub has_difficulty: bool,
    /// What its ending leads to.
    pub way_on: Option<WayOn>,
}

/// Something else to try.
#[derive(Clone, Copy)]
pub struct WayOn {
    pub game: &'static str,
    pub variant: &'static str,
    /// What the key that leads to it is said to bring.
    pub name: &'static str,
    /// A sentence for the ending.
    pub lure: &'static str,
    /// It is shown only to someone who has won a score.
    pub must_be_earned: bool,
}

impl AboutVariant {
    pub fn has_leaderboard(&self) -> bool {
        self.unranked_because.is_none()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Turns,
    Tries,
    Points,
    Gold,
}

impl Unit {
    pub fn of(self, score: i64) -> String {
        match self {
            Self::Turns => count(score, "turn"),
            Self::Tries => count(score, "try"),
            Self::Points => count(score, "point"),
            Self::Gold => format!("{score} gold"),
        }
    }

    pub fn is_fewer_better(self) -> bool {
        matches!(self, Self::Turns | Self::Tries)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

impl Level {
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|level| level.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

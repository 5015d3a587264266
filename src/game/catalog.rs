//! What there is to play. Menus, help and leaderboards are all made from this.

use serde::{Deserialize, Serialize};

use super::AnyGame;
use crate::refusal::{Refusal, refuse};
use crate::text::{count, listed, quoted};

pub struct About {
    pub id: &'static str,
    pub title: &'static str,
    pub tagline: &'static str,
    /// Raised when a rule changes. The old behaviour has to stay for matches stored under older numbers.
    pub rules_version: u32,
    /// Paragraphs, one a line.
    pub rules: &'static str,
    /// The notation, by example.
    pub moves: &'static str,
    /// The keys of the full screen, one a line.
    pub keys: &'static str,
    /// The question that the variants answer.
    pub variant_prompt: &'static str,
    pub variants: &'static [Variant],
    pub default_variant: usize,
}

pub struct Variant {
    pub id: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    pub bots: &'static [Level],
    pub solo: bool,
    pub one_keyboard: bool,
    pub daily: bool,
    /// Skill decides it, so duels move ratings.
    pub rated: bool,
    pub leaderboard: bool,
    /// What a solo score counts, and the leaderboard's.
    pub unit: Unit,
    /// What a score counts between two players.
    pub duel_unit: Unit,
    pub par: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// Fewer is better.
    Turns,
    /// More is better.
    Points,
}

impl Unit {
    pub fn of(self, score: i64) -> String {
        count(score, if self == Self::Turns { "turn" } else { "point" })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

impl Level {
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

/// One variant of one game.
#[derive(Clone, Copy)]
pub struct Discipline {
    pub game: &'static dyn AnyGame,
    pub variant: &'static Variant,
}

impl Discipline {
    pub fn all_of(game: &'static dyn AnyGame) -> impl Iterator<Item = Self> {
        game.about().variants.iter().map(move |variant| Self { game, variant })
    }

    pub fn default_of(game: &'static dyn AnyGame) -> Self {
        Self { game, variant: &game.about().variants[game.about().default_variant] }
    }

    pub fn about(self) -> &'static About {
        self.game.about()
    }

    pub fn ids(self) -> (&'static str, &'static str) {
        (self.about().id, self.variant.id)
    }

    pub fn title(self) -> String {
        match self.about().variants {
            [_] => self.about().title.into(),
            _ => format!("{} {}", self.about().title, self.variant.title),
        }
    }

    pub fn unit(self, players: usize) -> Unit {
        if players == 1 { self.variant.unit } else { self.variant.duel_unit }
    }
}

impl PartialEq for Discipline {
    fn eq(&self, other: &Self) -> bool {
        self.ids() == other.ids()
    }
}

#[derive(Clone, Copy)]
pub struct Catalog(pub &'static [&'static dyn AnyGame]);

impl Catalog {
    /// The one whose Top 5 greets players and fills TopScore.txt.
    pub fn featured(self) -> Discipline {
        Discipline::default_of(self.0[0])
    }

    pub fn daily(self) -> Option<Discipline> {
        self.disciplines().find(|discipline| discipline.variant.daily)
    }

    pub fn disciplines(self) -> impl Iterator<Item = Discipline> {
        self.0.iter().flat_map(|&game| Discipline::all_of(game))
    }

    pub fn game(self, id: &str) -> Result<&'static dyn AnyGame, Refusal> {
        self.0.iter().copied().find(|game| game.about().id.eq_ignore_ascii_case(id)).ok_or_else(|| {
            let known = listed(self.0.iter().map(|game| game.about().id));
            Refusal::new("unknown_game", format!("No game is called {}. Try: {known}.", quoted(id)))
        })
    }

    pub fn find(self, game: &str, variant: Option<&str>) -> Result<Discipline, Refusal> {
        let game = self.game(game)?;
        let Some(wanted) = variant else { return Ok(Discipline::default_of(game)) };
        if let Some(found) = Discipline::all_of(game).find(|each| each.variant.id.eq_ignore_ascii_case(wanted)) {
            return Ok(found);
        }
        let (title, known) = (game.about().title, listed(game.about().variants.iter().map(|variant| variant.id)));
        refuse("unknown_variant", format!("{title} has no variant {}. Try: {known}.", quoted(wanted)))
    }
}

//! What there is to play, and finding it by name.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use super::about::{About, AboutVariant};
use super::erased::AnyGame;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::base::text::{listed, quoted};

/// One variant of one game.
#[derive(Clone, Copy)]
pub struct Variant {
    pub game: &'static dyn AnyGame,
    pub details: &'static AboutVariant,
}

impl Variant {
    /// The refusal names a variant that has it, if the game has one.
    pub fn require(self, what: &str, has_it: impl Fn(&AboutVariant) -> bool) -> Result<(), Refusal> {
        if has_it(&self) {
            return Ok(());
        }
        let other = Self::all_of(self.game).find(|other| has_it(other));
        let hint = other.map_or(String::new(), |other| format!(" Try: {}.", other.words()));
        refuse(Code::UnsupportedMode, format!("{} has no {what}.{hint}", self.title()))
    }

    pub fn all_of(game: &'static dyn AnyGame) -> impl Iterator<Item = Self> {
        game.about().variants.iter().map(move |details| Self { game, details })
    }

    pub fn default_of(game: &'static dyn AnyGame) -> Self {
        Self { game, details: &game.about().variants[game.about().default_variant] }
    }

    pub fn about(self) -> &'static About {
        self.game.about()
    }

    pub fn ids(self) -> (&'static str, &'static str) {
        (self.about().id, self.id)
    }

    pub fn title(self) -> String {
        match self.about().variants {
            [_] => self.about().title.into(),
            _ => format!("{} {}", self.about().short_title(), self.title),
        }
    }

    /// As a command names it: `boat-race oars`, or `dungeon`.
    pub fn words(self) -> String {
        match self.about().variants {
            [_] => self.about().id.into(),
            _ => format!("{} {}", self.about().id, self.id),
        }
    }
}

impl Deref for Variant {
    type Target = AboutVariant;

    fn deref(&self) -> &AboutVariant {
        self.details
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ids().fmt(formatter)
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.ids().hash(state);
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.ids() == other.ids()
    }
}

#[derive(Clone, Copy)]
pub struct Catalog(pub &'static [&'static dyn AnyGame]);

impl PartialEq for Catalog {
    fn eq(&self, other: &Self) -> bool {
        self.variants().eq(other.variants())
    }
}

impl Catalog {
    /// The one whose Top 5 greets players and fills TopScore.txt.
    pub fn featured(self) -> Variant {
        Variant::default_of(self.0[0])
    }

    pub fn has(self, variant: Variant) -> bool {
        self.position(variant).is_some()
    }

    /// Of the variant's game.
    pub fn position(self, variant: Variant) -> Option<usize> {
        self.0.iter().position(|game| game.about() == variant.about())
    }

    pub fn variants(self) -> impl Iterator<Item = Variant> {
        self.0.iter().flat_map(|&game| Variant::all_of(game))
    }

    pub fn game(self, id: &str) -> Result<&'static dyn AnyGame, Refusal> {
        self.0.iter().copied().find(|game| game.about().id.eq_ignore_ascii_case(id)).ok_or_else(|| {
            let known = listed(self.0.iter().map(|game| game.about().id));
            Refusal::new(Code::UnknownGame, format!("No game is called {}. Try: {known}.", quoted(id)))
        })
    }

    pub fn find(self, game: &str, variant: Option<&str>) -> Result<Variant, Refusal> {
        let game = self.game(game)?;
        let Some(wanted) = variant else { return Ok(Variant::default_of(game)) };
        if let Some(found) = Variant::all_of(game).find(|each| each.id.eq_ignore_ascii_case(wanted)) {
            return Ok(found);
        }
        let title = game.about().title;
        let known = listed(game.about().variants.iter().map(|variant| variant.id));
        refuse(Code::UnknownVariant, format!("{title} has no variant {}. Try: {known}.", quoted(wanted)))
    }
}

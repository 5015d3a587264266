//! Which variant and which leaderboard some words name.

use super::model::{Board, Filter, daily_variants};
use crate::base::calendar::Day;
use crate::base::refusal::{Code, Result, refuse};
use crate::rules::{AboutVariant, Catalog, Variant};

/// What `top` and `arcade leaderboard` are given.
#[derive(Default)]
pub struct BoardWords<'a> {
    pub game: Option<&'a str>,
    pub variant: Option<&'a str>,
    pub daily: bool,
    pub day: Option<&'a str>,
    /// Empty for this month.
    pub month: Option<&'a str>,
    pub best: bool,
}

impl BoardWords<'_> {
    pub fn find(&self, catalog: Catalog, today: Day) -> Result<(Board, Filter)> {
        let day = self.day.map(str::parse).transpose()?.or(self.daily.then_some(today));
        let month =
            self.month.map(|text| if text.is_empty() { Ok(today.month()) } else { text.parse() }).transpose()?;
        if day.is_some() && month.is_some() {
            return refuse(Code::Usage, "A daily board is one day's. Choose one of --daily and --month.");
        }
        let variant = match (self.game, day) {
            (Some(game), Some(_)) => daily_of(catalog, game, self.variant)?,
            (Some(game), None) => catalog.find(game, self.variant)?,
            (None, _) => day.and(featured_daily(catalog)).unwrap_or(catalog.featured()),
        };
        if day.is_none() {
            variant.require("leaderboard", AboutVariant::has_leaderboard)?;
        }
        Ok((Board { variant, day }, Filter { month, best: self.best }))
    }
}

/// A game has one daily, so its variant need not be named.
pub fn daily_of(catalog: Catalog, game: &str, variant: Option<&str>) -> Result<Variant> {
    let named = catalog.find(game, variant)?;
    let daily = Variant::all_of(named.game).find(|each| each.daily && variant.is_none()).unwrap_or(named);
    daily.require("daily challenge", |variant| variant.daily)?;
    Ok(daily)
}

/// The daily that is meant when no game is named: the first that is its game's own default.
fn featured_daily(catalog: Catalog) -> Option<Variant> {
    daily_variants(catalog).find(|&daily| daily == Variant::default_of(daily.game))
}

//! Which variant and which leaderboard some words name, and whether it can be played or shown in that way.

use super::command::Opponent;
use crate::base::calendar::Day;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::features::boards::{Board, Filter};
use crate::rules::{Catalog, Discipline, Variant};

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
    pub fn find(&self, catalog: Catalog, today: Day) -> Result<(Board, Filter), Refusal> {
        let day = self.day.map(str::parse).transpose()?.or(self.daily.then_some(today));
        let month =
            self.month.map(|text| if text.is_empty() { Ok(today.month()) } else { text.parse() }).transpose()?;
        if day.is_some() && month.is_some() {
            return refuse(Code::Usage, "A daily board is one day's. Choose one of --daily and --month.");
        }
        let discipline = match (self.game, day) {
            (Some(game), Some(_)) => daily_of(catalog, game, self.variant)?,
            (Some(game), None) => catalog.find(game, self.variant)?,
            (None, _) => day.and(catalog.featured_daily()).unwrap_or(catalog.featured()),
        };
        require(discipline, "leaderboard", Variant::has_leaderboard)?;
        Ok((Board { discipline, day }, Filter { month, best: self.best }))
    }
}

/// A game has one daily, so its variant need not be named.
pub fn daily_of(catalog: Catalog, game: &str, variant: Option<&str>) -> Result<Discipline, Refusal> {
    let named = catalog.find(game, variant)?;
    let daily = Discipline::all_of(named.game).find(|each| each.variant.daily && variant.is_none()).unwrap_or(named);
    require(daily, "daily challenge", |variant| variant.daily)?;
    Ok(daily)
}

/// The opponent, if the variant can be played that way.
pub fn offered(discipline: Discipline, opponent: Opponent, ranked: bool) -> Result<Opponent, Refusal> {
    let bots = discipline.variant.bots;
    match opponent {
        Opponent::Nobody => require(discipline, "solo game", |variant| variant.solo)?,
        Opponent::Daily if !ranked => refuse(Code::Usage, "A daily run is never unranked.")?,
        Opponent::Dared(_) => require(discipline, "dares", Variant::has_dares)?,
        Opponent::Companion(_) => require(discipline, "game for two at one keyboard", |variant| variant.one_keyboard)?,
        // Where luck decides, one bot is as hard as another.
        Opponent::Bot(level) if !bots.contains(&level) => {
            require(discipline, "bot", |variant| !variant.bots.is_empty())?;
            return Ok(Opponent::Bot(bots[0]));
        }
        _ => {}
    }
    Ok(opponent)
}

/// The refusal names a variant that has it, if the game has one.
fn require(discipline: Discipline, what: &str, has_it: impl Fn(&Variant) -> bool) -> Result<(), Refusal> {
    if has_it(discipline.variant) {
        return Ok(());
    }
    let other = Discipline::all_of(discipline.game).find(|other| has_it(other.variant));
    let hint = other.map_or(String::new(), |other| format!(" Try: {}.", other.words()));
    refuse(Code::UnsupportedMode, format!("{} has no {what}.{hint}", discipline.title()))
}

//! What is in a player's cabinet.

use std::collections::BTreeSet;

use crate::base::calendar::{Day, Time};
use crate::features::dailies::Streak;
use crate::model::{MatchId, Player};
use crate::players::Results;
use crate::rules::{About, Catalog, Feat, Medal, Variant};

pub const ALL_ROUNDER: Feat = Feat::new("all-rounder", "All-rounder", "Earn a feat in every game.");
pub const GRAND_MASTER: Feat = Feat::new("grand-master", "Grand master", "Beat the hard bot at every game.");
pub const WEEKS_SHOWN: i64 = 5;

/// Each with its game. Those that span the games come last.
pub fn every_feat(catalog: Catalog) -> impl Iterator<Item = (Option<&'static About>, Feat)> {
    let of_games = catalog.0.iter().flat_map(|game| game.feats().into_iter().map(|feat| (Some(game.about()), feat)));
    of_games.chain([ALL_ROUNDER, GRAND_MASTER].map(|feat| (None, feat)))
}

/// The place of one feat.
pub struct Trophy {
    pub game: Option<&'static About>,
    pub feat: Feat,
    pub earned: Option<Earned>,
}

#[derive(Clone)]
pub struct Earned {
    pub at: Time,
    pub by: MatchId,
    /// That match has not been pruned.
    pub can_be_replayed: bool,
}

impl Trophy {
    pub fn shelf_title(&self) -> &'static str {
        self.game.map_or("All games", |game| game.title)
    }
}

pub struct Cabinet {
    /// None for someone who has never played.
    pub owner: Option<Player>,
    pub results: Results,
    pub trophies: Vec<Trophy>,
    /// Which of them to try for next.
    pub next: Option<usize>,
    /// How many of each, gold first.
    pub medals: [(Medal, u32); 3],
    pub bests: Vec<(Variant, i64)>,
    pub calendar: Calendar,
}

impl Cabinet {
    pub fn shelves(&self) -> impl Iterator<Item = &[Trophy]> {
        self.trophies.chunk_by(|one, other| one.game == other.game)
    }

    /// Where it is on the web. A guest's is always empty, and has no page.
    pub fn path(&self) -> Option<String> {
        self.owner.as_ref().filter(|owner| !owner.guest).map(|owner| format!("/players/{}", owner.name))
    }
}

/// `3 of 6`
pub fn tally(trophies: &[Trophy]) -> String {
    format!("{} of {}", trophies.iter().filter(|trophy| trophy.earned.is_some()).count(), trophies.len())
}

/// The easiest that is left in the game that was played last, or else in any that is on offer.
pub fn within_reach(trophies: &[Trophy], last_played: Option<&str>, offered: Catalog) -> Option<usize> {
    let is_open = |trophy: &Trophy| {
        trophy.earned.is_none() && trophy.game.is_none_or(|game| offered.0.iter().any(|each| each.about() == game))
    };
    let is_in_last_game = |trophy: &Trophy| trophy.game.is_some_and(|game| Some(game.id) == last_played);
    let first_in_last_game = trophies.iter().position(|trophy| is_open(trophy) && is_in_last_game(trophy));
    first_in_last_game.or_else(|| trophies.iter().position(is_open))
}

/// The last few weeks of dailies.
pub struct Calendar {
    pub today: Day,
    pub streak: Streak,
    /// Those on which one was played to its end.
    pub days: BTreeSet<Day>,
}

impl Calendar {
    pub fn first_day(today: Day) -> Day {
        today.plus(-today.since_monday() - 7 * (WEEKS_SHOWN - 1))
    }

    /// Each from its Monday. The last stops at today.
    pub fn weeks(&self) -> impl Iterator<Item = impl Iterator<Item = Day>> {
        let today = self.today;
        let week = move |week| (0..7).map(move |day| Self::first_day(today).plus(7 * week + day));
        (0..WEEKS_SHOWN).map(move |index| week(index).filter(move |&day| day <= today))
    }

    /// The streak tells of days whose matches were pruned before they were ever put in a calendar.
    pub fn was_played(&self, day: Day) -> bool {
        let Streak { last_day, length, .. } = self.streak;
        self.days.contains(&day) || last_day.is_some_and(|last| day <= last && day > last.plus(-i64::from(length)))
    }

    /// `Streak 3, best 8`
    pub fn heading(&self) -> String {
        format!("Streak {}, best {}", self.streak.on(self.today), self.streak.longest)
    }
}

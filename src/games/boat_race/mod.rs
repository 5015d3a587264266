//! Boat Race: roll a die down a river of traps and currents.

mod about;
mod bot;
mod chart;
mod coach;
mod drawing;
mod feats;
mod river;
mod rules;
#[cfg(test)]
mod tests;
mod text;

pub use rules::BoatRace;

use crate::games::screen::{Drawn, Legend, Poster, Together};
use crate::rules::{About, Feat, Game, Lessons, Reviewer, Words};

impl Game for BoatRace {
    const ABOUT: About = about::ABOUT;
    const WORDS: Words<Self> = Words { narrate: text::narrate, board: text::board, recap: text::recap };
    const REVIEWER: Option<Reviewer<Self>> =
        Some(Reviewer { judge: coach::review::review, compare_with_bots: None, lapse_unit: "turns lost a race" });
    const LESSONS: Option<Lessons<Self>> = Some(coach::lessons::all);
    type Bot = bot::Helm;

    fn all_feats() -> Vec<Feat> {
        feats::FEATS.all()
    }
}

impl Drawn for BoatRace {
    type Screen = drawing::screen::RiverScreen;
    const LEGEND: &[Legend] = drawing::legend::ALL;
    const TOGETHER: Option<Together<rules::View>> = Some(drawing::fleet::paint);
    const POSTER: Poster = drawing::poster::paint;
}

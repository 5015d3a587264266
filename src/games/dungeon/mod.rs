//! The Dungeon: three levels, one purse of points, and everything has its price.

mod about;
mod advice;
mod bot;
mod coach;
mod drawing;
mod feats;
mod generate;
mod map;
mod monsters;
mod moves;
mod prices;
mod rules;
mod run;
mod tally;
#[cfg(test)]
mod tests;
mod text;

pub use rules::Dungeon;

use crate::games::screen::{Drawn, Legend, Poster};
use crate::rules::{About, Feat, Game, Lessons, Reviewer, Words};

impl Game for Dungeon {
    const ABOUT: About = about::ABOUT;
    const WORDS: Words<Self> = Words { narrate: text::narrate, board: text::board, recap: text::recap };
    const REVIEWER: Option<Reviewer<Self>> = Some(Reviewer {
        judge: coach::review::review,
        compare_with_bots: Some(coach::medals::award),
        lapse_unit: "points thrown away a run",
    });
    const LESSONS: Option<Lessons<Self>> = Some(coach::lessons::all);
    type Bot = bot::Delver;

    fn all_feats() -> Vec<Feat> {
        feats::FEATS.all()
    }
}

impl Drawn for Dungeon {
    type Screen = drawing::screen::DungeonScreen;
    const LEGEND: &[Legend] = drawing::legend::ALL;
    const POSTER: Poster = drawing::poster::paint;
}

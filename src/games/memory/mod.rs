//! Memory: turn two cards, and keep them if they match.

mod about;
mod board;
mod bot;
mod coach;
mod drawing;
mod feats;
mod par;
mod rules;
#[cfg(test)]
mod tests;
mod text;

pub use rules::Memory;

use crate::games::screen::{Drawn, Legend, Poster};
use crate::rules::{About, Feat, Game, Lessons, Reviewer, Words};

impl Game for Memory {
    const ABOUT: About = about::ABOUT;
    const WORDS: Words<Self> = Words { narrate: text::narrate, board: text::board, recap: text::recap };
    const REVIEWER: Option<Reviewer<Self>> =
        Some(Reviewer { judge: coach::review::review, compare_with_bots: None, lapse_unit: "slips in ten pairs" });
    const LESSONS: Option<Lessons<Self>> = Some(coach::lessons::all);
    type Bot = bot::Recall;

    fn all_feats() -> Vec<Feat> {
        feats::FEATS.all()
    }
}

impl Drawn for Memory {
    type Screen = drawing::screen::TableScreen;
    const LEGEND: &[Legend] = drawing::legend::ALL;
    const POSTER: Poster = drawing::poster::paint;
}

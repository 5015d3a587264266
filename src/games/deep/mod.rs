//! The Deep: tactics with no dice, as a descent of ten floors or as a riddle of one room.

mod about;
mod bot;
mod coach;
mod dealing;
mod drawing;
mod feats;
mod floor;
mod lookahead;
mod moves;
mod narration;
mod rules;
mod run;
#[cfg(test)]
mod tests;
mod view;
mod words;

pub use rules::Deep;

use crate::games::screen::{Drawn, Legend, Poster};
use crate::rules::{About, Feat, Game, Lessons, Reviewer, Words};

impl Game for Deep {
    const ABOUT: About = about::ABOUT;
    const WORDS: Words<Self> = Words { narrate: narration::narrate, board: narration::board, recap: words::recap };
    const REVIEWER: Option<Reviewer<Self>> = Some(Reviewer {
        judge: coach::review,
        compare_with_bots: None,
        lapse_unit: "hearts thrown away in ten floors",
    });
    const LESSONS: Option<Lessons<Self>> = Some(coach::lessons::all);
    type Bot = bot::Diver;

    fn all_feats() -> Vec<Feat> {
        feats::FEATS.all()
    }
}

impl Drawn for Deep {
    type Screen = drawing::screen::DeepScreen;
    const LEGEND: &[Legend] = drawing::legend::ALL;
    const POSTER: Poster = drawing::poster::paint;
}

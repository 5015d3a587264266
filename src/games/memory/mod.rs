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

use crate::games::screen::{Drawn, Legend, Occasion};
use crate::rules::{About, Feat, Game, Lessons, Recap, Reviewer, Scene};
use crate::term::Painter;

impl Game for Memory {
    const ABOUT: About = about::ABOUT;
    const REVIEWER: Option<Reviewer<Self>> =
        Some(Reviewer { judge: coach::review::review, compare_with_bots: None, lapse_unit: "slips in ten pairs" });
    const LESSONS: Option<Lessons<Self>> = Some(coach::lessons::all);
    type Bot = bot::Recall;

    fn narrate(view: &rules::View, scene: &Scene) -> String {
        text::narrate(view, scene)
    }

    fn board(view: &rules::View, scene: &Scene) -> String {
        text::board(view, scene)
    }

    fn recap(view: &rules::View, scene: &Scene) -> Recap {
        text::recap(view, scene)
    }

    fn all_feats() -> Vec<Feat> {
        feats::FEATS.all()
    }
}

impl Drawn for Memory {
    type Screen = drawing::screen::TableScreen;
    const LEGEND: &[Legend] = drawing::legend::ALL;

    fn poster(painter: &mut Painter, occasion: Occasion) {
        drawing::poster::paint(painter, occasion);
    }
}

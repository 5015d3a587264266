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

use crate::games::screen::{Drawn, Legend, Occasion, Together};
use crate::rules::{About, Feat, Game, Lessons, Recap, Reviewer, Scene};
use crate::term::Painter;

impl Game for BoatRace {
    const ABOUT: About = about::ABOUT;
    const REVIEWER: Option<Reviewer<Self>> =
        Some(Reviewer { judge: coach::review::review, compare_with_bots: None, lapse_unit: "turns lost a race" });
    const LESSONS: Option<Lessons<Self>> = Some(coach::lessons::all);
    type Bot = bot::Helm;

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

impl Drawn for BoatRace {
    type Screen = drawing::screen::RiverScreen;
    const LEGEND: &[Legend] = drawing::legend::ALL;
    const TOGETHER: Option<Together<rules::View>> = Some(drawing::fleet::paint);

    fn poster(painter: &mut Painter, occasion: Occasion) {
        drawing::poster::paint(painter, occasion);
    }
}

//! Boat Race: roll a die down a river of traps and currents.

mod about;
mod art;
mod bot;
mod chart;
mod course;
mod legend;
mod lessons;
mod panel;
mod poster;
mod review;
mod river;
mod rules;
mod scenery;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub use rules::BoatRace;

use crate::game::{About, Game, Lesson, Recap, Review, Scene, Step, Variant};
use crate::games::screen::{Drawn, Legend, Occasion};
use crate::term::Painter;

impl Game for BoatRace {
    const ABOUT: About = about::ABOUT;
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

    fn review(_variant: &Variant, opening: rules::View, steps: impl Iterator<Item = Step<Self>>) -> Review {
        review::review(opening, steps)
    }

    fn lessons() -> Vec<Lesson<Self>> {
        lessons::all()
    }
}

impl Drawn for BoatRace {
    type Screen = screen::RiverScreen;
    const LEGEND: &[Legend] = legend::ALL;

    fn poster(painter: &mut Painter, occasion: Occasion) {
        poster::paint(painter, occasion);
    }
}

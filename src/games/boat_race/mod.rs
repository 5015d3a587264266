//! Boat Race: roll a die down a river of traps and currents.

mod about;
mod art;
mod bot;
mod course;
mod panel;
mod poster;
mod river;
mod rules;
mod scenery;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub use rules::BoatRace;

use crate::game::{About, Game, Recap, Scene};
use crate::games::screen::{Drawn, Occasion};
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
}

impl Drawn for BoatRace {
    type Screen = screen::RiverScreen;

    fn poster(painter: &mut Painter, occasion: Occasion) {
        poster::paint(painter, occasion);
    }
}

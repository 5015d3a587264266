//! Boat Race: roll a die down a river of traps and currents.

mod about;
mod bot;
mod river;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub use rules::BoatRace;

use crate::game::{About, Game, Scene};
use crate::games::screen::Drawn;

impl Game for BoatRace {
    const ABOUT: About = about::ABOUT;
    type Bot = bot::Helm;

    fn narrate(view: &rules::View, scene: &Scene) -> String {
        text::narrate(view, scene)
    }

    fn board(view: &rules::View, scene: &Scene) -> String {
        text::board(view, scene)
    }
}

impl Drawn for BoatRace {
    type Screen = screen::RiverScreen;
}

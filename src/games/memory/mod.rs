//! Memory: turn two cards, and keep them if they match.

mod about;
mod bot;
mod cards;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub use rules::Memory;

use crate::game::{About, Game, Scene};
use crate::games::screen::Drawn;

impl Game for Memory {
    const ABOUT: About = about::ABOUT;
    type Bot = bot::Recall;

    fn narrate(view: &rules::View, scene: &Scene) -> String {
        text::narrate(view, scene)
    }

    fn board(view: &rules::View, scene: &Scene) -> String {
        text::board(view, scene)
    }
}

impl Drawn for Memory {
    type Screen = screen::TableScreen;
}

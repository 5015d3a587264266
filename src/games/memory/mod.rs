//! Memory: turn two cards, and keep them if they match.

mod about;
mod art;
mod bot;
mod cards;
mod layout;
mod panel;
mod poster;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub use rules::Memory;

use crate::game::{About, Game, Recap, Scene};
use crate::games::screen::{Drawn, Occasion};
use crate::term::Painter;

impl Game for Memory {
    const ABOUT: About = about::ABOUT;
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
}

impl Drawn for Memory {
    type Screen = screen::TableScreen;

    fn poster(painter: &mut Painter, occasion: Occasion) {
        poster::paint(painter, occasion);
    }
}

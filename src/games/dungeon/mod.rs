//! The Dungeon: three levels, one purse of points, and everything has its price.

mod about;
mod art;
mod bot;
mod controls;
mod generate;
mod log;
mod map;
mod monsters;
mod motion;
mod moves;
mod panel;
mod poster;
mod prices;
mod rules;
mod run;
mod screen;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod tiles;

pub use rules::Dungeon;

use crate::game::{About, Game, Recap, Scene};
use crate::games::screen::{Drawn, Occasion};
use crate::term::Painter;

impl Game for Dungeon {
    const ABOUT: About = about::ABOUT;
    type Bot = bot::Delver;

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

impl Drawn for Dungeon {
    type Screen = screen::DungeonScreen;

    fn poster(painter: &mut Painter, occasion: Occasion) {
        poster::paint(painter, occasion);
    }
}

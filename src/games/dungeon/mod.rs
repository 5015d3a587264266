//! The Dungeon: three levels, one purse of points, and everything has its price.

mod about;
mod bot;
mod generate;
mod map;
mod monsters;
mod moves;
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

use crate::game::{About, Game, Scene};
use crate::games::screen::Drawn;

impl Game for Dungeon {
    const ABOUT: About = about::ABOUT;
    type Bot = bot::Delver;

    fn narrate(view: &rules::View, scene: &Scene) -> String {
        text::narrate(view, scene)
    }

    fn board(view: &rules::View, scene: &Scene) -> String {
        text::board(view, scene)
    }
}

impl Drawn for Dungeon {
    type Screen = screen::DungeonScreen;
}

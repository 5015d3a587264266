//! The Dungeon: three levels, one purse of points, and everything has its price.

mod about;
mod advice;
mod art;
mod bot;
mod controls;
mod generate;
mod legend;
mod lessons;
mod log;
mod map;
mod medals;
mod monsters;
mod motion;
mod moves;
mod panel;
mod poster;
mod prices;
mod review;
mod rules;
mod run;
mod screen;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod tiles;

pub use rules::Dungeon;

use crate::game::{About, Game, Lessons, Recap, Reviewer, Scene};
use crate::games::screen::{Drawn, Legend, Occasion};
use crate::term::Painter;

impl Game for Dungeon {
    const ABOUT: About = about::ABOUT;
    const REVIEWER: Option<Reviewer<Self>> = Some(Reviewer {
        judge: review::review,
        compare_with_bots: Some(medals::award),
        lapse_unit: "points thrown away a run",
    });
    const LESSONS: Option<Lessons<Self>> = Some(lessons::all);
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
    const LEGEND: &[Legend] = legend::ALL;

    fn poster(painter: &mut Painter, occasion: Occasion) {
        poster::paint(painter, occasion);
    }
}

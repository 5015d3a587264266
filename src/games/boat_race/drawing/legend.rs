//! What is on the river, for help.

use super::art::BOATS;
use super::scenery::label_style;
use crate::games::boat_race::river::Feature;
use crate::games::screen::Legend;
use crate::games::seats::seat_colour;
use crate::rules::Seat;
use crate::term::Painter;
use crate::term::palette::{BLACK, STRONG, WATER};

pub const ALL: &[Legend] = &[
    Legend { paint: boat, meaning: "A boat, with its player's letter" },
    Legend { paint: |painter| feature(painter, 4), meaning: "A current: land on it to be carried on by its number" },
    Legend { paint: |painter| feature(painter, -6), meaning: "A trap: land on it and you go back by its number" },
    Legend { paint: oars, meaning: "Oars left, in a race that has them" },
];

fn boat(painter: &mut Painter) {
    let colour = seat_colour(Seat::FIRST);
    painter.fill(painter.whole(), WATER);
    painter.sprite_in(painter.whole(), BOATS[0].coloured(colour));
    painter.label_across(painter.whole(), 2, Seat::FIRST.letter(), painter.look.chip(BLACK, colour));
}

fn feature(painter: &mut Painter, push: i16) {
    let feature = Feature { column: 0, push };
    painter.fill(painter.whole(), WATER);
    painter.label_across(painter.whole(), 0, &feature.label(), label_style(feature, painter.look));
}

fn oars(painter: &mut Painter) {
    painter.label_across(painter.whole(), 0, "●●○", STRONG);
}

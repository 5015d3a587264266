//! What is on the table, for help.

use super::art;
use crate::games::screen::Legend;
use crate::term::palette::{BLACK, MIST, TREASURE, WHITE};
use crate::term::{Painter, Patch};

const CARD: Patch = Patch::new(0, 0, 5, 4);

pub const ALL: &[Legend] = &[
    Legend { paint: |painter| art::paint_back(painter, CARD, MIST), meaning: "A card, face down" },
    Legend {
        paint: |painter| art::paint_face(painter, CARD, 'K', WHITE),
        meaning: "Each face is on exactly two cards",
    },
    Legend { paint: fresh, meaning: "Never shown: after four stale turns, begin with one" },
];

fn fresh(painter: &mut Painter) {
    art::paint_back(painter, CARD, MIST);
    painter.label_across(CARD, 0, "new", painter.look.chip(BLACK, TREASURE));
}

//! The boats that are on show, and where each is in mid-motion.

use crate::games::boat_race::river::Column;
use crate::games::boat_race::rules::{View, Voyage};
use crate::games::seats::{GHOST_COLOUR, GHOST_SIGN, seat_colour};
use crate::rules::{Ghost, Scene, Seat};
use crate::term::palette::BLACK;
use crate::term::{Color, Look, Style};

/// The die tumbles, the boat sails, and then it is pushed: each ends at these milliseconds.
pub const TUMBLE_MS: u16 = 120;
pub const SAIL_MS: u16 = 300;
pub const PUSH_MS: u16 = 480;

pub struct Boat {
    pub lane: Seat,
    /// In columns, with a fraction while it moves.
    pub position: f32,
    pub colour: Color,
    pub sign: &'static str,
}

impl Boat {
    /// The seats' boats, then any ghost, and then the rivals.
    pub fn all(view: &View, scene: &Scene, voyage: Option<Voyage>) -> Vec<Self> {
        let boat = |seat| {
            let position = voyage.filter(|last| last.seat == seat).map(|last| sailing(last, scene));
            let position = position.unwrap_or(view.boats[seat].into());
            Self { lane: seat, position, colour: seat_colour(seat), sign: seat.letter() }
        };
        // A race alone leaves the second lane free.
        let ghost = |ghost: &Ghost| {
            let position = ghost.view.figure("column") as f32;
            Self { lane: Seat::SECOND, position, colour: GHOST_COLOUR, sign: GHOST_SIGN }
        };
        let ghosts = scene.ghost.into_iter().chain(scene.rivals).map(ghost);
        Seat::all(view.boats.len()).map(boat).chain(ghosts).collect()
    }

    pub fn column(&self) -> Column {
        self.position.round() as Column
    }

    /// For its sign.
    pub fn style(&self, look: Look) -> Style {
        look.chip(BLACK, self.colour)
    }
}

/// Where a boat is, part of the way through its voyage.
fn sailing(last: Voyage, scene: &Scene) -> f32 {
    let between = |from: f32, to: Column, part: f32| from + (f32::from(to) - from) * part;
    // After a choice of oar the die has tumbled already.
    let sets_out = if last.row.is_some() { 0 } else { TUMBLE_MS };
    let landed = between(last.from.into(), last.landing(), scene.progress(sets_out, SAIL_MS));
    between(landed, last.to, scene.progress(SAIL_MS, PUSH_MS))
}

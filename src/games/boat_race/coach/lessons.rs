//! Three turns of a race, each on a river laid out around the roll that is to come.

use crate::games::boat_race::about::OARS;
use crate::games::boat_race::river::{Column, END, Feature, River};
use crate::games::boat_race::rules::{BoatRace, Move, View, roll_of};
use crate::rules::{Guidance, Lesson, Seat, Seed};

const SEED: Seed = Seed([3; 32]);

/// `features` are placed by how far they lie beyond the roll's landing.
fn lesson(
    title: &'static str,
    landing: Column,
    oars: u8,
    features: &[(i16, i16)],
    guide: fn(&View) -> Guidance,
) -> Lesson<BoatRace> {
    let river = River(features.iter().map(|&(beyond, push)| Feature { column: landing + beyond, push }).collect());
    let start = BoatRace::under_way(river, landing - roll_of(&SEED, 0), oars, SEED);
    Lesson { title, variant: &OARS, start, guide }
}

pub fn all() -> Vec<Lesson<BoatRace>> {
    vec![
        lesson("Roll", 8, 0, &[(0, 6), (4, -3)], roll),
        lesson("Oars", 46, 3, &[(0, -8), (1, 5)], oars),
        lesson("Home", END - 1, 1, &[(0, -7)], home),
    ]
}

fn roll(view: &View) -> Guidance {
    match view.last {
        None => Guidance::next("The first boat to column 100 wins. Roll the die.", Move::Roll),
        Some(_) => Guidance::Passed("You landed on a current, C6, and it carried you 6 further."),
    }
}

fn oars(view: &View) -> Guidance {
    match (view.last, view.waiting_roll()) {
        (None, None) => {
            Guidance::next("A trap, #8, sends a boat back by 8. Now you have three oars. Roll.", Move::Roll)
        }
        (None, Some(_)) => Guidance::next("That would land on the trap. Spend an oar to go one further.", Move::Row(1)),
        (Some(last), _) if last.row == Some(1) => {
            Guidance::Passed("One oar was worth 14 columns. Save them for chances like that.")
        }
        (Some(_), _) => Guidance::Failed("That missed the current just beyond the trap."),
    }
}

fn home(view: &View) -> Guidance {
    match (view.last, view.waiting_roll()) {
        (None, None) => Guidance::next("Nearly there, with one oar left. Roll.", Move::Roll),
        (None, Some(_)) => Guidance::next("An oar is worth nothing after the finish. Use it.", Move::Row(1)),
        (Some(_), _) if view.boats[Seat::FIRST] == END => {
            Guidance::Passed("Home! The fewer turns, the better your score.")
        }
        (Some(_), _) => Guidance::Failed("One column more would have been the finish."),
    }
}

//! Many boats on one river.

use super::art::BOATS;
use super::course::Course;
use super::scenery;
use crate::games::boat_race::river::Column;
use crate::games::boat_race::rules::View;
use crate::games::screen::Racer;
use crate::term::palette::BLACK;
use crate::term::{Painter, Patch, Sprite, width};

/// More than this many are a crowd, in which a boat without a name is small.
const FEW: usize = 8;

pub fn paint(view: &View, racers: &[Racer], painter: &mut Painter) {
    let course = Course::fit(painter.whole());
    painter.still(("river", &view.river), |painter| scenery::paint(painter, course, &view.river));
    let is_crowd = racers.len() > FEW;
    let boats: Vec<_> = racers.iter().map(|racer| paint_boat(painter, course, racer, is_crowd)).collect();
    let mut taken = Vec::new();
    for (racer, boat) in racers.iter().zip(boats).rev() {
        let Some(name) = &racer.name else { continue };
        if let Some(place) = place_for_name(name, boat, course.picture, &taken) {
            painter.label(place.x, place.y, name, painter.look.chip(BLACK, racer.colour));
            taken.push(place);
        }
    }
}

/// Returns where it went.
fn paint_boat(painter: &mut Painter, course: Course, racer: &Racer, is_crowd: bool) -> Patch {
    let breadth = course.water_height();
    let height = if is_crowd && racer.name.is_none() { breadth / 3 } else { breadth * 2 / 3 + 1 };
    let sprite = Sprite::fitting(&BOATS, 4 * course.column_width(), height);
    let at = |column: f32| {
        let water = course.place(column as Column);
        // The hull stays on the water, and the sail may stand over the bank.
        let highest = water.y - sprite.height() / 2;
        let y = highest + ((water.bottom() - sprite.height() - highest) as f32 * racer.lane).round() as i32;
        // Boats that have had the same dice sail abreast, and a little apart so that each can be seen.
        let apart = ((racer.lane - 0.5) * 1.5 * sprite.width() as f32).round() as i32;
        let x = (water.x + 1 - sprite.width() / 2 + apart).min(course.picture.width - sprite.width()).max(0);
        Patch::new(x, y, sprite.width(), sprite.height())
    };
    let place = at(racer.figure.floor()).towards(at(racer.figure.ceil()), racer.figure.fract());
    let flows_left = course.reach_of(racer.figure.round() as Column).flows_left;
    painter.sprite(place.x, place.y, sprite.coloured(racer.colour).mirrored(flows_left));
    place
}

/// Above the boat or else beneath it, where it touches no other name.
fn place_for_name(name: &str, boat: Patch, picture: Patch, taken: &[Patch]) -> Option<Patch> {
    let columns = i32::from(width(name));
    let x = (boat.middle().0 - columns / 2).min(picture.width - columns).max(0);
    let rows = [boat.y - 2, boat.bottom() + 1, boat.y - 4, boat.bottom() + 3].map(|y| y.div_euclid(2) * 2);
    let is_free = |y: &i32| !taken.iter().any(|other| other.y == *y && other.x <= x + columns && x <= other.right());
    let y = rows.into_iter().filter(|y| (0..picture.height).contains(y)).find(is_free)?;
    Some(Patch::new(x, y, columns, 2))
}

//! A shelf of trophies for each game. One that is still to be earned is a shadow with no shine.

use super::art::{SMALL_CUP, TROPHIES};
use crate::features::cabinet::model::{Cabinet, Trophy, tally};
use crate::term::palette::{BLACK, CAVE, PLUM, SILVER, SLATE, TREASURE, WHITE, WOOD, on};
use crate::term::{Canvas, Key, Painter, Patch, Rect};

const TITLE_WIDTH: i32 = 11;
/// A trophy, and the plank beneath it.
const SHELF_HEIGHT: i32 = 6;
const WIDE_PLACE: i32 = 6;

/// The rows that they take at the least.
pub fn height(cabinet: &Cabinet) -> u16 {
    cabinet.shelves().count() as u16 * SHELF_HEIGHT as u16 / 2
}

pub fn draw(canvas: &mut Canvas, area: Rect, cabinet: &Cabinet, chosen: usize) {
    let mut painter = Painter::new(canvas, area);
    let whole = painter.whole();
    let longest = cabinet.shelves().map(<[_]>::len).max().unwrap_or(1) as i32;
    let across = (whole.width - TITLE_WIDTH) / longest;
    let down = (whole.height / 2 / cabinet.shelves().count() as i32 * 2).max(SHELF_HEIGHT);
    painter.fill(Patch { height: down * cabinet.shelves().count() as i32, ..whole }, CAVE);
    let mut index = 0;
    for (row, shelf) in (0..).zip(cabinet.shelves()) {
        let room = Patch::new(0, row * down, whole.width, down);
        painter.label(1, room.bottom() - 6, shelf[0].shelf_title(), on(WHITE, CAVE).bold());
        painter.label(1, room.bottom() - 4, &tally(shelf), on(SILVER, CAVE));
        paint_plank(&mut painter, room);
        for (column, trophy) in shelf.iter().enumerate() {
            let place = Patch { x: TITLE_WIDTH + column as i32 * across, width: across, ..room };
            paint_trophy(&mut painter, place, trophy, column, index == chosen);
            painter.clickable(place, Key::Pick(index));
            index += 1;
        }
    }
}

fn paint_plank(painter: &mut Painter, room: Patch) {
    if painter.look.has_pixels() {
        painter.fill(Patch { y: room.bottom() - 1, height: 1, ..room }, WOOD);
    } else {
        painter.hatch(Patch { y: room.bottom() - 2, height: 2, ..room }, '━', on(WOOD, CAVE));
    }
}

fn paint_trophy(painter: &mut Painter, place: Patch, trophy: &Trophy, column: usize, is_chosen: bool) {
    let is_earned = trophy.earned.is_some();
    if !painter.look.has_pixels() {
        let (top, foot) = if is_earned { ("\\★/", "_|_") } else { ("", "·") };
        let style = on(if is_earned { TREASURE } else { SILVER }, CAVE).bold();
        painter.label_across(place, place.bottom() - 6, top, style);
        painter.label_across(place, place.bottom() - 4, foot, style);
        if is_chosen {
            painter.label_across(place, place.bottom() - 2, " ▲ ", painter.look.chip(BLACK, WHITE));
        }
        return;
    }
    let sprite = if place.width >= WIDE_PLACE { TROPHIES[column % TROPHIES.len()] } else { SMALL_CUP };
    let sprite = sprite.coloured(if is_earned { TREASURE } else { SLATE });
    let stand = Patch { y: place.bottom() - 1 - sprite.height(), ..place.resized(sprite.width(), sprite.height()) };
    if is_chosen {
        painter.fill(Patch { y: place.y, height: place.height - 1, ..stand.inset(-1) }, PLUM);
        painter.fill(Patch { y: place.bottom() - 1, height: 1, ..stand.inset(-1) }, WHITE);
    }
    painter.sprite(stand.x, stand.y, sprite);
    if is_earned {
        painter.fill(Patch::new(stand.middle().0, stand.y + 2, 1, 1), WHITE);
    }
}

//! The things on a level, on tiles that are too small for sprites, as a phone's are: 2 or 3 pixels across.

use crate::games::seats::seat_colour;
use crate::games::underground::Tiles;
use crate::rules::Seat;
use crate::term::palette::{self, BLACK, STONE, TREASURE, WHITE, on};
use crate::term::{Color, Painter, Patch};

/// A head, over a tunic with the seat's letter.
pub fn hero(painter: &mut Painter, tile: Patch, seat: Seat, is_hurt: bool) {
    let tunic = if is_hurt { palette::CORAL } else { seat_colour(seat) };
    let body = body_of(tile);
    painter.fill(body, tunic);
    painter.fill(Patch::new(tile.middle().0, tile.y, 1, body.y - tile.y), WHITE);
    painter.label(tile.middle().0, Tiles::foot(tile), seat.letter(), on(BLACK, tunic).bold());
}

/// Two horns, over a belly with its bend.
pub fn monster(painter: &mut Painter, tile: Patch, bend: char, colour: Color) {
    painter.fill(Patch { y: tile.y + 1, height: tile.height - 1, ..tile }, colour);
    for x in [tile.x, tile.right() - 1] {
        painter.fill(Patch::new(x, tile.y, 1, 1), colour);
    }
    painter.label(tile.middle().0, Tiles::foot(tile), &bend.to_string(), on(WHITE, colour).bold());
}

pub fn hole(painter: &mut Painter, tile: Patch) {
    painter.fill(tile, STONE);
    painter.label(tile.middle().0, tile.middle().1.min(Tiles::foot(tile)), "●", on(BLACK, STONE));
}

/// One that can be opened is golden, and shows its amount. A sealed one is wooden, with an iron lock.
pub fn case(painter: &mut Painter, tile: Patch, amount: Option<u16>) {
    let chest = Patch { y: tile.y + i32::from(tile.height > 3), height: tile.height.min(3), ..tile };
    let Some(amount) = amount else {
        painter.fill(chest, palette::WOOD);
        return painter.fill(Patch::new(tile.middle().0, chest.y + 1, 1, 1), palette::SILVER);
    };
    painter.fill(chest, TREASURE);
    let text = if tile.width >= 3 { amount.to_string() } else { "$".into() };
    painter.label_across(tile, Tiles::foot(tile), &text, on(BLACK, TREASURE).bold());
}

/// All but the top of a tile.
fn body_of(tile: Patch) -> Patch {
    let y = Tiles::foot(tile).max(tile.y);
    Patch { y, height: tile.bottom() - y, ..tile }
}

//! One card, at any size from two cells up.

use crate::games::memory::board::face_number;
use crate::term::palette::{self, BLACK, LILAC, PLAIN, PLUM, ROSE, WHITE, on};
use crate::term::{Color, Painter, Patch};

pub const FELT: Color = palette::LEAF;
/// From this height a card has a border, and a big letter.
const LARGE: i32 = 9;

/// Their counts share no factor, so no two faces get the same ink on the same tint.
const TINTS: [Color; 9] = [
    palette::PAPER,
    palette::AQUA,
    palette::TREASURE,
    palette::ROSE,
    palette::LIME,
    palette::SKIN,
    palette::FOAM,
    palette::MIST,
    palette::TORCHLIT,
];
const INKS: [Color; 7] =
    [palette::GORE, palette::DEEP, palette::LEAF, palette::PLUM, palette::BLACK, palette::GRAPE, palette::NIGHT];

/// A face's ink and tint.
pub fn colours(face: char, has_shades: bool) -> (Color, Color) {
    let number = face_number(face);
    (if has_shades { INKS[number % INKS.len()] } else { BLACK }, TINTS[number % TINTS.len()])
}

fn border(card: Patch) -> i32 {
    if card.height >= LARGE { 1 + card.height / 30 } else { 0 }
}

/// The pixel row for a label in a card's middle.
pub fn label_row(card: Patch) -> i32 {
    card.y + (card.height - 1) / 4 * 2
}

fn paint_blank(painter: &mut Painter, card: Patch, edge: Color, ground: Color) {
    let border = border(card);
    let radius = if card.height >= 15 { 1 + border } else { 0 };
    if border > 0 && painter.look.has_shades() {
        painter.rounded(card.moved(border, border), radius, palette::SHADOW);
    }
    painter.rounded(card, radius, edge);
    painter.fill(card.inset(border), ground);
}

/// In letters, a card is as many whole cells as it covers.
fn whole_cells(card: Patch) -> Patch {
    Patch { height: (card.height / 2 * 2).max(2), ..card }
}

/// `edge` is the colour of its border, if it is large enough for one.
pub fn paint_back(painter: &mut Painter, card: Patch, edge: Color) {
    if !painter.look.has_pixels() {
        painter.hatch(whole_cells(card), '░', on(LILAC, PLUM));
        if card.height >= 6 {
            painter.outline(whole_cells(card), on(WHITE, PLUM));
        }
        return;
    }
    if card.height < 3 {
        // Such a card is one row of cells high, and rows of whole blocks would merge.
        let glyph = if painter.look.has_shades() { '▆' } else { '■' };
        return painter.hatch(card, glyph, on(if painter.look.has_shades() { LILAC } else { WHITE }, FELT));
    }
    paint_blank(painter, card, edge, PLUM);
    let field = card.inset(border(card) + 1);
    let (x, y) = card.middle();
    let reach = (field.width.min(field.height) - 1) / 2;
    // Diamonds, one inside another.
    for radius in (1..=reach).rev().step_by(3) {
        for across in -radius..=radius {
            let down = radius - across.abs();
            painter.fill(Patch::new(x + across, y - down, 1, 1), LILAC);
            painter.fill(Patch::new(x + across, y + down, 1, 1), LILAC);
        }
    }
    painter.fill(Patch::new(x, y, 1, 1), if reach > 0 { ROSE } else { LILAC });
}

/// Where a card was, so that the rows and columns can still be followed.
pub fn paint_gap(painter: &mut Painter, card: Patch) {
    if card.height >= LARGE && painter.look.has_shades() && painter.look.has_pixels() {
        painter.fill(card.inset(1), palette::GRASS);
        painter.fill(card.inset(2), FELT);
    } else {
        painter.label_across(card, label_row(card), "·", on(BLACK, FELT));
    }
}

pub fn paint_face(painter: &mut Painter, card: Patch, face: char, edge: Color) {
    let (ink, tint) = colours(face, painter.look.has_shades());
    let style = painter.look.chip(ink, tint);
    let letter = face.to_string();
    if painter.look.has_pixels() {
        paint_blank(painter, card, edge, tint);
    } else {
        painter.hatch(whole_cells(card), ' ', style);
        if card.height >= 6 {
            painter.outline(whole_cells(card), PLAIN);
        }
    }
    // One scale for all faces, of which the widest are square.
    let field = card.inset(border(card));
    let side = (field.width.min(field.height - 1 - field.height / 8) - 1) | 1;
    if card.height >= 7 && painter.big_in(field.resized(side, side), &letter, ink) {
        // As on a playing card. It also tells a big 5 from a big S.
        if border(card) > 0 {
            painter.label(card.x, card.y, &letter, on(BLACK, edge));
        }
    } else if card.width > 1 {
        painter.label_across(card, label_row(card), &letter, style);
    }
}

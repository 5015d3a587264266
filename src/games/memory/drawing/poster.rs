//! A hand of cards on green felt, two of which turn out to be a pair.

use super::art;
use crate::games::screen::Occasion;
use crate::term::palette::{BARK, GRASS, LEAF, MIST, TREASURE, WHITE, WOOD};
use crate::term::{Painter, Patch, between};

pub fn paint(painter: &mut Painter, Occasion { is_gloomy, progress, .. }: Occasion) {
    let whole = painter.whole();
    let rail = (whole.height / 8).max(1);
    painter.fill(whole, LEAF);
    if !is_gloomy {
        let lamplight = Patch::new(whole.width * 2 / 5, -whole.height / 3, whole.width * 3 / 4, whole.height * 3 / 2);
        painter.oval(lamplight, GRASS);
    }
    painter.fill(Patch { y: whole.height - rail, ..whole }, BARK);
    painter.fill(Patch { y: whole.height - rail, height: (rail + 1) / 2, ..whole }, WOOD);

    let height = (whole.height * 3 / 5).clamp(7, whole.width / 6 + 1) | 1;
    let width = ((height * 4 / 5) | 1).max(if height > 7 { 9 } else { 5 });
    let pitch = width + 1 + width / 6;
    let cards = (whole.width / 2 / pitch).clamp(2, if height > 7 { 5 } else { 2 });
    let lowest = whole.height - rail - height - 1;
    let edge = if is_gloomy { WHITE } else { TREASURE };
    for index in 0..cards {
        let y = (if index % 2 == 0 { lowest } else { lowest / 2 } + 1) / 2 * 2;
        let card = Patch::new(whole.width - (index + 1) * pitch - pitch / 4, y, width, height);
        if index == 0 && progress > 0.5 {
            let face = if is_gloomy { 'K' } else { 'A' };
            art::paint_face(painter, card.resized(between(-width, width, progress) | 1, height), face, edge);
        } else if index == 0 {
            art::paint_back(painter, card.resized(between(width, -width, progress) | 1, height), MIST);
        } else if index == cards.min(3) - 1 {
            art::paint_face(painter, card, 'A', edge);
        } else {
            art::paint_back(painter, card, MIST);
        }
    }
}

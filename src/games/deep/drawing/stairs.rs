//! The choice on the stairs: one of three relics, or the way out.

use crate::games::deep::floor::{Floor, Relic};
use crate::term::palette::{ACCENT, MUTED, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Key, Rect, Style, centred};

const WIDTH: u16 = 46;

/// Over the map. Each choice has two rows, and a third between them if there is room.
pub fn draw(canvas: &mut Canvas, map: Rect, Floor { number, hero, .. }: &Floor, offer: [Relic; 3]) {
    let pitch = if map.height >= 15 { 3 } else { 2 };
    let padding = pitch - 2;
    let area = centred(map, WIDTH, 3 * pitch + 4 + 2 * padding);
    let inside = canvas.dialog(area, &format!("Take one down to floor {}", number + 1));
    let mut choice = |index: u16, key: char, name: &str, note: &str, effect: &str, style: Style| {
        let rows = Rect { y: inside.y + padding + index * pitch, height: 2, ..inside }.intersection(inside);
        canvas.line(rows, 0).put(&format!("{key} "), ACCENT).put(name, style).end(note, MUTED);
        canvas.line(rows, 1).at(if inside.width > 38 { 2 } else { 0 }).put(effect, PLAIN);
        canvas.clickable(rows, Key::Char(key));
    };
    for ((index, key), relic) in (0..).zip('1'..).zip(offer) {
        let note = match hero.dropped_for(relic) {
            _ if !hero.can_take(relic) => "needs 2 hearts".into(),
            _ if hero.has(relic) => "you have it".into(),
            Some(dropped) => format!("replaces {}", dropped.name()),
            None => String::new(),
        };
        choice(index, key, relic.name(), &note, relic.effect(), PRIZE);
    }
    choice(3, 'x', "Or get out", "", &format!("End the run, with all {} gold.", hero.gold), STRONG);
}

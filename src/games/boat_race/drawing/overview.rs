//! The whole river in three lines, beneath the close-up: every trap, current and boat.

use super::boats::Boat;
use crate::games::boat_race::river::{Column, END, River, START};
use crate::term::palette::{CORAL, LIME, MUTED, NIGHT, STEEL, STRONG, WHITE, on};
use crate::term::{Painter, Patch};

const LINES: i32 = 3;
const COLUMNS_A_LINE: i32 = 34;
/// For the word before each line.
const MARGIN: i32 = 6;
/// From this pitch, a trap's or a current's strength fits beside its sign.
const ROOMY: i32 = 3;

#[derive(Clone, Copy)]
pub struct Overview {
    left: i32,
    /// From one column to the next.
    pitch: i32,
    /// From one line to the next.
    down: i32,
}

/// The rows that it takes of a picture with so many.
pub fn height(rows: u16) -> u16 {
    LINES as u16 * (1 + rows / 30)
}

impl Overview {
    pub fn fit(picture: Patch) -> Self {
        let pitch = (picture.width - MARGIN) / COLUMNS_A_LINE;
        let left = MARGIN + (picture.width - MARGIN - pitch * COLUMNS_A_LINE) / 2;
        Self { left, pitch, down: picture.height / LINES }
    }

    fn place(self, column: Column) -> Patch {
        let along = i32::from(column - START);
        let y = (along / COLUMNS_A_LINE + 1) * self.down - 2;
        Patch::new(self.left + along % COLUMNS_A_LINE * self.pitch, y, self.pitch, 2)
    }

    pub fn paint_river(self, painter: &mut Painter, river: &River) {
        for column in START..=END {
            let place = self.place(column);
            painter.fill(place, NIGHT);
            match river.at(column) {
                Some(feature) => {
                    let text = if self.pitch >= ROOMY { feature.label() } else { feature.glyph().into() };
                    // Quieter than in the close-up, so that the boats stand out.
                    painter.label(
                        place.x,
                        place.y,
                        &text,
                        on(if feature.is_trap() { CORAL } else { LIME }, NIGHT).bold(),
                    );
                }
                None if column == END => painter.label(place.x, place.y, "End", on(WHITE, NIGHT).bold()),
                None => painter.label(place.x, place.y, "·", on(STEEL, NIGHT)),
            }
            if place.x == self.left {
                let (word, style) =
                    if column == START { ("Start".into(), STRONG) } else { (column.to_string(), MUTED) };
                painter.label(self.left - 1 - word.len() as i32, place.y, &word, style);
            }
        }
    }

    /// The first is on top. Two on one column lie side by side.
    pub fn paint_boats(self, painter: &mut Painter, boats: &[Boat]) {
        for (index, boat) in boats.iter().enumerate().rev() {
            let place = self.place(boat.column());
            let is_beside_first = index > 0 && boat.column() == boats[0].column();
            let is_alone = boats.iter().filter(|other| other.column() == boat.column()).count() == 1;
            // In narrow columns it goes astern, where it hides nothing that lies ahead.
            let aside = if self.pitch == 1 && place.x > self.left { -1 } else { 1 };
            let x = place.x + if is_beside_first { aside } else { 0 };
            let text = if self.pitch > 1 && is_alone { format!("{}►", boat.sign) } else { boat.sign.into() };
            painter.label(x, place.y, &text, boat.style(painter.look));
        }
    }
}

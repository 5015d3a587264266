//! Where the table and the panel go in a window, and the cards on the table.

use crate::games::memory::board::Place;
use crate::rules::Pos;
use crate::term::{Patch, Rect, columns, rows_from_bottom};

const LEAST_PANEL_WIDTH: u16 = 24;
/// Narrower than this, the panel goes beneath the table.
const WIDE: u16 = 70;
const LABEL_WIDTH: i32 = 3;

/// The table, and then the panel.
pub fn divide(area: Rect) -> [Rect; 2] {
    if area.width >= WIDE {
        columns(area, area.width - 1 - LEAST_PANEL_WIDTH.max(area.width * 2 / 7))
    } else {
        rows_from_bottom(area, if area.height > 24 { 4 } else { 3 })
    }
}

pub struct Spread {
    first: Patch,
    /// From one card to the next.
    across: i32,
    down: i32,
}

impl Spread {
    /// The largest cards that fit, with room for the letters above and the numbers beside.
    pub fn fit(table: Patch, size: i32) -> Self {
        let rows = (table.height / 2 - 1) / size;
        let across = ((table.width - LABEL_WIDTH) / size).min(2 * rows * 5 / 4 + 2).max(2);
        let down = 2 * rows.min(across * 3 / 4).max(1);
        let gap = 1 + down / 16 * 2;
        let height = (down - gap).max(2);
        // An odd width has a middle.
        let width = ((across - gap - 2) | 1).min(height | 1).max(across.min(4) - 1);
        let x = LABEL_WIDTH + (table.width - LABEL_WIDTH - size * across + across - width) / 2;
        let y = 2 + (table.height - 2 - size * down + gap) / 4 * 2;
        Self { first: Patch::new(x, y, width, height), across, down }
    }

    pub fn card(&self, Place(Pos(column, row)): Place) -> Patch {
        self.first.moved(i32::from(column) * self.across, i32::from(row) * self.down)
    }

    /// A card with its share of the gaps, so that a finger need not be exact.
    pub fn target(&self, place: Place) -> Patch {
        let card = self.card(place);
        Patch { y: card.y, ..card.resized(self.across, self.down) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_fits_every_window_with_its_cards_apart() {
        for (width, height) in
            (40..=300).step_by(5).flat_map(|width| (17..=97).step_by(4).map(move |rows| (width, rows)))
        {
            let [area, _] = divide(Rect::new(0, 0, width, height));
            let table = Patch::new(0, 0, area.width.into(), 2 * i32::from(area.height));
            for size in [2, 4, 6, 8, 10] {
                let spread = Spread::fit(table, size.into());
                let last = spread.card(Place(Pos(size - 1, size - 1)));
                assert!(spread.first.x >= LABEL_WIDTH && last.right() <= table.width, "{size} in {width}x{height}");
                assert!(last.bottom() <= table.height && (2..spread.across).contains(&last.width), "{size} in {area}");
            }
        }
    }
}

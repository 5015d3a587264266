//! Folding the river into reaches that fill a picture, and where each column then lies.

use crate::games::boat_race::river::{Column, END, START};
use crate::term::Patch;

/// A label such as `#8` takes this many cells, so no column has fewer.
const NARROWEST_COLUMN: i32 = 2;
const COLUMNS: i32 = END as i32;

#[derive(Clone, Copy)]
pub struct Course {
    pub picture: Patch,
    pub reaches: i32,
    /// Left free at each side, for the bends.
    pub margin: i32,
}

/// One straight stretch.
#[derive(Clone, Copy)]
pub struct Reach {
    /// Right across the picture.
    pub water: Patch,
    /// The bank above it.
    pub bank: Patch,
    pub flows_left: bool,
}

impl Reach {
    /// The pixel row of the labels of traps and currents.
    pub fn midstream(self) -> i32 {
        self.water.y + self.water.height / 4 * 2
    }
}

impl Course {
    /// With as many reaches as gives things the most room, along the river and across it.
    pub fn fit(picture: Patch) -> Self {
        let folded = |reaches| {
            let bare = Self { picture, reaches, margin: 0 };
            let spare = picture.width - NARROWEST_COLUMN * bare.columns_per_reach();
            (spare >= 0).then_some(Self { margin: (spare / 2).min(picture.height / reaches / 2), ..bare })
        };
        let room = |course: &Self| {
            let along = 5 * course.span() * 10 / course.columns_per_reach();
            along.min((picture.height / course.reaches - 2) * 10)
        };
        (2..=10).filter_map(folded).max_by_key(room).unwrap_or(Self { picture, reaches: 5, margin: 0 })
    }

    fn columns_per_reach(self) -> i32 {
        (COLUMNS + self.reaches - 1) / self.reaches
    }

    fn span(self) -> i32 {
        self.picture.width - 2 * self.margin
    }

    pub fn column_width(self) -> i32 {
        self.span() / self.columns_per_reach()
    }

    /// The least that any reach has.
    pub fn water_height(self) -> i32 {
        (0..self.reaches).map(|index| self.reach(index).water.height).min().unwrap_or(0)
    }

    pub fn reach(self, index: i32) -> Reach {
        let pitch = self.picture.height / 2 / self.reaches;
        let bank_rows = (pitch / 4).max(1);
        // A wide river gets a bank beneath its last reach too.
        let rows = self.picture.height / 2 - (bank_rows - 1);
        let [top, bottom] = [index, index + 1].map(|edge| edge * rows / self.reaches * 2);
        let bank = Patch::new(0, top, self.picture.width, 2 * bank_rows);
        let water = Patch::new(0, bank.bottom(), self.picture.width, bottom - bank.bottom());
        Reach { water, bank, flows_left: index % 2 == 1 }
    }

    pub fn reach_of(self, column: Column) -> Reach {
        self.reach(i32::from(column - START) / self.columns_per_reach())
    }

    /// The strip of water that is a column, as wide as a label.
    pub fn place(self, column: Column) -> Patch {
        let reach = self.reach_of(column);
        let count = self.columns_per_reach();
        let along = i32::from(column - START) % count;
        let from_left = if reach.flows_left { count - 1 - along } else { along };
        let x = self.margin + from_left * self.span() / count + (self.column_width() - NARROWEST_COLUMN) / 2;
        Patch { x, width: NARROWEST_COLUMN, ..reach.water }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_window_every_column_has_a_place_of_its_own() {
        for (width, rows) in (40..=300).step_by(3).flat_map(|width| (15..=90).step_by(5).map(move |rows| (width, rows)))
        {
            let course = Course::fit(Patch::new(0, 0, width, 2 * rows));
            let places: Vec<_> = (START..=END).map(|column| course.place(column)).collect();
            assert!(course.water_height() >= 4, "{width}x{rows}");
            assert!(places.iter().all(|place| place.x >= 0 && place.right() <= width && place.bottom() <= 2 * rows));
            let are_apart = |pair: &[Patch]| pair[0].y != pair[1].y || (pair[0].x - pair[1].x).abs() >= pair[0].width;
            assert!(places.windows(2).all(are_apart), "{width}x{rows}");
        }
    }
}

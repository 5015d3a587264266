//! The parts of a picture that do not move. Each is painted once, shared by all who show it, and kept while any does.

use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Arc, LazyLock};

use ratatui_core::layout::Position;

use crate::base::sync::WeakMap;
use crate::term::cell::Cell;
use crate::term::sheet::Sheet;

static ON_SHOW: LazyLock<WeakMap<Subject, Still>> = LazyLock::new(WeakMap::default);
static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// A hash of all that a picture depends on. Its key is secret, so nobody can aim for another's picture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subject(u64);

impl Subject {
    pub fn of(inputs: impl Hash) -> Self {
        Self(HASHER.hash_one(inputs))
    }
}

pub struct Still {
    subject: Subject,
    /// All that is not blank, one stretch after another.
    cells: Box<[Cell]>,
    stretches: Box<[Stretch]>,
}

/// Where some cells of a row go.
#[derive(Clone, Copy)]
struct Stretch {
    x: u16,
    y: u16,
    length: u16,
}

impl Still {
    /// Looks among those that a client holds first, which takes no lock.
    pub fn find(subject: Subject, held: &[Arc<Self>]) -> Option<Arc<Self>> {
        held.iter().find(|still| still.subject == subject).cloned().or_else(|| ON_SHOW.get(&subject))
    }

    pub fn keep(subject: Subject, sheet: &Sheet) -> Arc<Self> {
        let is_blank = |cell: &Cell| *cell == Cell::BLANK;
        let mut stretches = Vec::new();
        for (y, row) in (0..).zip(sheet.rows()) {
            let mut x = 0;
            for cells in sheet.cells[row].chunk_by(|one, next| is_blank(one) == is_blank(next)) {
                let length = cells.len() as u16;
                if !is_blank(&cells[0]) {
                    stretches.push(Stretch { x, y, length });
                }
                x += length;
            }
        }
        let cells = sheet.cells.iter().copied().filter(|cell| !is_blank(cell)).collect();
        let still = Arc::new(Self { subject, cells, stretches: stretches.as_slice().into() });
        ON_SHOW.insert(subject, &still);
        still
    }

    /// Where it is blank, what is beneath it shows.
    pub fn lay_on(&self, sheet: &mut Sheet, corner: Position) {
        let mut rest = &*self.cells;
        for &Stretch { x, y, length } in &self.stretches {
            let cells;
            (cells, rest) = rest.split_at(length.into());
            let start = sheet.index_of(corner.x + x, corner.y + y);
            sheet.split_wide_glyph(start);
            sheet.cells[start..start + cells.len()].copy_from_slice(cells);
        }
    }
}

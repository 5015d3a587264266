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
    /// All that is not blank.
    runs: Box<[Run]>,
}

/// One cell, so many times along a row.
#[derive(Clone, Copy)]
struct Run {
    cell: Cell,
    x: u16,
    y: u8,
    length: u8,
}

impl Still {
    /// Looks among those that a client holds first, which takes no lock.
    pub fn find(subject: Subject, held: &[Arc<Self>]) -> Option<Arc<Self>> {
        held.iter().find(|still| still.subject == subject).cloned().or_else(|| ON_SHOW.get(&subject))
    }

    pub fn keep(subject: Subject, sheet: &Sheet) -> Arc<Self> {
        let mut runs = Vec::new();
        for (y, row) in (0..).zip(sheet.rows()) {
            let mut x = 0;
            for cells in sheet.cells[row].chunk_by(Cell::eq).flat_map(|same| same.chunks(u8::MAX.into())) {
                if cells[0] != Cell::BLANK {
                    runs.push(Run { cell: cells[0], x, y, length: cells.len() as u8 });
                }
                x += cells.len() as u16;
            }
        }
        let still = Arc::new(Self { subject, runs: runs.as_slice().into() });
        ON_SHOW.insert(subject, &still);
        still
    }

    /// Where it is blank, what is beneath it shows.
    pub fn lay_on(&self, sheet: &mut Sheet, corner: Position) {
        for &Run { cell, x, y, length } in &self.runs {
            let start = sheet.index_of(corner.x + x, corner.y + u16::from(y));
            sheet.split_wide_glyph(start);
            sheet.cells[start..start + usize::from(length)].fill(cell);
        }
    }
}

//! The parts of a picture that do not move. Each is painted once, shared by all who show it, and kept while any does.

use std::hash::{BuildHasher, Hash, RandomState};
use std::ops::Range;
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
    /// Each stretch of a row that is not blank: where it starts, and which of `cells` it is.
    stretches: Box<[(Position, Range<usize>)]>,
    cells: Box<[Cell]>,
}

impl Still {
    /// Looks among those that a client holds first, which takes no lock.
    pub fn find(subject: Subject, held: &[Arc<Self>]) -> Option<Arc<Self>> {
        held.iter().find(|still| still.subject == subject).cloned().or_else(|| ON_SHOW.get(&subject))
    }

    pub fn keep(subject: Subject, sheet: &Sheet) -> Arc<Self> {
        let mut stretches = Vec::new();
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(sheet.rows()) {
            let mut x = 0;
            for stretch in sheet.cells[row].split(|&cell| cell == Cell::BLANK) {
                if !stretch.is_empty() {
                    stretches.push((Position::new(x, y), cells.len()..cells.len() + stretch.len()));
                    cells.extend_from_slice(stretch);
                }
                x += stretch.len() as u16 + 1;
            }
        }
        let still = Arc::new(Self { subject, stretches: stretches.into(), cells: cells.into() });
        ON_SHOW.insert(subject, &still);
        still
    }

    /// Where it is blank, what is beneath it shows.
    pub fn lay_on(&self, sheet: &mut Sheet, corner: Position) {
        for (at, cells) in &self.stretches {
            let start = sheet.index_of(corner.x + at.x, corner.y + at.y);
            sheet.split_wide_glyph(start);
            sheet.cells[start..start + cells.len()].copy_from_slice(&self.cells[cells.clone()]);
        }
    }
}

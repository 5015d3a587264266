//! The bytes for a change of row that many are sent, as in a match with spectators or the lobby's picture.
//!
//! Each thread keeps its own. They are given out only for the very same cells, so nobody is sent another's screen.

use std::cell::RefCell;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::term::cell::Cell;
use crate::term::profile::Look;

/// Room for the rows of several motions.
const PLACES: usize = 1024;

thread_local! {
    static KEPT: RefCell<Vec<Place>> = RefCell::new(std::iter::repeat_with(Place::default).take(PLACES).collect());
}

/// All that its bytes depend on.
#[derive(Hash)]
pub struct Change<'a> {
    pub look: Look,
    pub y: usize,
    pub before: &'a [Cell],
    pub now: &'a [Cell],
}

#[derive(Default)]
struct Place {
    /// Most changes are one viewer's own, so one is kept only when it comes a second time.
    last_hash: u64,
    row: Option<Box<Row>>,
}

struct Row {
    look: Look,
    y: usize,
    before: Vec<Cell>,
    now: Vec<Cell>,
    bytes: Vec<u8>,
}

impl Row {
    fn is_for(&self, change: &Change) -> bool {
        (self.look, self.y) == (change.look, change.y) && self.before == change.before && self.now == change.now
    }
}

/// Adds a change's bytes to `out`. Only if they are not kept does `encode` do so.
pub fn write(change: Change, out: &mut Vec<u8>, encode: impl FnOnce(&mut Vec<u8>)) {
    let hash = FixedState::default().hash_one(&change);
    KEPT.with_borrow_mut(|places| {
        let place = &mut places[hash as usize % PLACES];
        if let Some(row) = place.row.as_ref().filter(|row| row.is_for(&change)) {
            return out.extend(&row.bytes);
        }
        let start = out.len();
        encode(out);
        if std::mem::replace(&mut place.last_hash, hash) == hash {
            let Change { look, y, before, now } = change;
            let row = Row { look, y, before: before.into(), now: now.into(), bytes: out[start..].into() };
            place.row = Some(Box::new(row));
        }
    });
}

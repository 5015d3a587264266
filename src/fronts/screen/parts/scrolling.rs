//! The keys that scroll, which are the same for every list and every long text.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::term::{Hint, Key};

/// For a key that comes before the first frame.
const ASSUMED_PAGE: usize = 12;

/// Where a key leads from `place`, which is between 0 and `last`. None if it is not one that scrolls.
pub fn moved(place: usize, key: &Key, strides: Strides, last: usize) -> Option<usize> {
    let place = place.min(last);
    let up = |rows| place.saturating_sub(rows);
    let down = |rows| place.saturating_add(rows).min(last);
    Some(match key {
        Key::Up => up(strides.arrow),
        Key::Down => down(strides.arrow),
        Key::WheelUp => up(1),
        Key::WheelDown => down(1),
        Key::PageUp => up(strides.page),
        Key::PageDown => down(strides.page),
        Key::Home => 0,
        Key::End => last,
        _ => return None,
    })
}

/// How far an arrow and a page key go.
#[derive(Clone, Copy)]
pub struct Strides {
    pub arrow: usize,
    pub page: usize,
}

/// A figure that only drawing finds out, and that the next key needs.
pub struct Measured(AtomicUsize);

impl Measured {
    pub fn page() -> Self {
        Self(ASSUMED_PAGE.into())
    }

    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }

    pub fn set(&self, figure: usize) {
        self.0.store(figure, Relaxed);
    }
}

/// The place in something that may be too long for its window.
pub struct Scroll {
    /// How many rows have gone off the top.
    hidden: usize,
    most_hidden: Measured,
    page: Measured,
}

impl Default for Scroll {
    fn default() -> Self {
        Self { hidden: 0, most_hidden: Measured(usize::MAX.into()), page: Measured::page() }
    }
}

impl Scroll {
    /// The first row to draw, of `length` rows of which `page` show at once.
    pub fn first(&self, length: usize, page: usize) -> usize {
        self.page.set(page.max(1));
        self.most_hidden.set(length.saturating_sub(page));
        self.hidden.min(self.most_hidden.get())
    }

    /// Says whether it was a key that scrolls. An arrow goes half a page, as on a phone each is a tap.
    pub fn key(&mut self, key: &Key) -> bool {
        let page = self.page.get();
        let hidden = moved(self.hidden, key, Strides { arrow: page.div_ceil(2), page }, self.most_hidden.get());
        self.hidden = hidden.unwrap_or(self.hidden);
        hidden.is_some()
    }

    /// None if all was in sight when it was last drawn.
    pub fn hints(&self) -> Vec<Hint> {
        if self.most_hidden.get() == 0 { Vec::new() } else { vec![Hint::new("j", "more"), Hint::new("k", "up")] }
    }
}

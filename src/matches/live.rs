//! The matches that are being played, for anyone to see.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::watch;

use crate::base::metrics::METRICS;
use crate::model::Fixture;

/// In the order of starting.
type Fixtures = BTreeMap<u64, Arc<Fixture>>;

#[derive(Default)]
pub struct LiveList {
    fixtures: watch::Sender<Fixtures>,
    last_serial: AtomicU64,
}

/// A match's place on the list, which it leaves when this is dropped.
pub(super) struct Listing {
    list: Arc<LiveList>,
    serial: u64,
}

impl LiveList {
    pub(super) fn add(self: &Arc<Self>, fixture: Arc<Fixture>) -> Listing {
        let serial = self.last_serial.fetch_add(1, Ordering::Relaxed);
        self.change(|fixtures| drop(fixtures.insert(serial, fixture)));
        Listing { list: self.clone(), serial }
    }

    fn change(&self, change: impl FnOnce(&mut Fixtures)) {
        self.fixtures.send_modify(|fixtures| {
            change(fixtures);
            METRICS.matches.set(fixtures.len() as i64);
        });
    }

    pub fn changes(&self) -> watch::Receiver<Fixtures> {
        self.fixtures.subscribe()
    }

    pub fn count(&self) -> usize {
        self.fixtures.borrow().len()
    }

    /// Newest first.
    pub fn find(&self, limit: usize, wanted: impl Fn(&Fixture) -> bool) -> Vec<Arc<Fixture>> {
        self.fixtures.borrow().values().rev().filter(|fixture| wanted(fixture)).take(limit).cloned().collect()
    }

    pub fn watchable(&self, limit: usize) -> Vec<Arc<Fixture>> {
        self.find(limit, |fixture| !fixture.terms.shares_deal)
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.list.change(|fixtures| drop(fixtures.remove(&self.serial)));
    }
}

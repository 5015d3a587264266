//! The matches that have a task.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::code::MatchId;
use crate::matches::{self, Handle, Report, Request, Series, Table, Venue};
use crate::metrics::METRICS;
use crate::player::{Player, PlayerId};
use crate::store::Fixture;

struct Running {
    handle: Handle,
    /// Its key in `live`, which is in the order of starting.
    serial: u64,
}

pub struct Directory {
    venue: Venue,
    running: HashMap<MatchId, Running>,
    live: BTreeMap<u64, Arc<Fixture>>,
    next_serial: u64,
}

impl Directory {
    pub fn new(venue: Venue) -> Self {
        Self { venue, running: HashMap::new(), live: BTreeMap::new(), next_serial: 0 }
    }

    pub fn start(&mut self, fixture: Fixture, series: Series) -> Vec<(PlayerId, Table)> {
        let id = fixture.id.clone();
        let (handle, tables) = matches::start(&self.venue, fixture, series);
        self.insert(id, handle);
        tables
    }

    /// The match's task, started from the store if it has none. A match never has two.
    pub fn open(&mut self, id: MatchId) -> Handle {
        if let Some(running) = self.running.get(&id).filter(|running| !running.handle.is_closed()) {
            return running.handle.clone();
        }
        let handle = matches::open(&self.venue, id.clone());
        self.insert(id, handle.clone());
        handle
    }

    fn insert(&mut self, id: MatchId, handle: Handle) {
        self.next_serial += 1;
        if let Some(closed) = self.running.insert(id, Running { handle, serial: self.next_serial }) {
            self.live.remove(&closed.serial);
        }
    }

    pub fn note(&mut self, report: Report) {
        let id = match &report {
            Report::Live(fixture) => &fixture.id,
            Report::Ended(id) | Report::Closed(id) => id,
        };
        let Some(Running { handle, serial }) = self.running.get(id) else { return };
        match report {
            Report::Live(fixture) => drop(self.live.insert(*serial, fixture)),
            Report::Ended(_) => drop(self.live.remove(serial)),
            // Unless it has been opened again since.
            Report::Closed(id) if handle.is_closed() => {
                self.live.remove(serial);
                self.running.remove(&id);
            }
            Report::Closed(_) => {}
        }
        METRICS.matches.set(self.live.len() as i64);
    }

    /// Newest first.
    pub fn live(&self) -> impl ExactSizeIterator<Item = &Arc<Fixture>> {
        self.live.values().rev()
    }

    pub fn watchable(&self, limit: usize) -> Vec<Arc<Fixture>> {
        self.live().filter(|fixture| fixture.format.day().is_none()).take(limit).cloned().collect()
    }

    pub fn rename(&self, player: &Player) {
        let plays_in =
            |fixture: &&Arc<Fixture>| fixture.seats.iter().filter_map(|seat| seat.person()).any(|p| p.id == player.id);
        for running in self.live().filter(plays_in).filter_map(|fixture| self.running.get(&fixture.id)) {
            drop(running.handle.try_send(Request::Renamed(player.clone())));
        }
    }
}

//! Counting connections against their limits. A pass lives exactly as long as its connection.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use ipnet::IpNet;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};

use crate::base::clock::Clock;
use crate::base::metrics::METRICS;
use crate::base::rate::{MINUTE, RateLimit, origin, too_soon};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::base::sync::lock;
use crate::config::Config;
use crate::session::full;

/// Past `max_connections` there is room for one in so many more, and at least this few, to return to a seat.
const RESERVE: (usize, usize) = (50, 8);
/// Connections that are being told why they are refused. Any more are just closed.
const MAX_BEING_REFUSED: usize = 128;
const WARNINGS_A_MINUTE: u32 = 5;
/// A host needs these to let a friend in, and an agent offers several keys at each try.
const REFUSED_KEYS_LOGGED_A_MINUTE: u32 = 30;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Door {
    Ssh,
    Web,
}

#[derive(Default)]
struct Counts {
    serial: u64,
    total: usize,
    by_origin: HashMap<IpNet, u32>,
    /// Oldest first, each with the way to hang up on it. A flood at one door pushes out nobody at the other.
    pending: HashMap<Door, BTreeMap<u64, Arc<Notify>>>,
}

impl Counts {
    fn stop_awaiting(&mut self, serial: u64) {
        self.pending.values_mut().for_each(|pending| drop(pending.remove(&serial)));
    }

    fn release(&mut self, origin: Option<IpNet>) {
        let Some(origin) = origin else { return };
        match self.by_origin.get_mut(&origin) {
            Some(open @ 2..) => *open -= 1,
            _ => drop(self.by_origin.remove(&origin)),
        }
    }
}

pub struct Gate {
    counts: Mutex<Counts>,
    arrivals: RateLimit<IpNet>,
    warnings: RateLimit<()>,
    refused_keys: RateLimit<()>,
    being_refused: Arc<Semaphore>,
    clock: Clock,
}

pub struct Pass {
    gate: Arc<Gate>,
    pub serial: u64,
    pub over_capacity: bool,
    pub hang_up: Arc<Notify>,
    origin: Option<IpNet>,
}

impl Gate {
    pub fn new(clock: Clock) -> Self {
        Self {
            counts: Mutex::default(),
            arrivals: RateLimit::new(0, MINUTE),
            warnings: RateLimit::new(WARNINGS_A_MINUTE, MINUTE),
            refused_keys: RateLimit::new(REFUSED_KEYS_LOGGED_A_MINUTE, MINUTE),
            being_refused: Arc::new(Semaphore::new(MAX_BEING_REFUSED)),
            clock,
        }
    }

    /// The connection's address is counted later, as a proxy has yet to say what it is.
    pub fn enter(self: &Arc<Self>, config: &Config) -> Result<Pass, Refusal> {
        let max_total = config.max_connections.get() as usize;
        let mut counts = lock(&self.counts);
        if counts.total >= max_total + (max_total / RESERVE.0).max(RESERVE.1) {
            return Err(full());
        }
        counts.serial += 1;
        counts.total += 1;
        METRICS.connections.inc();
        Ok(Pass {
            gate: self.clone(),
            serial: counts.serial,
            over_capacity: counts.total > max_total,
            hang_up: Arc::default(),
            origin: None,
        })
    }

    pub fn room_to_refuse(&self) -> Option<OwnedSemaphorePermit> {
        self.being_refused.clone().try_acquire_owned().ok()
    }

    /// Keeps what any stranger can cause from flooding the log.
    pub fn may_log(&self) -> bool {
        self.warnings.take((), self.clock.now()).is_ok()
    }

    pub fn may_log_key(&self) -> bool {
        self.refused_keys.take((), self.clock.now()).is_ok()
    }
}

impl Pass {
    /// Charges a new session's connection to its address's rate.
    pub fn arrive(&self, address: IpAddr, config: &Config) -> Result<(), Refusal> {
        let gate = &self.gate;
        gate.arrivals.allow(config.connections_per_minute);
        let taken = gate.arrivals.take(origin(address), gate.clock.now());
        taken.map_err(|wait| too_soon("Too many new connections from your address", wait))
    }

    /// Counts the connection as this address's. One from a web proxy is another's with each request.
    pub fn claim(&mut self, address: IpAddr, config: &Config) -> Result<(), Refusal> {
        let origin = origin(address);
        let mut counts = lock(&self.gate.counts);
        counts.release(self.origin.take());
        let open = counts.by_origin.entry(origin).or_default();
        if *open >= config.max_connections_per_address.get() {
            return refuse(
                Code::TooManyConnections,
                format!("Too many connections from your address: the limit is {open}."),
            );
        }
        *open += 1;
        self.origin = Some(origin);
        Ok(())
    }

    /// Only a connection within its own limits may do this, as it may push another out.
    pub fn await_login(&self, door: Door, config: &Config) {
        let mut counts = lock(&self.gate.counts);
        let pending = counts.pending.entry(door).or_default();
        pending.insert(self.serial, self.hang_up.clone());
        if pending.len() > config.max_pending_logins.get() as usize {
            METRICS.count_refusal(Code::PendingLogins);
            pending.pop_first().inspect(|(_, oldest)| oldest.notify_one());
        }
    }

    pub fn logged_in(&self) {
        lock(&self.gate.counts).stop_awaiting(self.serial);
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut counts = lock(&self.gate.counts);
        counts.total -= 1;
        counts.stop_awaiting(self.serial);
        counts.release(self.origin);
        METRICS.connections.dec();
    }
}

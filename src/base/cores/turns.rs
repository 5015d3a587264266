//! Whose work goes next. Addresses take turns, and within one, the connection that has asked for least goes first.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use futures_util::FutureExt;
use ipnet::IpNet;
use tokio::sync::oneshot;

use crate::base::sync::lock;

/// All the cores but one, which is left for whatever somebody is waiting for.
pub fn spare() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1))
}

pub struct Turns(Mutex<Queue>);

#[derive(Default)]
struct Queue {
    free_turns: usize,
    /// The address that was served last is at the back.
    addresses: VecDeque<IpNet>,
    /// For each address, by rank and then by arrival.
    waiters: HashMap<IpNet, BTreeMap<(Instant, u64), Waiter>>,
    arrivals: u64,
}

type Waiter = oneshot::Sender<Turn>;

/// It lasts until it is dropped.
pub struct Turn(Option<Arc<Turns>>);

impl Turns {
    pub fn new(at_once: usize) -> Arc<Self> {
        Arc::new(Self(Mutex::new(Queue { free_turns: at_once, ..Queue::default() })))
    }

    /// The place in the queue is taken at once, and dropping it withdraws. The earlier `rank` goes first.
    pub(super) fn take(self: &Arc<Self>, address: IpNet, rank: Instant) -> impl Future<Output = Turn> + use<> {
        let (waiter, turn) = oneshot::channel();
        lock(&self.0).add(address, rank, waiter);
        self.call();
        turn.map(|turn| turn.expect("whoever has a turn keeps the queue"))
    }

    /// Not under the lock, as a turn that is sent may be dropped at once.
    fn call(self: &Arc<Self>) {
        loop {
            let Some(waiter) = lock(&self.0).next() else { return };
            if let Err(mut unused) = waiter.send(Turn(Some(self.clone()))) {
                // It has withdrawn. Its turn is given back here, so that a run of them is no deep recursion.
                unused.0 = None;
                lock(&self.0).free_turns += 1;
            }
        }
    }
}

impl Queue {
    fn add(&mut self, address: IpNet, rank: Instant, waiter: Waiter) {
        let waiters = self.waiters.entry(address).or_default();
        if waiters.is_empty() {
            self.addresses.push_back(address);
        }
        self.arrivals += 1;
        waiters.insert((rank, self.arrivals), waiter);
    }

    /// Takes a turn for the next waiter, if there is one of each.
    fn next(&mut self) -> Option<Waiter> {
        let left = self.free_turns.checked_sub(1)?;
        let address = self.addresses.pop_front()?;
        let waiters = self.waiters.get_mut(&address)?;
        let (_, waiter) = waiters.pop_first()?;
        if waiters.is_empty() {
            self.waiters.remove(&address);
        } else {
            self.addresses.push_back(address);
        }
        self.free_turns = left;
        Some(waiter)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let Some(turns) = self.0.take() {
            lock(&turns.0).free_turns += 1;
            turns.call();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;
    use std::time::Duration;

    use super::*;

    /// The order in which they are served, one at a time. Each is an address and a rank.
    fn served(waiting: &[(u8, u64)]) -> Vec<usize> {
        let turns = Turns::new(1);
        let now = Instant::now();
        let queue_up = |&(address, rank): &(u8, u64)| {
            turns.take(IpAddr::from([10, 0, 0, address]).into(), now + Duration::from_secs(rank)).fuse()
        };
        let mut turn = queue_up(&(0, 0)).now_or_never().unwrap();
        let mut places: Vec<_> = waiting.iter().map(queue_up).collect();
        let mut order = Vec::new();
        for _ in waiting {
            drop(turn);
            let index;
            (index, turn) = (0..).zip(&mut places).find_map(|(at, place)| Some((at, place.now_or_never()?))).unwrap();
            order.push(index);
        }
        order
    }

    #[test]
    fn addresses_take_turns_however_many_connections_one_has() {
        assert_eq!(served(&[(1, 50), (1, 50), (1, 50), (2, 50), (2, 50), (3, 50)]), [0, 3, 5, 1, 4, 2]);
    }

    #[test]
    fn within_an_address_whoever_has_asked_for_least_goes_first() {
        assert_eq!(served(&[(1, 80), (1, 40), (1, 60)]), [1, 2, 0]);
    }

    #[test]
    fn a_place_that_is_given_up_loses_no_turn() {
        let turns = Turns::new(1);
        let take = || turns.take(IpNet::default(), Instant::now());
        let (first, second, mut third) = (take(), take(), take());
        assert!((&mut third).now_or_never().is_none());
        drop((second, first));
        assert!(third.now_or_never().is_some());
    }
}

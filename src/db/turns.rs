//! Whose read goes next. Addresses take turns, and within one, the connection that has read least goes first.
//!
//! A connection that has hardly read at all, such as one that logs in or resumes a match, goes before all others.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use ipnet::IpNet;
use tokio::sync::oneshot;

use crate::base::meter::Reading;
use crate::base::sync::lock;

pub struct Turns(Mutex<Queue>);

struct Queue {
    free_readers: usize,
    /// The address that was served last is at the back. The arcade's own reads have none.
    addresses: VecDeque<(Option<IpNet>, Vec<Waiter>)>,
}

struct Waiter {
    reading: Reading,
    called: oneshot::Sender<Turn>,
}

/// The use of one reader, until this is dropped.
pub struct Turn(Option<Arc<Turns>>);

impl Turns {
    pub fn new(readers: usize) -> Arc<Self> {
        Arc::new(Self(Mutex::new(Queue { free_readers: readers, addresses: VecDeque::new() })))
    }

    /// The place in the queue is taken at once. Dropping it withdraws from the queue.
    pub fn take(self: &Arc<Self>, address: Option<IpNet>, reading: Reading) -> oneshot::Receiver<Turn> {
        let (called, turn) = oneshot::channel();
        let waiter = Waiter { reading, called };
        let mut queue = lock(&self.0);
        match queue.addresses.iter_mut().find(|(known, _)| *known == address) {
            Some((_, waiters)) => waiters.push(waiter),
            None => queue.addresses.push_back((address, vec![waiter])),
        }
        drop(queue);
        self.call();
        turn
    }

    /// Not under the lock, as a turn that is sent may be dropped at once.
    fn call(self: &Arc<Self>) {
        loop {
            let Some(waiter) = lock(&self.0).next(Instant::now()) else { return };
            if let Err(mut unused) = waiter.called.send(Turn(Some(self.clone()))) {
                // It has withdrawn. Its reader is given back here, so that a run of them is no deep recursion.
                unused.0 = None;
                lock(&self.0).free_readers += 1;
            }
        }
    }
}

impl Queue {
    /// Takes a reader for the next waiter, if there is one of each.
    fn next(&mut self, now: Instant) -> Option<Waiter> {
        let left = self.free_readers.checked_sub(1)?;
        let has_light = |(_, waiters): &(_, Vec<Waiter>)| waiters.iter().any(|waiter| waiter.reading.is_light(now));
        let (address, mut waiters) = self.addresses.remove(self.addresses.iter().position(has_light).unwrap_or(0))?;
        let least = (0..waiters.len()).min_by_key(|&index| waiters[index].reading.lately(now))?;
        let waiter = waiters.remove(least);
        if !waiters.is_empty() {
            self.addresses.push_back((address, waiters));
        }
        self.free_readers = left;
        Some(waiter)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let Some(turns) = self.0.take() {
            lock(&turns.0).free_readers += 1;
            turns.call();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// The order in which one reader serves them. Each is an address, and the milliseconds that it has read for.
    fn served(waiting: &[(u8, u64)]) -> Vec<usize> {
        let turns = Turns::new(1);
        let now = Instant::now();
        let mut turn = turns.take(None, Reading::none(now)).try_recv().unwrap();
        let queue_up = |&(address, millis): &(u8, u64)| {
            let mut reading = Reading::none(now);
            reading.add(Duration::from_millis(millis), now);
            turns.take(Some(std::net::IpAddr::from([10, 0, 0, address]).into()), reading)
        };
        let mut places: Vec<_> = waiting.iter().map(queue_up).collect();
        let mut order = Vec::new();
        for _ in waiting {
            drop(turn);
            let index;
            (index, turn) = (0..).zip(&mut places).find_map(|(at, place)| Some((at, place.try_recv().ok()?))).unwrap();
            order.push(index);
        }
        order
    }

    #[test]
    fn addresses_take_turns_however_many_connections_one_has() {
        assert_eq!(served(&[(1, 50), (1, 50), (1, 50), (2, 50), (2, 50), (3, 50)]), [0, 3, 5, 1, 4, 2]);
    }

    #[test]
    fn within_an_address_whoever_has_read_least_goes_first() {
        assert_eq!(served(&[(1, 80), (1, 40), (1, 60)]), [1, 2, 0]);
    }

    #[test]
    fn a_newcomer_goes_before_every_flood_even_at_its_own_address() {
        assert_eq!(served(&[(1, 50), (2, 50), (2, 50), (2, 0), (3, 0)])[..2], [3, 4]);
    }

    #[test]
    fn a_place_that_is_given_up_loses_no_reader() {
        let turns = Turns::new(1);
        let take = || turns.take(None, Reading::none(Instant::now()));
        let (first, second, mut third) = (take(), take(), take());
        assert!(third.try_recv().is_err());
        drop((second, first));
        assert!(third.try_recv().is_ok());
    }
}

//! Long answers that clients have yet to take. Those that are alike are kept once, and together they may fill
//! only so much memory.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use ipnet::IpNet;
use tokio::sync::oneshot;

use crate::base::sync::lock;
use crate::fronts::shared::{Gone, Write};

/// Past either of these, the address that holds most loses its oldest.
const MAX_UNSENT_BYTES: usize = 64 << 20;
const MAX_UNSENT_BYTES_AN_ADDRESS: usize = 24 << 20;
/// Shorter ones are not counted: a session has only one write at a time, and needs more than this for itself.
const LONG_ANSWER_BYTES: usize = 16 << 10;

#[derive(Default)]
pub struct Backlog(Mutex<Answers>);

#[derive(Default)]
struct Answers {
    /// By their numbers, so the oldest is first.
    unsent: BTreeMap<u64, Answer>,
    bytes: usize,
    last_number: u64,
}

struct Answer {
    address: IpNet,
    bytes: Bytes,
    /// Dropping this tells its writer to give up.
    _kept: oneshot::Sender<()>,
}

/// An answer counts until this is dropped.
struct Place {
    backlog: Arc<Backlog>,
    number: u64,
    lost: oneshot::Receiver<()>,
}

impl Backlog {
    /// Runs a write, and gives it up if it has to make room for others.
    pub fn bound<'a>(
        self: &Arc<Self>,
        address: IpNet,
        bytes: Vec<u8>,
        write: impl FnOnce(Bytes) -> Write<'a>,
    ) -> Write<'a> {
        if bytes.len() < LONG_ANSWER_BYTES {
            return write(bytes.into());
        }
        let (mut place, shared) = self.add(address, bytes);
        let write = write(shared);
        Box::pin(async move {
            tokio::select! {
                sent = write => sent,
                () = place.lost() => Err(Gone),
            }
        })
    }

    fn add(self: &Arc<Self>, address: IpNet, bytes: Vec<u8>) -> (Place, Bytes) {
        let (kept, lost) = oneshot::channel();
        let mut answers = lock(&self.0);
        answers.last_number += 1;
        let number = answers.last_number;
        let bytes = answers.share(bytes);
        answers.unsent.insert(number, Answer { address, bytes: bytes.clone(), _kept: kept });
        while let Some(oldest) = answers.first_too_many() {
            answers.remove(oldest);
        }
        (Place { backlog: self.clone(), number, lost }, bytes)
    }
}

impl Answers {
    /// The copy that is kept already, or else this one, which then counts.
    fn share(&mut self, bytes: Vec<u8>) -> Bytes {
        if let Some(alike) = self.unsent.values().find(|answer| answer.bytes == bytes) {
            return alike.bytes.clone();
        }
        self.bytes += bytes.len();
        bytes.into()
    }

    /// While a limit is passed: the oldest answer of the address that holds most.
    fn first_too_many(&self) -> Option<u64> {
        // As nearly always, there is then no need to add up who holds what.
        if self.bytes <= MAX_UNSENT_BYTES_AN_ADDRESS {
            return None;
        }
        let mut held = HashMap::<IpNet, usize>::new();
        let mut counted = HashSet::new();
        for answer in self.unsent.values().filter(|answer| counted.insert((answer.address, answer.bytes.as_ptr()))) {
            *held.entry(answer.address).or_default() += answer.bytes.len();
        }
        let most = *held.values().max()?;
        if most <= MAX_UNSENT_BYTES_AN_ADDRESS && self.bytes <= MAX_UNSENT_BYTES {
            return None;
        }
        self.unsent.iter().find(|(_, answer)| held[&answer.address] == most).map(|(&number, _)| number)
    }

    fn remove(&mut self, number: u64) {
        let Some(Answer { bytes, .. }) = self.unsent.remove(&number) else { return };
        if self.unsent.values().all(|other| other.bytes.as_ptr() != bytes.as_ptr()) {
            self.bytes -= bytes.len();
        }
    }
}

impl Place {
    /// Finishes if the answer has had to make room for others.
    async fn lost(&mut self) {
        drop((&mut self.lost).await);
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        lock(&self.backlog.0).remove(self.number);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    /// Each is an address, the byte that its answer is made of, and the eighths of the limit that it fills.
    fn add(backlog: &Arc<Backlog>, answers: &[(u8, u8, usize)]) -> Vec<Place> {
        let add = |&(address, byte, eighths): &(u8, u8, usize)| {
            let address = std::net::IpAddr::from([10, 0, 0, address]).into();
            backlog.add(address, vec![byte; eighths * MAX_UNSENT_BYTES / 8]).0
        };
        answers.iter().map(add).collect()
    }

    fn lost(places: &mut [Place]) -> Vec<bool> {
        places.iter_mut().map(|place| place.lost().now_or_never().is_some()).collect()
    }

    #[test]
    fn the_address_that_holds_most_makes_room_even_for_a_stranger() {
        let mut places = add(&Arc::default(), &[(1, 1, 2), (2, 2, 1), (2, 3, 2), (3, 4, 2), (4, 5, 2)]);
        assert_eq!(lost(&mut places), [false, true, false, false, false]);
    }

    #[test]
    fn one_address_cannot_take_the_room_of_all() {
        let mut places = add(&Arc::default(), &[(1, 1, 1), (2, 2, 2), (2, 3, 1), (2, 4, 1)]);
        assert_eq!(lost(&mut places), [false, true, false, false]);
    }

    #[test]
    fn an_answer_that_has_been_taken_counts_no_longer() {
        let backlog = Arc::default();
        drop(add(&backlog, &[(1, 1, 3), (1, 1, 3), (2, 2, 3), (2, 3, 3)]));
        assert_eq!(lost(&mut add(&backlog, &[(1, 1, 3), (2, 2, 3), (3, 3, 2)])), [false; 3]);
    }

    #[test]
    fn a_class_that_asks_for_one_answer_holds_it_once() {
        let mut places = add(&Arc::default(), &[(1, 1, 3), (1, 1, 3), (1, 1, 3), (2, 2, 3), (3, 3, 2)]);
        assert_eq!(lost(&mut places), [false; 5]);
    }
}

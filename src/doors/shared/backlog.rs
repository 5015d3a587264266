//! Long answers that clients have yet to take. Together they may fill only so much memory.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;
use ipnet::IpNet;
use tokio::sync::oneshot;

use crate::base::sync::lock;
use crate::fronts::shared::Gone;

/// Past this, the address that holds most loses its oldest.
const MAX_UNSENT_BYTES: usize = 64 << 20;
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
    bytes: usize,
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
    /// Runs the write of so many bytes, and gives it up if it has to make room for others.
    pub fn bound<'a>(
        self: &Arc<Self>,
        address: IpNet,
        bytes: usize,
        write: BoxFuture<'a, Result<(), Gone>>,
    ) -> BoxFuture<'a, Result<(), Gone>> {
        if bytes < LONG_ANSWER_BYTES {
            return write;
        }
        let mut place = self.add(address, bytes);
        Box::pin(async move {
            tokio::select! {
                sent = write => sent,
                () = place.lost() => Err(Gone),
            }
        })
    }

    fn add(self: &Arc<Self>, address: IpNet, bytes: usize) -> Place {
        let (kept, lost) = oneshot::channel();
        let mut answers = lock(&self.0);
        answers.last_number += 1;
        let number = answers.last_number;
        answers.unsent.insert(number, Answer { address, bytes, _kept: kept });
        answers.bytes += bytes;
        while answers.bytes > MAX_UNSENT_BYTES
            && let Some(oldest) = answers.oldest_of_the_largest_holder()
        {
            answers.remove(oldest);
        }
        Place { backlog: self.clone(), number, lost }
    }
}

impl Answers {
    fn oldest_of_the_largest_holder(&self) -> Option<u64> {
        let mut held = HashMap::<IpNet, usize>::new();
        for answer in self.unsent.values() {
            *held.entry(answer.address).or_default() += answer.bytes;
        }
        let most = *held.values().max()?;
        self.unsent.iter().find(|(_, answer)| held[&answer.address] == most).map(|(&number, _)| number)
    }

    fn remove(&mut self, number: u64) {
        self.bytes -= self.unsent.remove(&number).map_or(0, |answer| answer.bytes);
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

    /// Each is an address, and the eighths of the limit that its answer fills.
    fn add(backlog: &Arc<Backlog>, answers: &[(u8, usize)]) -> Vec<Place> {
        let add = |&(address, eighths): &(u8, usize)| {
            backlog.add(std::net::IpAddr::from([10, 0, 0, address]).into(), eighths * MAX_UNSENT_BYTES / 8)
        };
        answers.iter().map(add).collect()
    }

    fn lost(places: &mut [Place]) -> Vec<bool> {
        places.iter_mut().map(|place| place.lost().now_or_never().is_some()).collect()
    }

    #[test]
    fn the_address_that_holds_most_makes_room_even_for_a_stranger() {
        let mut places = add(&Arc::default(), &[(1, 2), (2, 2), (2, 2), (2, 2), (3, 1)]);
        assert_eq!(lost(&mut places), [false, true, false, false, false]);
    }

    #[test]
    fn an_answer_that_has_been_taken_counts_no_longer() {
        let backlog = Arc::default();
        drop(add(&backlog, &[(1, 4), (1, 4), (1, 4)]));
        assert_eq!(lost(&mut add(&backlog, &[(1, 4), (1, 4)])), [false, false]);
    }
}

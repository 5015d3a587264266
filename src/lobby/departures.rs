//! Where the guests who have just left came from, so that an operator can still mute one who was kicked.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::base::sync::push_bounded;
use crate::model::PlayerId;

/// After that, the address may well be someone else's.
const KEPT_FOR: Duration = Duration::from_secs(60 * 60);
const MOST_KEPT: usize = 1000;

/// Oldest first.
#[derive(Default)]
pub struct Departures(VecDeque<(PlayerId, IpAddr, Instant)>);

impl Departures {
    pub fn add(&mut self, guest: PlayerId, address: IpAddr, now: Instant) {
        push_bounded(&mut self.0, (guest, address, now), MOST_KEPT);
    }

    pub fn address_of(&self, guest: PlayerId, now: Instant) -> Option<IpAddr> {
        let &(_, address, left) = self.0.iter().rfind(|(player, ..)| *player == guest)?;
        (now < left + KEPT_FOR).then_some(address)
    }
}

//! Who waits for whom. Two who want the same are paired at once, unless one is playing meanwhile and has to be asked.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::{Duration, Instant};

use super::roster::SessionId;
use crate::model::{InviteCode, MatchId, PlayerId};
use crate::rules::Variant;

pub const INVITE_LIFE: Duration = Duration::from_secs(15 * 60);
const CHALLENGE_LIFE: Duration = Duration::from_secs(60);
/// How long someone who is playing meanwhile has to take a match. The other is kept waiting for that long.
pub const QUEUE_CHALLENGE_LIFE: Duration = Duration::from_secs(15);

/// Whom a player wants to play.
#[derive(Debug, Clone, PartialEq)]
pub enum WaitFor {
    Anyone,
    Invite(InviteCode),
    Challenge(PlayerId),
    Rematch(MatchId),
}

/// The match that a player waits for.
#[derive(Debug, Clone, PartialEq)]
pub struct Wait {
    pub variant: Variant,
    pub ranked: bool,
    pub whom: WaitFor,
}

/// What two players must have in common to be paired.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum QueueKey {
    Open {
        variant: Variant,
        ranked: bool,
    },
    Invite(InviteCode),
    /// The players are in order, so that two who challenge each other meet.
    Challenge {
        players: [PlayerId; 2],
        variant: Variant,
        ranked: bool,
    },
    Rematch(MatchId),
}

impl Wait {
    /// None for a challenge from someone who is no player yet, and whom nobody can have challenged.
    pub fn queue_key(&self, from: Option<PlayerId>) -> Option<QueueKey> {
        let Self { variant, ranked, .. } = *self;
        Some(match &self.whom {
            WaitFor::Anyone => QueueKey::Open { variant, ranked },
            WaitFor::Invite(code) => QueueKey::Invite(code.clone()),
            WaitFor::Challenge(to) => {
                QueueKey::Challenge { players: [from?.min(*to), from?.max(*to)], variant, ranked }
            }
            WaitFor::Rematch(id) => QueueKey::Rematch(id.clone()),
        })
    }
}

/// A place in the queue.
#[derive(Debug, Clone, PartialEq)]
pub struct Ticket {
    pub session: SessionId,
    pub player: PlayerId,
    pub wait: Wait,
    pub since: Instant,
    /// Its owner is playing a bot, or alone, meanwhile.
    pub is_on_standby: bool,
    /// Its owner's solo or bot match is only set aside for the one that this brings.
    pub sets_match_aside: bool,
    pub queue_challenge: Option<QueueChallenge>,
}

/// Somebody has come, and a ticket's owner is being asked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct QueueChallenge {
    pub from: PlayerId,
    pub until: Instant,
}

impl Ticket {
    pub fn new(session: SessionId, player: PlayerId, wait: Wait, since: Instant) -> Self {
        Self { session, player, wait, since, is_on_standby: false, sets_match_aside: false, queue_challenge: None }
    }

    pub fn expiry(&self) -> Option<Instant> {
        match self.wait.whom {
            WaitFor::Invite(_) => Some(self.since + INVITE_LIFE),
            WaitFor::Challenge(_) => Some(self.since + CHALLENGE_LIFE),
            WaitFor::Anyone => self.queue_challenge.map(|challenge| challenge.until),
            WaitFor::Rematch(_) => None,
        }
    }

    pub fn queue_key(&self) -> Option<QueueKey> {
        self.wait.queue_key(Some(self.player))
    }

    /// It can be paired without asking. Whoever takes up an invite or a challenge is expected.
    fn is_ready(&self) -> bool {
        !self.is_on_standby || self.wait.whom != WaitFor::Anyone
    }

    /// A quick match from the full screen would meet it.
    fn is_open_to_anyone(&self) -> bool {
        self.wait.whom == WaitFor::Anyone && self.wait.ranked
    }
}

/// At most one ticket for each player.
#[derive(Debug, Default)]
pub struct Queue {
    tickets: HashMap<PlayerId, Ticket>,
    /// Oldest first. Two under one key are ready only if they may not meet.
    by_key: HashMap<QueueKey, Vec<PlayerId>>,
    by_expiry: BTreeSet<(Instant, PlayerId)>,
    /// Oldest first.
    open_to_anyone: Vec<PlayerId>,
}

impl Queue {
    /// The player has no ticket, and nobody under this one's key is ready for them.
    pub fn add(&mut self, ticket: Ticket) {
        let player = ticket.player;
        if let Some(queue_key) = ticket.queue_key() {
            self.by_key.entry(queue_key).or_default().push(player);
        }
        self.by_expiry.extend(ticket.expiry().map(|expiry| (expiry, player)));
        self.open_to_anyone.extend(ticket.is_open_to_anyone().then_some(player));
        self.tickets.insert(player, ticket);
    }

    pub fn remove(&mut self, player: PlayerId) -> Option<Ticket> {
        let ticket = self.tickets.remove(&player)?;
        if let Some(Entry::Occupied(mut waiting)) = ticket.queue_key().map(|queue_key| self.by_key.entry(queue_key)) {
            waiting.get_mut().retain(|&listed| listed != player);
            if waiting.get().is_empty() {
                waiting.remove();
            }
        }
        if let Some(expiry) = ticket.expiry() {
            self.by_expiry.remove(&(expiry, player));
        }
        self.open_to_anyone.retain(|&listed| listed != player);
        Some(ticket)
    }

    pub fn of_player(&self, player: PlayerId) -> Option<&Ticket> {
        self.tickets.get(&player)
    }

    /// Changes a ticket that keeps its key.
    pub fn change(&mut self, player: PlayerId, change: impl FnOnce(&mut Ticket)) {
        let Some(ticket) = self.tickets.get_mut(&player) else { return };
        if let Some(expiry) = ticket.expiry() {
            self.by_expiry.remove(&(expiry, player));
        }
        change(ticket);
        self.by_expiry.extend(ticket.expiry().map(|expiry| (expiry, player)));
    }

    /// Oldest first.
    pub fn all_at(&self, queue_key: &QueueKey) -> impl Iterator<Item = &Ticket> {
        self.by_key.get(queue_key).into_iter().flatten().filter_map(|&player| self.of_player(player))
    }

    pub fn ready_at(&self, queue_key: &QueueKey) -> impl Iterator<Item = &Ticket> {
        self.all_at(queue_key).filter(|ticket| ticket.is_ready())
    }

    /// Of those under a key who are in no challenge: someone to ask, and for whom.
    pub fn next_to_ask(
        &self,
        queue_key: &QueueKey,
        can_meet: impl Fn(&Ticket, &Ticket) -> bool,
    ) -> Option<(&Ticket, &Ticket)> {
        let challengers: HashSet<_> =
            self.all_at(queue_key).filter_map(|ticket| Some(ticket.queue_challenge?.from)).collect();
        let free = || {
            self.all_at(queue_key)
                .filter(|ticket| ticket.queue_challenge.is_none() && !challengers.contains(&ticket.player))
        };
        free().filter(|ticket| !ticket.is_ready()).find_map(|asked| {
            let others = free().filter(|ticket| ticket.player != asked.player && can_meet(asked, ticket));
            Some((asked, others.min_by_key(|ticket| !ticket.is_ready())?))
        })
    }

    /// When the next ticket expires, and whose it is.
    pub fn next_expiry(&self) -> Option<(Instant, PlayerId)> {
        self.by_expiry.first().copied()
    }

    pub fn open_to_anyone(&self) -> impl Iterator<Item = &Ticket> {
        self.open_to_anyone.iter().filter_map(|&player| self.of_player(player))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::CATALOG;

    fn ticket(player: i64, game: &str, ranked: bool, whom: WaitFor) -> Ticket {
        let wait = Wait { variant: CATALOG.find(game, None).unwrap(), ranked, whom };
        Ticket::new(SessionId(player as u64), PlayerId(player), wait, Instant::now())
    }

    #[test]
    fn only_like_wishes_meet() {
        let mut queue = Queue::default();
        let partner = |queue: &Queue, ticket: &Ticket| {
            queue.ready_at(&ticket.queue_key().unwrap()).next().map(|found| found.player.0)
        };
        for waiting in [
            ticket(1, "memory", true, WaitFor::Invite(InviteCode::random())),
            ticket(2, "memory", true, WaitFor::Challenge(PlayerId(7))),
            ticket(3, "dungeon", true, WaitFor::Anyone),
            ticket(4, "memory", false, WaitFor::Anyone),
            ticket(5, "memory", true, WaitFor::Anyone),
        ] {
            assert_eq!(partner(&queue, &waiting), None);
            queue.add(waiting);
        }
        assert_eq!(partner(&queue, &ticket(6, "memory", true, WaitFor::Anyone)), Some(5));
        assert_eq!(partner(&queue, &ticket(7, "memory", true, WaitFor::Challenge(PlayerId(2)))), Some(2));
        assert_eq!(partner(&queue, &ticket(8, "memory", true, WaitFor::Challenge(PlayerId(2)))), None);
    }

    #[test]
    fn the_longest_on_standby_is_asked_first_and_for_someone_who_is_ready() {
        let mut queue = Queue::default();
        for player in 1..=3 {
            queue.add(Ticket { is_on_standby: player < 3, ..ticket(player, "memory", true, WaitFor::Anyone) });
        }
        let queue_key = queue.of_player(PlayerId(1)).unwrap().queue_key().unwrap();
        let next_to_ask = |queue: &Queue| {
            queue.next_to_ask(&queue_key, |_, _| true).map(|(asked, from)| (asked.player.0, from.player.0))
        };
        assert_eq!(next_to_ask(&queue), Some((1, 3)));
        let without_the_first = queue.next_to_ask(&queue_key, |one, other| one.player.0 != 1 && other.player.0 != 1);
        assert_eq!(without_the_first.map(|(asked, from)| (asked.player.0, from.player.0)), Some((2, 3)));
        let until = Instant::now();
        queue.change(PlayerId(1), |ticket| ticket.queue_challenge = Some(QueueChallenge { from: PlayerId(3), until }));
        assert_eq!((next_to_ask(&queue), queue.next_expiry()), (None, Some((until, PlayerId(1)))));
        queue.remove(PlayerId(1));
        assert_eq!(next_to_ask(&queue), Some((2, 3)));
    }

    #[test]
    fn an_invite_expires_and_a_quick_match_does_not() {
        let mut queue = Queue::default();
        let invite = ticket(1, "memory", true, WaitFor::Invite(InviteCode::random()));
        queue.add(invite.clone());
        queue.add(ticket(2, "memory", true, WaitFor::Anyone));
        assert_eq!(queue.next_expiry(), Some((invite.since + INVITE_LIFE, invite.player)));
        queue.remove(invite.player);
        assert_eq!(queue.next_expiry(), None);
        assert_eq!(queue.ready_at(&invite.queue_key().unwrap()).next(), None);
    }
}

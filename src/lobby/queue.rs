//! Who waits for whom. Two who want the same are paired at once, unless one is playing meanwhile and has to be asked.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::{Duration, Instant};

use super::roster::SessionId;
use crate::model::{InviteCode, MatchId, PlayerId};
use crate::rules::Discipline;

pub const INVITE_LIFE: Duration = Duration::from_secs(15 * 60);
const CHALLENGE_LIFE: Duration = Duration::from_secs(60);
/// How long someone who is playing meanwhile has to take a match. The other is kept waiting for that long.
pub const CALL_LIFE: Duration = Duration::from_secs(15);

/// Whom a player wants to play.
#[derive(Debug, Clone, PartialEq)]
pub enum Wish {
    Anyone,
    Invite(InviteCode),
    Challenge(PlayerId),
    Rematch(MatchId),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    pub discipline: Discipline,
    pub ranked: bool,
    pub wish: Wish,
}

/// What two players must have in common to be paired.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Meeting {
    Open {
        discipline: Discipline,
        ranked: bool,
    },
    Invite(InviteCode),
    /// The players are in order, so that two who challenge each other meet.
    Challenge {
        players: [PlayerId; 2],
        discipline: Discipline,
        ranked: bool,
    },
    Rematch(MatchId),
}

impl Offer {
    /// None for a challenge from someone who is no player yet, and whom nobody can have challenged.
    pub fn meeting(&self, from: Option<PlayerId>) -> Option<Meeting> {
        let Self { discipline, ranked, .. } = *self;
        Some(match &self.wish {
            Wish::Anyone => Meeting::Open { discipline, ranked },
            Wish::Invite(code) => Meeting::Invite(code.clone()),
            Wish::Challenge(to) => Meeting::Challenge { players: [from?.min(*to), from?.max(*to)], discipline, ranked },
            Wish::Rematch(id) => Meeting::Rematch(id.clone()),
        })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Ticket {
    pub session: SessionId,
    pub player: PlayerId,
    pub offer: Offer,
    pub since: Instant,
    /// Its owner is playing a bot, or alone, meanwhile.
    pub is_on_standby: bool,
    /// Its owner's solo or bot match is only set aside for the one that this brings.
    pub sets_match_aside: bool,
    pub call: Option<Call>,
}

/// Somebody has come, and a ticket's owner is being asked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Call {
    pub from: PlayerId,
    pub until: Instant,
}

impl Ticket {
    pub fn new(session: SessionId, player: PlayerId, offer: Offer, since: Instant) -> Self {
        Self { session, player, offer, since, is_on_standby: false, sets_match_aside: false, call: None }
    }

    pub fn expiry(&self) -> Option<Instant> {
        match self.offer.wish {
            Wish::Invite(_) => Some(self.since + INVITE_LIFE),
            Wish::Challenge(_) => Some(self.since + CHALLENGE_LIFE),
            Wish::Anyone => self.call.map(|call| call.until),
            Wish::Rematch(_) => None,
        }
    }

    pub fn meeting(&self) -> Option<Meeting> {
        self.offer.meeting(Some(self.player))
    }

    /// It can be paired without asking. Whoever takes up an invite or a challenge is expected.
    fn is_ready(&self) -> bool {
        !self.is_on_standby || self.offer.wish != Wish::Anyone
    }

    /// A quick match from the full screen would meet it.
    fn is_open_to_anyone(&self) -> bool {
        self.offer.wish == Wish::Anyone && self.offer.ranked
    }
}

/// At most one ticket for each player.
#[derive(Debug, Default)]
pub struct Queue {
    tickets: HashMap<PlayerId, Ticket>,
    /// Oldest first. Two of a meeting's are ready only if one ignores the other.
    by_meeting: HashMap<Meeting, Vec<PlayerId>>,
    by_expiry: BTreeSet<(Instant, PlayerId)>,
    /// Oldest first.
    open_to_anyone: Vec<PlayerId>,
}

impl Queue {
    /// The player has no ticket, and nobody at this one's meeting is ready for them.
    pub fn add(&mut self, ticket: Ticket) {
        let player = ticket.player;
        if let Some(meeting) = ticket.meeting() {
            self.by_meeting.entry(meeting).or_default().push(player);
        }
        self.by_expiry.extend(ticket.expiry().map(|expiry| (expiry, player)));
        self.open_to_anyone.extend(ticket.is_open_to_anyone().then_some(player));
        self.tickets.insert(player, ticket);
    }

    pub fn remove(&mut self, player: PlayerId) -> Option<Ticket> {
        let ticket = self.tickets.remove(&player)?;
        if let Some(Entry::Occupied(mut waiting)) = ticket.meeting().map(|meeting| self.by_meeting.entry(meeting)) {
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

    /// Changes a ticket that stays at its meeting.
    pub fn change(&mut self, player: PlayerId, change: impl FnOnce(&mut Ticket)) {
        let Some(ticket) = self.tickets.get_mut(&player) else { return };
        if let Some(expiry) = ticket.expiry() {
            self.by_expiry.remove(&(expiry, player));
        }
        change(ticket);
        self.by_expiry.extend(ticket.expiry().map(|expiry| (expiry, player)));
    }

    /// Oldest first.
    pub fn all_at(&self, meeting: &Meeting) -> impl Iterator<Item = &Ticket> {
        self.by_meeting.get(meeting).into_iter().flatten().filter_map(|&player| self.of_player(player))
    }

    pub fn ready_at(&self, meeting: &Meeting) -> impl Iterator<Item = &Ticket> {
        self.all_at(meeting).filter(|ticket| ticket.is_ready())
    }

    /// Of those at a meeting who are in no call: someone to ask, and for whom.
    pub fn next_call(
        &self,
        meeting: &Meeting,
        can_meet: impl Fn(&Ticket, &Ticket) -> bool,
    ) -> Option<(&Ticket, &Ticket)> {
        let callers: HashSet<_> = self.all_at(meeting).filter_map(|ticket| Some(ticket.call?.from)).collect();
        let free = || self.all_at(meeting).filter(|ticket| ticket.call.is_none() && !callers.contains(&ticket.player));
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

    fn ticket(player: i64, game: &str, ranked: bool, wish: Wish) -> Ticket {
        let offer = Offer { discipline: CATALOG.find(game, None).unwrap(), ranked, wish };
        Ticket::new(SessionId(player as u64), PlayerId(player), offer, Instant::now())
    }

    #[test]
    fn only_like_wishes_meet() {
        let mut queue = Queue::default();
        let partner = |queue: &Queue, ticket: &Ticket| {
            queue.ready_at(&ticket.meeting().unwrap()).next().map(|found| found.player.0)
        };
        for waiting in [
            ticket(1, "memory", true, Wish::Invite(InviteCode::random())),
            ticket(2, "memory", true, Wish::Challenge(PlayerId(7))),
            ticket(3, "dungeon", true, Wish::Anyone),
            ticket(4, "memory", false, Wish::Anyone),
            ticket(5, "memory", true, Wish::Anyone),
        ] {
            assert_eq!(partner(&queue, &waiting), None);
            queue.add(waiting);
        }
        assert_eq!(partner(&queue, &ticket(6, "memory", true, Wish::Anyone)), Some(5));
        assert_eq!(partner(&queue, &ticket(7, "memory", true, Wish::Challenge(PlayerId(2)))), Some(2));
        assert_eq!(partner(&queue, &ticket(8, "memory", true, Wish::Challenge(PlayerId(2)))), None);
    }

    #[test]
    fn the_longest_on_standby_is_asked_first_and_for_someone_who_is_ready() {
        let mut queue = Queue::default();
        for player in 1..=3 {
            queue.add(Ticket { is_on_standby: player < 3, ..ticket(player, "memory", true, Wish::Anyone) });
        }
        let meeting = queue.of_player(PlayerId(1)).unwrap().meeting().unwrap();
        let next_call =
            |queue: &Queue| queue.next_call(&meeting, |_, _| true).map(|(asked, from)| (asked.player.0, from.player.0));
        assert_eq!(next_call(&queue), Some((1, 3)));
        let without_the_first = queue.next_call(&meeting, |one, other| one.player.0 != 1 && other.player.0 != 1);
        assert_eq!(without_the_first.map(|(asked, from)| (asked.player.0, from.player.0)), Some((2, 3)));
        let until = Instant::now();
        queue.change(PlayerId(1), |ticket| ticket.call = Some(Call { from: PlayerId(3), until }));
        assert_eq!((next_call(&queue), queue.next_expiry()), (None, Some((until, PlayerId(1)))));
        queue.remove(PlayerId(1));
        assert_eq!(next_call(&queue), Some((2, 3)));
    }

    #[test]
    fn an_invite_expires_and_a_quick_match_does_not() {
        let mut queue = Queue::default();
        let invite = ticket(1, "memory", true, Wish::Invite(InviteCode::random()));
        queue.add(invite.clone());
        queue.add(ticket(2, "memory", true, Wish::Anyone));
        assert_eq!(queue.next_expiry(), Some((invite.since + INVITE_LIFE, invite.player)));
        queue.remove(invite.player);
        assert_eq!(queue.next_expiry(), None);
        assert_eq!(queue.ready_at(&invite.meeting().unwrap()).next(), None);
    }
}

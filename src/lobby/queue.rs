//! Who waits for whom. Two who want the same are paired at once, so each meeting has at most one ticket.

use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, Instant};

use super::roster::SessionId;
use crate::game::Discipline;
use crate::model::{InviteCode, MatchId, PlayerId};

pub const INVITE_LIFE: Duration = Duration::from_secs(15 * 60);
const CHALLENGE_LIFE: Duration = Duration::from_secs(60);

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
}

impl Ticket {
    fn expiry(&self) -> Option<Instant> {
        match self.offer.wish {
            Wish::Invite(_) => Some(self.since + INVITE_LIFE),
            Wish::Challenge(_) => Some(self.since + CHALLENGE_LIFE),
            Wish::Anyone | Wish::Rematch(_) => None,
        }
    }

    pub fn meeting(&self) -> Option<Meeting> {
        self.offer.meeting(Some(self.player))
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
    by_meeting: HashMap<Meeting, PlayerId>,
    by_expiry: BTreeSet<(Instant, PlayerId)>,
    /// Oldest first. There is at most one for each variant.
    open_to_anyone: Vec<PlayerId>,
}

impl Queue {
    /// The player has no ticket, and nobody waits at this one's meeting.
    pub fn add(&mut self, ticket: Ticket) {
        let player = ticket.player;
        self.by_meeting.extend(ticket.meeting().map(|meeting| (meeting, player)));
        self.by_expiry.extend(ticket.expiry().map(|expiry| (expiry, player)));
        self.open_to_anyone.extend(ticket.is_open_to_anyone().then_some(player));
        self.tickets.insert(player, ticket);
    }

    pub fn remove(&mut self, player: PlayerId) -> Option<Ticket> {
        let ticket = self.tickets.remove(&player)?;
        if let Some(meeting) = ticket.meeting() {
            self.by_meeting.remove(&meeting);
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

    pub fn at(&self, meeting: &Meeting) -> Option<&Ticket> {
        self.of_player(*self.by_meeting.get(meeting)?)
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
        Ticket { session: SessionId(player as u64), player: PlayerId(player), offer, since: Instant::now() }
    }

    #[test]
    fn only_like_wishes_meet() {
        let mut queue = Queue::default();
        let partner = |queue: &Queue, ticket: &Ticket| queue.at(&ticket.meeting().unwrap()).map(|found| found.player.0);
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
    fn an_invite_expires_and_a_quick_match_does_not() {
        let mut queue = Queue::default();
        let invite = ticket(1, "memory", true, Wish::Invite(InviteCode::random()));
        queue.add(invite.clone());
        queue.add(ticket(2, "memory", true, Wish::Anyone));
        assert_eq!(queue.next_expiry(), Some((invite.since + INVITE_LIFE, invite.player)));
        queue.remove(invite.player);
        assert_eq!(queue.next_expiry(), None);
        assert_eq!(queue.at(&invite.meeting().unwrap()), None);
    }
}

//! Who waits for whom. Plain code: first come, first served.

use std::time::{Duration, Instant};

use super::SessionId;
use crate::code::{InviteCode, MatchId};
use crate::game::{Discipline, Seat};
use crate::matches::Series;
use crate::player::{Player, PlayerId};

pub const INVITE_LIFE: Duration = Duration::from_secs(15 * 60);
pub const CHALLENGE_LIFE: Duration = Duration::from_secs(60);

#[derive(Debug, Clone, PartialEq)]
pub enum Wish {
    Anyone,
    Invite(InviteCode),
    Challenge(PlayerId),
    /// With the seat and the tally for the match to come.
    Rematch(MatchId, Seat, Series),
}

#[derive(Clone)]
pub struct Ticket {
    pub session: SessionId,
    pub player: Player,
    pub discipline: Discipline,
    pub ranked: bool,
    pub wish: Wish,
    pub since: Instant,
}

impl Ticket {
    fn expiry(&self) -> Option<Instant> {
        match self.wish {
            Wish::Invite(_) => Some(self.since + INVITE_LIFE),
            Wish::Challenge(_) => Some(self.since + CHALLENGE_LIFE),
            Wish::Anyone | Wish::Rematch(..) => None,
        }
    }

    fn suits(&self, other: &Self) -> bool {
        let wanted = match (&self.wish, &other.wish) {
            (Wish::Anyone, Wish::Anyone) => true,
            (Wish::Challenge(one), Wish::Challenge(another)) => (*one, *another) == (other.player.id, self.player.id),
            (Wish::Rematch(one, ..), Wish::Rematch(another, ..)) => one == another,
            _ => false,
        };
        wanted
            && self.discipline == other.discipline
            && self.ranked == other.ranked
            && self.player.id != other.player.id
    }
}

/// Oldest first, and at most one for each player.
#[derive(Default)]
pub struct Queue(Vec<Ticket>);

impl Queue {
    /// Takes out the partner who has waited longest, or else leaves the ticket waiting.
    pub fn offer(&mut self, ticket: &Ticket) -> Option<Ticket> {
        let partner = self.take(|waiting| waiting.suits(ticket));
        if partner.is_none() {
            self.0.push(ticket.clone());
        }
        partner
    }

    pub fn find(&self, wanted: impl Fn(&Ticket) -> bool) -> Option<&Ticket> {
        self.0.iter().find(|ticket| wanted(ticket))
    }

    pub fn take(&mut self, wanted: impl Fn(&Ticket) -> bool) -> Option<Ticket> {
        self.0.iter().position(wanted).map(|index| self.0.remove(index))
    }

    pub fn take_expired(&mut self, now: Instant) -> Option<Ticket> {
        self.take(|ticket| ticket.expiry().is_some_and(|expiry| expiry <= now))
    }

    pub fn next_expiry(&self) -> Option<Instant> {
        self.0.iter().filter_map(Ticket::expiry).min()
    }

    pub fn rename(&mut self, player: &Player) {
        self.0
            .iter_mut()
            .filter(|ticket| ticket.player.id == player.id)
            .for_each(|ticket| ticket.player = player.clone());
    }

    /// Those whom a quick match from the full screen would meet.
    pub fn open_to_anyone(&self) -> Vec<(Discipline, Player)> {
        let open = self.0.iter().filter(|ticket| ticket.wish == Wish::Anyone && ticket.ranked);
        open.map(|ticket| (ticket.discipline, ticket.player.clone())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::CATALOG;

    fn ticket(player: i64, game: &str, wish: Wish) -> Ticket {
        Ticket {
            session: SessionId(player as u64),
            player: Player { id: PlayerId(player), name: String::new(), guest: false },
            discipline: CATALOG.find(game, None).unwrap(),
            ranked: true,
            wish,
            since: Instant::now(),
        }
    }

    #[test]
    fn only_like_wishes_pair() {
        let mut queue = Queue::default();
        for waiting in [
            ticket(1, "memory", Wish::Invite(InviteCode::random())),
            ticket(2, "memory", Wish::Challenge(PlayerId(7))),
            ticket(3, "dungeon", Wish::Anyone),
            Ticket { ranked: false, ..ticket(4, "memory", Wish::Anyone) },
            ticket(5, "memory", Wish::Anyone),
        ] {
            assert!(queue.offer(&waiting).is_none());
        }
        assert_eq!(queue.offer(&ticket(6, "memory", Wish::Anyone)).unwrap().player.id, PlayerId(5));
        assert_eq!(queue.offer(&ticket(7, "memory", Wish::Challenge(PlayerId(2)))).unwrap().player.id, PlayerId(2));
    }

    #[test]
    fn an_invite_expires_and_a_quick_match_does_not() {
        let (mut queue, invite) = (Queue::default(), ticket(1, "memory", Wish::Invite(InviteCode::random())));
        queue.offer(&invite);
        queue.offer(&ticket(2, "memory", Wish::Anyone));
        assert_eq!(queue.next_expiry(), Some(invite.since + INVITE_LIFE));
        assert!(queue.take_expired(invite.since + INVITE_LIFE / 2).is_none());
        assert_eq!(queue.take_expired(invite.since + INVITE_LIFE).unwrap().player.id, PlayerId(1));
        assert_eq!(queue.next_expiry(), None);
    }
}

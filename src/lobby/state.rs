//! What the lobby knows, and how a change to one part reaches the others.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use super::bulletin::CHAT_KEPT;
use super::departures::Departures;
use super::heard::Heard;
use super::links::Links;
use super::mailbox::{Challenge, Mail};
use super::queue::{QUEUE_CHALLENGE_LIFE, Queue, QueueChallenge, QueueKey, Ticket, WaitFor};
use super::roster::{Activity, Front, Roster, RosterEntry, SessionId};
use crate::base::refusal::{Code, Refusal};
use crate::base::sync::push_bounded;
use crate::model::{Account, ChatLine, Identity, Player, PlayerId};

#[derive(Default)]
pub struct State {
    pub roster: Roster,
    pub queue: Queue,
    pub links: Links,
    pub departures: Departures,
    /// Oldest first, each with its number.
    pub chat: VecDeque<(u64, Arc<ChatLine>)>,
    lines_said: u64,
    pub heard: Heard,
    /// Where tickets have changed, so that somebody may have to be asked.
    unsettled: Vec<QueueKey>,
    /// Something that the bulletin shows has changed since the last one.
    pub stale: bool,
    /// No bulletin goes out before this.
    pub quiet_until: Option<Instant>,
    /// Set once the server is shutting down.
    pub closed: Option<Refusal>,
}

impl State {
    pub fn post(&self, session: SessionId, write: impl FnOnce(&mut Mail)) {
        if let Some(entry) = self.roster.get(session) {
            entry.mailbox.post(write);
        }
    }

    pub fn player_at(&self, session: SessionId) -> Option<&Player> {
        self.roster.get(session)?.identity.player()
    }

    pub fn depart(&mut self, session: SessionId, now: Instant) {
        self.stop_waiting(session);
        let Some(entry) = self.roster.remove(session) else { return };
        self.stale |= entry.is_online() && entry.identity.player().is_some();
        if let Some(guest) = entry.identity.player().filter(|player| player.guest) {
            self.departures.add(guest.id, entry.identity.connection.address, now);
        }
    }

    /// Gives every session of the account's player its latest state.
    pub fn update(&mut self, account: &Arc<Account>) {
        let player = &account.player;
        for session in self.roster.sessions_of(player.id) {
            self.roster.identify(session, |identity| identity.account = Some(account.clone()));
        }
        self.stale = true;
    }

    pub fn say(&mut self, line: ChatLine) {
        self.lines_said += 1;
        push_bounded(&mut self.chat, (self.lines_said, Arc::new(line)), CHAT_KEPT);
        self.stale = true;
    }

    pub fn wait(&mut self, ticket: Ticket) {
        let Some(from) = self.player_at(ticket.session).cloned() else { return };
        self.stop_waiting(ticket.session);
        self.queue.add(ticket.clone());
        self.unsettled.extend(ticket.queue_key());
        self.stale = true;
        let WaitFor::Challenge(challenged) = ticket.wait.whom else { return };
        if let Some(excuse) = self.excuse(challenged, from.id) {
            return self.decline(challenged, from.id, excuse);
        }
        let until = ticket.expiry().unwrap_or(ticket.since);
        let challenge = Challenge { from, variant: ticket.wait.variant, until, is_from_queue: false };
        for entry in self.roster.online_as(challenged).filter(|entry| entry.can_be_challenged()) {
            entry.mailbox.post(|mail| mail.add_challenge(challenge.clone()));
        }
    }

    /// Keeps a session's place while it plays.
    pub fn stand_by(&mut self, session: SessionId) {
        let Some(ticket) = self.ticket_of_session(session).cloned() else { return };
        self.queue.change(ticket.player, |ticket| ticket.is_on_standby = true);
        self.unsettled.extend(ticket.queue_key());
    }

    pub fn ticket_of_session(&self, session: SessionId) -> Option<&Ticket> {
        self.queue.of_player(self.player_at(session)?.id).filter(|ticket| ticket.session == session)
    }

    /// A quick match is not between two of whom one ignores the other, nor between a person and a program.
    pub fn is_for(&self, ticket: &Ticket, other: &Identity) -> bool {
        let owner = self.roster.get(ticket.session);
        ticket.wait.whom != WaitFor::Anyone || owner.is_some_and(|owner| owner.identity.can_meet(other))
    }

    fn can_meet(&self, one: &Ticket, other: &Ticket) -> bool {
        self.roster.get(other.session).is_some_and(|entry| self.is_for(one, &entry.identity))
    }

    /// Offers a match to those on standby for whom somebody has come.
    pub fn make_queue_challenges(&mut self, now: Instant) {
        let until = now + QUEUE_CHALLENGE_LIFE;
        for queue_key in std::mem::take(&mut self.unsettled) {
            while let Some((asked, other)) = self.queue.next_to_ask(&queue_key, |one, other| self.can_meet(one, other))
            {
                let Some(from) = self.player_at(other.session).cloned() else { break };
                let queue_challenge = QueueChallenge { from: from.id, until };
                let challenge = Challenge { from, variant: asked.wait.variant, until, is_from_queue: true };
                self.post(asked.session, |mail| mail.add_challenge(challenge));
                self.queue.change(asked.player, |ticket| ticket.queue_challenge = Some(queue_challenge));
            }
        }
    }

    /// Ends the challenge from the queue that a ticket, which has just gone, was part of.
    fn end_queue_challenges(&mut self, gone: &Ticket) {
        let Some(queue_key) = gone.queue_key() else { return };
        if let Some(queue_challenge) = gone.queue_challenge {
            self.post(gone.session, |mail| mail.remove_challenge(queue_challenge.from));
        }
        let is_asked_for_it =
            |ticket: &&Ticket| ticket.queue_challenge.is_some_and(|challenge| challenge.from == gone.player);
        let asked = self.queue.all_at(&queue_key).find(is_asked_for_it).cloned();
        if let Some(asked) = asked {
            self.post(asked.session, |mail| mail.remove_challenge(gone.player));
            self.queue.change(asked.player, |ticket| ticket.queue_challenge = None);
        }
        self.unsettled.push(queue_key);
    }

    /// Why a player cannot be asked. It goes by all of their sessions, so that none answers for the others.
    fn excuse(&self, challenged: PlayerId, challenger: PlayerId) -> Option<&'static str> {
        let sessions: Vec<_> = self.roster.online_as(challenged).collect();
        let cannot_break_off = |entry: &&RosterEntry| match entry.activity {
            Activity::Playing => true,
            Activity::Practising => entry.front != Front::FullScreen,
            Activity::Free | Activity::Occupied => false,
        };
        if sessions.iter().any(|entry| entry.identity.ignores(challenger)) {
            Some("has declined")
        } else if sessions.iter().any(cannot_break_off) {
            Some("is in a match")
        } else if sessions.iter().any(|entry| entry.can_be_challenged()) {
            None
        } else {
            Some("is busy")
        }
    }

    pub fn decline(&mut self, challenged: PlayerId, challenger: PlayerId, excuse: &str) {
        let queue_challenge = self.queue.of_player(challenged).and_then(|ticket| ticket.queue_challenge);
        if queue_challenge.is_some_and(|challenge| challenge.from == challenger) {
            return self.end_wait(challenged, Refusal::new(Code::Declined, "You have left the queue."));
        }
        let ticket = self.queue.of_player(challenger);
        if ticket.is_some_and(|ticket| ticket.wait.whom == WaitFor::Challenge(challenged)) {
            let player = self.roster.online_as(challenged).find_map(|entry| entry.identity.player());
            let name = player.map_or("That player".into(), |player| player.name.get());
            self.end_wait(challenger, Refusal::new(Code::Declined, format!("{name} {excuse}.")));
        }
    }

    /// At the session's own wish, so it needs no telling, not even of an end that it has yet to hear of.
    pub fn stop_waiting(&mut self, session: SessionId) {
        self.post(session, |mail| mail.wait_over = None);
        if let Some(player) = self.ticket_of_session(session).map(|ticket| ticket.player) {
            self.withdraw(player);
        }
    }

    pub fn end_wait(&mut self, player: PlayerId, why: Refusal) {
        if let Some(ticket) = self.withdraw(player) {
            self.post(ticket.session, |mail| mail.wait_over = Some(why));
        }
    }

    fn withdraw(&mut self, player: PlayerId) -> Option<Ticket> {
        let ticket = self.queue.remove(player)?;
        if let WaitFor::Challenge(challenged) = ticket.wait.whom {
            for entry in self.roster.online_as(challenged) {
                entry.mailbox.post(|mail| mail.remove_challenge(player));
            }
        }
        self.end_queue_challenges(&ticket);
        self.stale = true;
        Some(ticket)
    }

    pub fn expire_tickets(&mut self, now: Instant) {
        while let Some((_, player)) = self.queue.next_expiry().filter(|&(expiry, _)| expiry <= now) {
            let message = match self.queue.of_player(player).map(|ticket| &ticket.wait.whom) {
                Some(WaitFor::Invite(_)) => "Your invite has expired unanswered.",
                Some(WaitFor::Anyone) => "You let that match go by, and have left the queue.",
                _ => "Your challenge has expired unanswered.",
            };
            self.end_wait(player, Refusal::new(Code::Expired, message));
        }
    }
}

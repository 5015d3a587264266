//! The lobby's task, and everything that can be asked of it.

use std::collections::{HashMap, VecDeque};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, watch};

use super::bulletin::{self, CHAT_KEPT, LIVE_SHOWN, PEOPLE_SHOWN};
use super::directory::Directory;
use super::pairing::Queue;
use super::roster::Roster;
use super::{Bulletin, Errand, Member, Notice, Notices, Probe, SessionId, Ticket, Wish};
use crate::calendar::Day;
use crate::code::{InviteCode, LinkCode, MatchId};
use crate::game::Seat;
use crate::matches::{ChatLine, Report, Series, Table, Venue};
use crate::player::{Player, PlayerId};
use crate::refusal::{Refusal, refuse};
use crate::store::{Fixture, Format, Latest, Occupant};
use crate::timer::until;

pub const LINK_LIFE: Duration = Duration::from_secs(10 * 60);

pub enum Sought {
    Waiting,
    Seated(Table),
}

pub struct Hall {
    pub roster: Roster,
    pub directory: Directory,
    queue: Queue,
    links: HashMap<PlayerId, (LinkCode, Instant)>,
    chat: VecDeque<(u64, Arc<ChatLine>)>,
    latest: watch::Receiver<Latest>,
    scores_version: u64,
    bulletin: watch::Sender<Arc<Bulletin>>,
    /// Something has changed since the last bulletin.
    stale: bool,
    quiet_until: Instant,
    /// Set once the server is shutting down.
    closed: Option<Refusal>,
}

impl Hall {
    pub(super) fn new(venue: Venue) -> (Self, watch::Receiver<Arc<Bulletin>>) {
        let latest = venue.store.latest.clone();
        let (bulletin, readers) = watch::channel(Arc::new(Bulletin {
            online: 0,
            people: Vec::new(),
            waiting: Vec::new(),
            live: Vec::new(),
            chat: Vec::new(),
            top_five: latest.borrow().top_five.clone(),
            scores_version: 0,
            today: Day::today(),
        }));
        let hall = Self {
            roster: Roster::default(),
            directory: Directory::new(venue),
            queue: Queue::default(),
            links: HashMap::new(),
            chat: VecDeque::new(),
            latest,
            scores_version: 0,
            bulletin,
            stale: false,
            quiet_until: Instant::now(),
            closed: None,
        };
        (hall, readers)
    }

    pub(super) async fn run(mut self, mut errands: mpsc::Receiver<Errand>, mut reports: mpsc::Receiver<Report>) {
        loop {
            let midnight = Instant::now() + self.bulletin.borrow().today.end().remaining();
            let wake_at = [Some(midnight), self.queue.next_expiry(), self.stale.then_some(self.quiet_until)];
            tokio::select! {
                // Reports first, so that whoever has seen a match end never finds it listed as live.
                biased;
                Some(report) = reports.recv() => {
                    self.directory.note(report);
                    self.stale = true;
                }
                Ok(()) = self.latest.changed() => {
                    self.scores_version += 1;
                    self.stale = true;
                }
                errand = errands.recv() => match errand {
                    // The session that asked is told that the lobby is busy, and everyone else carries on.
                    Some(errand) => drop(std::panic::catch_unwind(AssertUnwindSafe(|| errand(&mut self)))),
                    None => return,
                },
                () = until(wake_at.into_iter().flatten().min()) => {}
            }
            self.keep_time(Instant::now());
        }
    }

    fn keep_time(&mut self, now: Instant) {
        while let Some(ticket) = self.queue.take_expired(now) {
            let what = if matches!(ticket.wish, Wish::Invite(_)) { "invite" } else { "challenge" };
            self.end_wait(&ticket, Refusal::new("expired", format!("Your {what} has expired unanswered.")));
        }
        if self.stale && self.quiet_until <= now || self.bulletin.borrow().today != Day::today() {
            self.publish();
        }
    }

    /// Sends the bulletin now, whatever the crowd.
    pub fn publish(&mut self) {
        self.bulletin.send_replace(Arc::new(Bulletin {
            online: self.roster.headcount(),
            people: self.roster.people(PEOPLE_SHOWN),
            waiting: self.queue.open_to_anyone(),
            live: self.directory.watchable(LIVE_SHOWN),
            chat: self.chat.iter().cloned().collect(),
            top_five: self.latest.borrow().top_five.clone(),
            scores_version: self.scores_version,
            today: Day::today(),
        }));
        self.stale = false;
        self.quiet_until = Instant::now() + bulletin::pause_after(self.roster.members().len());
    }

    /// Also returns a way to reach each full screen that the same key has open.
    pub fn arrive(&mut self, member: Member) -> Result<(SessionId, Notices, Vec<Probe>), Refusal> {
        self.closed.clone().map_or(Ok(()), Err)?;
        let twins = member.key.as_ref().map(|key| self.roster.full_screens_of(key)).unwrap_or_default();
        self.stale |= member.player.is_some();
        let (session, notices) = self.roster.add(member);
        Ok((session, notices, twins))
    }

    pub fn identify(&mut self, session: SessionId, player: Player) {
        self.roster.identify(session, player);
        self.stale = true;
    }

    pub fn depart(&mut self, session: SessionId) {
        self.stop_waiting(session);
        self.stale |= self.roster.remove(session).is_some_and(|(member, _)| member.player.is_some());
    }

    /// Ends sessions, and returns how many. One that cannot take the notice still ends, as its queue closes.
    pub fn dismiss(&mut self, why: &Refusal, meant: impl Fn(SessionId, &Member) -> bool) -> usize {
        let sessions: Vec<_> =
            self.roster.members().filter(|(id, member)| meant(*id, member)).map(|(id, _)| id).collect();
        for &session in &sessions {
            self.roster.notify(session, Notice::Dismissed(why.clone()));
            self.depart(session);
        }
        sessions.len()
    }

    pub fn close(&mut self, why: Refusal) {
        self.dismiss(&why, |_, _| true);
        self.closed = Some(why);
    }

    pub fn announce(&mut self, text: &str) -> usize {
        self.roster.members().map(|(session, _)| self.roster.notify(session, Notice::Announcement(text.into()))).count()
    }

    pub fn say(&mut self, line: ChatLine) {
        let number = self.chat.back().map_or(1, |(last, _)| last + 1);
        self.chat.push_back((number, Arc::new(line)));
        self.chat.drain(..self.chat.len().saturating_sub(CHAT_KEPT));
        self.stale = true;
    }

    /// Everywhere that the old name is on show.
    pub fn rename(&mut self, player: &Player) {
        for session in self.roster.sessions_of(player.id) {
            self.roster.identify(session, player.clone());
            self.roster.notify(session, Notice::Renamed(player.clone()));
        }
        for (_, line) in self.chat.iter_mut().filter(|(_, line)| line.from.id == player.id) {
            Arc::make_mut(line).from = player.clone();
        }
        self.queue.rename(player);
        self.directory.rename(player);
        self.stale = true;
    }

    pub fn note_ignoring(&mut self, player: PlayerId, other: PlayerId, ignored: bool) {
        self.roster
            .sessions_of(player)
            .into_iter()
            .for_each(|session| self.roster.notify(session, Notice::Ignoring(other, ignored)));
    }

    pub fn stop_waiting(&mut self, session: SessionId) {
        if let Some(ticket) = self.queue.take(|ticket| ticket.session == session) {
            self.withdraw(&ticket);
        }
    }

    fn withdraw(&mut self, ticket: &Ticket) {
        if let Wish::Challenge(challenged) = ticket.wish {
            for session in self.roster.sessions_of(challenged) {
                self.roster.notify(session, Notice::ChallengeWithdrawn(ticket.player.id));
            }
        }
        self.stale = true;
    }

    fn end_wait(&mut self, ticket: &Ticket, why: Refusal) {
        self.withdraw(ticket);
        self.roster.notify(ticket.session, Notice::WaitOver(why));
    }

    /// Whether a session may wait for a match, asked before it gives anything up for that.
    pub fn check_seek(&self, session: SessionId, player: Option<PlayerId>, wish: &Wish) -> Result<(), Refusal> {
        match wish {
            _ if self
                .queue
                .find(|waiting| Some(waiting.player.id) == player && waiting.session != session)
                .is_some() =>
            {
                refuse("own_match", "You are already waiting in another session.")
            }
            Wish::Challenge(challenged) if Some(*challenged) == player => {
                refuse("own_match", "You cannot challenge yourself.")
            }
            Wish::Challenge(challenged) if self.roster.sessions_of(*challenged).is_empty() => {
                refuse("not_online", "That player is not online.")
            }
            _ => Ok(()),
        }
    }

    pub fn seek(&mut self, ticket: Ticket) -> Result<Sought, Refusal> {
        self.check_seek(ticket.session, Some(ticket.player.id), &ticket.wish)?;
        self.stop_waiting(ticket.session);
        self.stale = true;
        if let Some(partner) = self.queue.offer(&ticket) {
            return self.pair(partner, ticket.session, ticket.player).map(Sought::Seated);
        }
        if let Wish::Challenge(challenged) = ticket.wish {
            for session in self.roster.sessions_of(challenged) {
                self.roster.notify(session, Notice::Challenged(ticket.player.clone(), ticket.discipline));
            }
        }
        Ok(Sought::Waiting)
    }

    /// Whose invite a code is.
    pub fn inviter(&self, code: &InviteCode) -> Result<PlayerId, Refusal> {
        let ticket = self.queue.find(|ticket| matches!(&ticket.wish, Wish::Invite(invite) if invite == code));
        let unknown = || Refusal::new("unknown_code", "That invite is unknown, used or expired. Ask for a new one.");
        ticket.map(|ticket| ticket.player.id).ok_or_else(unknown)
    }

    /// Takes up an invite, or a challenge to this player.
    pub fn answer(
        &mut self,
        session: SessionId,
        player: Player,
        from: PlayerId,
        wish: &Wish,
    ) -> Result<Table, Refusal> {
        match self.queue.take(|ticket| ticket.player.id == from && ticket.wish == *wish) {
            Some(ticket) => self.pair(ticket, session, player),
            None => refuse("expired", "That offer no longer stands."),
        }
    }

    pub fn decline(&mut self, player: PlayerId, from: PlayerId, why: Refusal) {
        if let Some(ticket) =
            self.queue.take(|ticket| ticket.player.id == from && ticket.wish == Wish::Challenge(player))
        {
            self.end_wait(&ticket, why);
        }
    }

    fn pair(&mut self, waiting: Ticket, session: SessionId, player: Player) -> Result<Table, Refusal> {
        self.withdraw(&waiting);
        let (waiting_seat, series) = match waiting.wish {
            Wish::Rematch(_, seat, series) => (seat, series),
            _ => (Seat::by_coin(), Series::default()),
        };
        let mut seats = vec![Occupant::Person(player); 2];
        seats[waiting_seat] = Occupant::Person(waiting.player);
        let Ticket { discipline, ranked, .. } = waiting;
        let fixture = Fixture { id: MatchId::random(), discipline, format: Format::Duel, ranked, seats };
        self.start(session, fixture, series, Some((waiting_seat, waiting.session)))
    }

    /// Starts a match, and returns the table of the session that asks. A `partner` is sent theirs.
    pub fn start(
        &mut self,
        session: SessionId,
        fixture: Fixture,
        series: Series,
        partner: Option<(Seat, SessionId)>,
    ) -> Result<Table, Refusal> {
        self.stop_waiting(session);
        let mut own = None;
        for (player, table) in self.directory.start(fixture, series) {
            if let Some(ticket) = self.queue.take(|ticket| ticket.player.id == player) {
                self.end_wait(&ticket, Refusal::new("already_playing", "You began a match in another session."));
            }
            match partner {
                Some((seat, session)) if table.seat == Some(seat) => self.roster.notify(session, Notice::Seated(table)),
                _ => own = Some(table),
            }
        }
        own.ok_or_else(super::unavailable)
    }

    /// Replaces any code that the player had.
    pub fn issue_link(&mut self, player: PlayerId) -> LinkCode {
        let (code, now) = (LinkCode::random(), Instant::now());
        self.links.retain(|_, (_, expiry)| *expiry > now);
        self.links.insert(player, (code.clone(), now + LINK_LIFE));
        code
    }

    /// Takes the code out, with a way to put it back should the link be refused.
    pub fn redeem_link(
        &mut self,
        code: &LinkCode,
    ) -> Result<(PlayerId, impl FnOnce(&mut Self) + Send + use<>), Refusal> {
        let found = self.links.extract_if(|_, (issued, expiry)| issued == code && *expiry > Instant::now()).next();
        let (player, link) =
            found.ok_or_else(|| Refusal::new("unknown_code", "That link code is unknown, used or expired."))?;
        Ok((player, move |hall: &mut Self| _ = hall.links.entry(player).or_insert(link)))
    }
}

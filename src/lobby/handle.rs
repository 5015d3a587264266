//! Everything that can be asked of the lobby. Each method is one short step under one lock, so none waits or overflows.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use tokio::sync::{Notify, watch};

use super::bulletin::{self, Bulletin, LIVE_SHOWN, PEOPLE_SHOWN, WAITING_SHOWN, Waiter};
use super::mailbox::{Mailbox, Notification};
use super::queue::{QueueKey, Ticket, Wait};
use super::roster::{Activity, Front, OnlinePlayer, Probe, RosterEntry, SessionId};
use super::state::State;
use crate::base::clock::Clock;
use crate::base::refusal::{Code, Refusal, Result};
use crate::base::sync::lock;
use crate::db::Store;
use crate::matches::{LiveList, Table};
use crate::model::{Account, ChatLine, Credential, Identity, LinkCode, Player, PlayerId};

pub struct Lobby {
    state: Mutex<State>,
    bulletin: watch::Sender<Arc<Bulletin>>,
    /// Tells `keep_time` that it has to wake at another time.
    rescheduled: Notify,
    store: Arc<Store>,
    live: Arc<LiveList>,
    clock: Clock,
}

impl Lobby {
    pub fn new(store: Arc<Store>, live: Arc<LiveList>, clock: Clock) -> Self {
        let state = State::default();
        let bulletin = watch::Sender::new(Arc::new(compose(&state, &store, &live, &clock)));
        Self { state: Mutex::new(state), bulletin, rescheduled: Notify::new(), store, live, clock }
    }

    /// Runs for ever: expires tickets, and publishes what no session brings about.
    pub async fn keep_time(&self) {
        let mut scores = self.store.changes();
        let mut live = self.live.changes();
        loop {
            let midnight = self.bulletin.borrow().today.end();
            let duty = next_duty(&lock(&self.state));
            tokio::select! {
                () = self.rescheduled.notified() => {}
                Ok(()) = live.changed() => self.change(|state| state.stale = true),
                Ok(()) = scores.changed() => self.change(|state| state.stale = true),
                () = self.clock.until(duty) => self.change(|state| state.expire_tickets(self.clock.now())),
                () = self.clock.until_time(midnight) => self.publish(),
            }
        }
    }

    /// Runs for ever. Nobody keeps track of who shows which name, so after a new one all draw again, at the pace of
    /// bulletins.
    pub async fn show_new_names(&self) {
        loop {
            self.store.names().changed.notified().await;
            let sessions: Vec<_> = lock(&self.state).roster.entries().map(|(session, _)| session).collect();
            for &session in &sessions {
                lock(&self.state).post(session, |mail| mail.changed = true);
                tokio::task::yield_now().await;
            }
            self.clock.until(Some(self.clock.now() + bulletin::pause_after(sessions.len()))).await;
        }
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = lock(&self.state);
        let duty_before = next_duty(&state);
        let result = change(&mut state);
        let now = self.clock.now();
        state.make_queue_challenges(now);
        if state.stale && state.quiet_until.is_none_or(|quiet_until| quiet_until <= now) {
            self.bulletin.send_replace(Arc::new(compose(&state, &self.store, &self.live, &self.clock)));
            state.stale = false;
            state.quiet_until = Some(now + bulletin::pause_after(state.roster.online_sessions()));
        }
        if next_duty(&state) != duty_before {
            self.rescheduled.notify_one();
        }
        result
    }

    pub fn bulletins(&self) -> watch::Receiver<Arc<Bulletin>> {
        self.bulletin.subscribe()
    }

    /// Sends the bulletin now, whatever the crowd.
    pub fn publish(&self) {
        self.change(|state| {
            state.stale = true;
            state.quiet_until = None;
        });
    }

    pub fn arrive(&self, identity: Identity, front: Front, probe: Probe) -> Result<(SessionId, Arc<Mailbox>)> {
        let mut state = lock(&self.state);
        if let Some(why) = &state.closed {
            return Err(why.clone());
        }
        let identity = Arc::new(identity);
        let mailbox = Arc::new(Mailbox::new(identity.clone()));
        let since = self.clock.time();
        let entry = RosterEntry { identity, front, activity: Activity::Free, since, probe, mailbox: mailbox.clone() };
        Ok((state.roster.add(entry), mailbox))
    }

    pub fn depart(&self, session: SessionId) {
        self.change(|state| state.depart(session, self.clock.now()));
    }

    /// Makes a session a player, and with it every session that has the same key.
    pub fn identify(&self, session: SessionId, credential: Credential, account: Arc<Account>) {
        self.change(|state| {
            let sessions = match &credential {
                Credential::Key(key) => state.roster.sessions_of_key(key),
                Credential::Guest(_) => vec![session],
            };
            for session in sessions {
                if state.player_at(session).is_some_and(|player| player.id != account.player.id) {
                    state.stop_waiting(session);
                }
                state.roster.identify(session, |identity| {
                    identity.credential = credential.clone();
                    identity.account = Some(account.clone());
                });
            }
            state.update(&account);
        });
    }

    /// Leaves the key's own player to its other sessions.
    pub fn make_guest(&self, session: SessionId) {
        self.change(|state| {
            state.stop_waiting(session);
            state.roster.identify(session, |identity| *identity = Identity::guest(identity.connection.clone()));
            state.stale = true;
        });
    }

    pub fn update(&self, account: Arc<Account>) {
        self.change(|state| state.update(&account));
    }

    pub fn set_activity(&self, session: SessionId, activity: Activity) {
        self.change(|state| {
            state.roster.set_activity(session, activity);
            state.stale = true;
        });
    }

    pub fn is_full_screen(&self, session: SessionId) -> bool {
        lock(&self.state).roster.get(session).is_some_and(|entry| entry.front == Front::FullScreen)
    }

    pub fn leave_full_screen(&self, session: SessionId) {
        lock(&self.state).roster.leave_full_screen(session);
    }

    /// Ends sessions, and returns how many of them were online.
    pub fn dismiss(&self, why: &Refusal, is_meant: impl Fn(SessionId, &Identity) -> bool) -> usize {
        self.change(|state| {
            let meant = state.roster.entries().filter(|(session, entry)| is_meant(*session, &entry.identity));
            let sessions: Vec<_> = meant.map(|(session, _)| session).collect();
            let online_before = state.roster.online_sessions();
            for session in sessions {
                state.post(session, |mail| mail.dismissed = Some(why.clone()));
                state.depart(session, self.clock.now());
            }
            online_before - state.roster.online_sessions()
        })
    }

    pub fn close(&self, why: &Refusal) {
        lock(&self.state).closed = Some(why.clone());
        self.dismiss(why, |_, _| true);
    }

    pub fn is_closed(&self) -> bool {
        lock(&self.state).closed.is_some()
    }

    /// Returns to how many sessions.
    pub fn announce(&self, text: &str) -> usize {
        let entries = self.entries();
        for entry in &entries {
            entry.mailbox.post(|mail| mail.announce(text));
        }
        entries.len()
    }

    pub fn notify(&self, player: PlayerId, notification: Notification) {
        let notification = Arc::new(notification);
        for entry in lock(&self.state).roster.online_as(player) {
            entry.mailbox.post(|mail| mail.notify(notification.clone()));
        }
    }

    /// For sessions that may have no player.
    pub fn alert(&self, notification: Notification, is_meant: impl Fn(SessionId, &Identity) -> bool) {
        let notification = Arc::new(notification);
        for (_, entry) in
            lock(&self.state).roster.entries().filter(|(session, entry)| is_meant(*session, &entry.identity))
        {
            entry.mailbox.post(|mail| mail.notify(notification.clone()));
        }
    }

    pub fn say(&self, line: ChatLine) {
        self.change(|state| state.say(line));
    }

    pub fn note_heard(&self, hearer: PlayerId, line: Arc<ChatLine>) {
        lock(&self.state).heard.note(hearer, line, self.clock.now());
    }

    /// What a player has lately said in the lobby, and then what they have said where only the `hearer` would see it.
    pub fn chat_of(&self, speaker: PlayerId, hearer: Option<PlayerId>) -> Vec<String> {
        let state = lock(&self.state);
        let elsewhere = hearer.into_iter().flat_map(|hearer| state.heard.by(hearer));
        let lines = state.chat.iter().map(|(_, line)| line).chain(elsewhere);
        lines.filter(|line| line.from.id == speaker).map(|line| line.text.clone()).collect()
    }

    /// Whoever has a line in the chat.
    pub fn speakers(&self) -> Vec<Player> {
        lock(&self.state).chat.iter().map(|(_, line)| line.from.clone()).collect()
    }

    /// Returns how many lines went.
    pub fn clear_chat(&self) -> usize {
        self.change(|state| {
            state.stale = true;
            std::mem::take(&mut state.chat).len()
        })
    }

    /// The sessions that are online, newest first.
    pub fn entries(&self) -> Vec<RosterEntry> {
        lock(&self.state).roster.entries().map(|(_, entry)| entry).filter(|entry| entry.is_online()).cloned().collect()
    }

    pub fn headcount(&self) -> usize {
        lock(&self.state).roster.headcount()
    }

    pub fn people(&self, limit: usize) -> Vec<OnlinePlayer> {
        lock(&self.state).roster.people(limit)
    }

    /// Where a guest is connected from, or was not long ago.
    pub fn address_of_guest(&self, guest: PlayerId) -> Option<IpAddr> {
        let state = lock(&self.state);
        let online = state.roster.online_as(guest).find(|entry| !entry.identity.has_key());
        online
            .map(|entry| entry.identity.connection.address)
            .or_else(|| state.departures.address_of(guest, self.clock.now()))
    }

    pub fn is_online(&self, player: PlayerId) -> bool {
        lock(&self.state).roster.online_as(player).next().is_some()
    }

    /// A way to reach each other full screen that a key has open.
    pub fn twins_of(&self, session: SessionId, key: &str) -> Vec<Probe> {
        let state = lock(&self.state);
        let others = state.roster.sessions_of_key(key).into_iter().filter(|&other| other != session);
        let entries = others.filter_map(|other| state.roster.get(other));
        entries.filter(|entry| entry.front == Front::FullScreen).map(|entry| entry.probe.clone()).collect()
    }

    /// Each other full screen that a key has open, but for those that only follow something.
    pub fn twins_at_play(&self, session: SessionId, key: &str) -> Vec<SessionId> {
        let state = lock(&self.state);
        let is_at_play = |twin: SessionId, entry: &RosterEntry| {
            entry.activity != Activity::Occupied || state.ticket_of_session(twin).is_some()
        };
        let mut twins = state.roster.sessions_of_key(key);
        twins.retain(|&twin| {
            let entry = state.roster.get(twin).filter(|entry| entry.front == Front::FullScreen);
            twin != session && entry.is_some_and(|entry| is_at_play(twin, entry))
        });
        twins
    }

    /// A way to reach each of those twins, and each session in which the same player is in a match.
    pub fn others_at_play(&self, session: SessionId, identity: &Identity) -> Vec<Probe> {
        let twins = identity.key().map(|key| self.twins_at_play(session, key)).unwrap_or_default();
        let roster = &lock(&self.state).roster;
        let online = identity.id().into_iter().flat_map(|player| roster.online_as(player));
        let playing = online.filter(|entry| entry.activity.is_playing());
        twins.iter().filter_map(|&twin| roster.get(twin)).chain(playing).map(|entry| entry.probe.clone()).collect()
    }

    pub fn ticket_of(&self, player: PlayerId) -> Option<Ticket> {
        lock(&self.state).queue.of_player(player).cloned()
    }

    pub fn ticket_of_session(&self, session: SessionId) -> Option<Ticket> {
        lock(&self.state).ticket_of_session(session).cloned()
    }

    /// Who waits under a key: the `wanted` player, or else anyone who is ready for the `seeker`.
    pub fn ticket_at(
        &self,
        queue_key: &QueueKey,
        wanted: Option<PlayerId>,
        seeker: &Identity,
    ) -> Option<(Ticket, Arc<Identity>)> {
        let state = lock(&self.state);
        let ticket = match wanted {
            Some(player) => state.queue.all_at(queue_key).find(|ticket| ticket.player == player)?,
            None => state.queue.ready_at(queue_key).find(|ticket| state.is_for(ticket, seeker))?,
        };
        Some((ticket.clone(), state.roster.get(ticket.session)?.identity.clone()))
    }

    /// Whether a player who is online ignores another.
    pub fn ignores(&self, player: PlayerId, other: PlayerId) -> bool {
        lock(&self.state).roster.online_as(player).any(|entry| entry.identity.ignores(other))
    }

    /// Takes the place of any wait that the session had. The caller has seen that nobody is ready for the same.
    pub fn wait(&self, session: SessionId, player: PlayerId, wait: Wait, sets_match_aside: bool) {
        let ticket = Ticket { sets_match_aside, ..Ticket::new(session, player, wait, self.clock.now()) };
        self.change(|state| state.wait(ticket));
    }

    /// Keeps a session's place while it plays a bot, or alone.
    pub fn stand_by(&self, session: SessionId) {
        self.change(|state| state.stand_by(session));
    }

    pub fn stop_waiting(&self, session: SessionId) {
        self.change(|state| state.stop_waiting(session));
    }

    pub fn decline(&self, challenged: PlayerId, challenger: PlayerId) {
        self.change(|state| state.decline(challenged, challenger, "has declined"));
    }

    /// Ends any wait of a player who has begun a match.
    pub fn note_seated(&self, player: PlayerId) {
        self.end_wait(player, Refusal::new(Code::AlreadyPlaying, "You began a match in another session."));
    }

    pub fn end_wait(&self, player: PlayerId, why: Refusal) {
        self.change(|state| state.end_wait(player, why));
    }

    /// Gives a session the table that it has waited for.
    pub fn seat(&self, session: SessionId, table: Table) {
        self.change(|state| {
            state.stop_waiting(session);
            state.post(session, |mail| mail.seated = Some(Box::new(table)));
        });
    }

    /// Replaces any code that the player had.
    pub fn issue_link(&self, player: PlayerId) -> LinkCode {
        lock(&self.state).links.issue(player, self.clock.now())
    }

    pub fn link_owner(&self, code: &LinkCode) -> Option<PlayerId> {
        lock(&self.state).links.owner(code, self.clock.now())
    }

    pub fn spend_link(&self, player: PlayerId) {
        lock(&self.state).links.spend(player);
    }

    /// All that a refusal must leave as it was.
    #[cfg(test)]
    pub fn describe(&self) -> String {
        let state = lock(&self.state);
        let entries: Vec<_> = state.roster.entries().map(|(_, entry)| (&entry.identity, entry.activity)).collect();
        format!("{entries:?} {:?} {:?} {:?}", state.queue, state.links, state.chat)
    }
}

/// When there is next a ticket to expire, or a bulletin to send.
fn next_duty(state: &State) -> Option<Instant> {
    let expiry = state.queue.next_expiry().map(|(expiry, _)| expiry);
    let bulletin = state.quiet_until.filter(|_| state.stale);
    expiry.into_iter().chain(bulletin).min()
}

fn compose(state: &State, store: &Store, live: &LiveList, clock: &Clock) -> Bulletin {
    let waiter = |ticket: &Ticket| {
        let Account { player, ignored, .. } = &**state.roster.get(ticket.session)?.identity.account.as_ref()?;
        Some(Waiter { variant: ticket.wait.variant, player: player.clone(), ignored: ignored.clone() })
    };
    Bulletin {
        online: state.roster.headcount(),
        people: state.roster.people(PEOPLE_SHOWN),
        waiting: state.queue.open_to_anyone().filter_map(waiter).take(WAITING_SHOWN).collect(),
        live: live.watchable(LIVE_SHOWN),
        chat: state.chat.iter().cloned().collect(),
        store_version: store.version(),
        today: clock.today(),
    }
}

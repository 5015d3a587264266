//! The sessions that are here, and who each of them is.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::sync::Arc;

use futures_util::future::BoxFuture;

use super::mailbox::Mailbox;
use crate::base::calendar::Time;
use crate::base::metrics::METRICS;
use crate::model::{Identity, Player, PlayerId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SessionId(pub(super) u64);

/// Finishes when a session's client answers, which tells a live connection from a dead one.
pub type Probe = Arc<dyn Fn() -> BoxFuture<'static, ()> + Send + Sync>;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Front {
    FullScreen,
    Prompt,
    /// Line mode for one match, after which the session ends.
    OneMatch,
    /// A command that prints and is done. It does not count as being online.
    OneAnswer,
}

/// Least busy first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Free,
    /// Waiting for a match, or following one.
    Occupied,
    /// Playing a bot, or alone, in a match that can be set aside.
    Practising,
    Playing,
}

/// Someone who is online, and what the busiest of their sessions is doing.
#[derive(Clone)]
pub struct OnlinePlayer {
    pub player: Player,
    pub activity: Activity,
}

impl Activity {
    pub fn is_playing(self) -> bool {
        self >= Self::Practising
    }
}

#[derive(Clone)]
pub struct RosterEntry {
    pub identity: Arc<Identity>,
    pub front: Front,
    pub activity: Activity,
    pub since: Time,
    pub probe: Probe,
    pub(super) mailbox: Arc<Mailbox>,
}

impl RosterEntry {
    pub fn is_online(&self) -> bool {
        self.front != Front::OneAnswer
    }

    /// The full screen can show a challenge over anything, and a prompt only between commands.
    pub fn can_be_challenged(&self) -> bool {
        self.front == Front::FullScreen || self.front == Front::Prompt && self.activity == Activity::Free
    }
}

/// Sessions by something that several may have in common, oldest first.
struct Index<K>(HashMap<K, Vec<SessionId>>);

impl<K> Default for Index<K> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<K: Hash + Eq> Index<K> {
    fn add(&mut self, key: Option<K>, session: SessionId) {
        if let Some(key) = key {
            self.0.entry(key).or_default().push(session);
        }
    }

    fn remove(&mut self, key: Option<K>, session: SessionId) {
        let Some(key) = key else { return };
        let Some(sessions) = self.0.get_mut(&key) else { return };
        sessions.retain(|&listed| listed != session);
        if sessions.is_empty() {
            self.0.remove(&key);
        }
    }

    fn get(&self, key: &K) -> &[SessionId] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }
}

#[derive(Default)]
pub struct Roster {
    entries: BTreeMap<SessionId, RosterEntry>,
    by_player: Index<PlayerId>,
    by_key: Index<String>,
    online_by_player: Index<PlayerId>,
    online_sessions: usize,
    arrivals: u64,
}

impl Roster {
    pub fn add(&mut self, entry: RosterEntry) -> SessionId {
        self.arrivals += 1;
        let session = SessionId(self.arrivals);
        self.insert(session, entry);
        session
    }

    fn insert(&mut self, session: SessionId, entry: RosterEntry) {
        self.by_player.add(entry.identity.id(), session);
        self.by_key.add(entry.identity.key().map(Into::into), session);
        if entry.is_online() {
            self.online_by_player.add(entry.identity.id(), session);
            self.online_sessions += 1;
            METRICS.sessions.set(self.online_sessions as i64);
        }
        self.entries.insert(session, entry);
    }

    pub fn remove(&mut self, session: SessionId) -> Option<RosterEntry> {
        let entry = self.entries.remove(&session)?;
        self.by_player.remove(entry.identity.id(), session);
        self.by_key.remove(entry.identity.key().map(Into::into), session);
        if entry.is_online() {
            self.online_by_player.remove(entry.identity.id(), session);
            self.online_sessions -= 1;
            METRICS.sessions.set(self.online_sessions as i64);
        }
        Some(entry)
    }

    /// Changes who a session is, and tells it.
    pub fn identify(&mut self, session: SessionId, change: impl FnOnce(&mut Identity)) {
        let Some(mut entry) = self.remove(session) else { return };
        change(Arc::make_mut(&mut entry.identity));
        entry.mailbox.post(|mail| {
            mail.identity = entry.identity.clone();
            mail.changed = true;
        });
        self.insert(session, entry);
    }

    pub fn set_activity(&mut self, session: SessionId, activity: Activity) {
        if let Some(entry) = self.entries.get_mut(&session) {
            entry.activity = activity;
        }
    }

    pub fn leave_full_screen(&mut self, session: SessionId) {
        if let Some(entry) = self.entries.get_mut(&session) {
            entry.front = Front::Prompt;
        }
    }

    pub fn get(&self, session: SessionId) -> Option<&RosterEntry> {
        self.entries.get(&session)
    }

    /// Newest first.
    pub fn entries(&self) -> impl Iterator<Item = (SessionId, &RosterEntry)> {
        self.entries.iter().rev().map(|(&session, entry)| (session, entry))
    }

    pub fn sessions_of(&self, player: PlayerId) -> Vec<SessionId> {
        self.by_player.get(&player).into()
    }

    pub fn sessions_of_key(&self, key: &str) -> Vec<SessionId> {
        self.by_key.get(&key.into()).into()
    }

    pub fn online_as(&self, player: PlayerId) -> impl Iterator<Item = &RosterEntry> {
        self.online_by_player.get(&player).iter().filter_map(|&session| self.get(session))
    }

    pub fn online_sessions(&self) -> usize {
        self.online_sessions
    }

    pub fn headcount(&self) -> usize {
        self.online_by_player.0.len()
    }

    /// Newest first, and each of them once.
    pub fn people(&self, limit: usize) -> Vec<OnlinePlayer> {
        let once = |(session, entry): (SessionId, &RosterEntry)| {
            let player = entry.identity.player()?;
            let activity = self.online_as(player.id).map(|each| each.activity).max()?;
            let is_first = self.online_by_player.get(&player.id).first() == Some(&session);
            is_first.then(|| OnlinePlayer { player: player.clone(), activity })
        };
        self.entries().filter_map(once).take(limit).collect()
    }
}

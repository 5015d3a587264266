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
pub struct Person {
    pub player: Player,
    pub activity: Activity,
}

impl Activity {
    pub fn is_playing(self) -> bool {
        self >= Self::Practising
    }
}

#[derive(Clone)]
pub struct Member {
    pub identity: Arc<Identity>,
    pub front: Front,
    pub activity: Activity,
    pub since: Time,
    pub probe: Probe,
    pub(super) mailbox: Arc<Mailbox>,
}

impl Member {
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
    members: BTreeMap<SessionId, Member>,
    by_player: Index<PlayerId>,
    by_key: Index<String>,
    online_by_player: Index<PlayerId>,
    online_sessions: usize,
    arrivals: u64,
}

impl Roster {
    pub fn add(&mut self, member: Member) -> SessionId {
        self.arrivals += 1;
        let session = SessionId(self.arrivals);
        self.insert(session, member);
        session
    }

    fn insert(&mut self, session: SessionId, member: Member) {
        self.by_player.add(member.identity.id(), session);
        self.by_key.add(member.identity.key().map(Into::into), session);
        if member.is_online() {
            self.online_by_player.add(member.identity.id(), session);
            self.online_sessions += 1;
            METRICS.sessions.set(self.online_sessions as i64);
        }
        self.members.insert(session, member);
    }

    pub fn remove(&mut self, session: SessionId) -> Option<Member> {
        let member = self.members.remove(&session)?;
        self.by_player.remove(member.identity.id(), session);
        self.by_key.remove(member.identity.key().map(Into::into), session);
        if member.is_online() {
            self.online_by_player.remove(member.identity.id(), session);
            self.online_sessions -= 1;
            METRICS.sessions.set(self.online_sessions as i64);
        }
        Some(member)
    }

    /// Changes who a session is, and tells it.
    pub fn identify(&mut self, session: SessionId, change: impl FnOnce(&mut Identity)) {
        let Some(mut member) = self.remove(session) else { return };
        change(Arc::make_mut(&mut member.identity));
        member.mailbox.post(|mail| {
            mail.identity = member.identity.clone();
            mail.changed = true;
        });
        self.insert(session, member);
    }

    pub fn set_activity(&mut self, session: SessionId, activity: Activity) {
        if let Some(member) = self.members.get_mut(&session) {
            member.activity = activity;
        }
    }

    pub fn leave_full_screen(&mut self, session: SessionId) {
        if let Some(member) = self.members.get_mut(&session) {
            member.front = Front::Prompt;
        }
    }

    pub fn get(&self, session: SessionId) -> Option<&Member> {
        self.members.get(&session)
    }

    /// Newest first.
    pub fn members(&self) -> impl Iterator<Item = (SessionId, &Member)> {
        self.members.iter().rev().map(|(&session, member)| (session, member))
    }

    pub fn sessions_of(&self, player: PlayerId) -> Vec<SessionId> {
        self.by_player.get(&player).into()
    }

    pub fn sessions_of_key(&self, key: &str) -> Vec<SessionId> {
        self.by_key.get(&key.into()).into()
    }

    pub fn online_as(&self, player: PlayerId) -> impl Iterator<Item = &Member> {
        self.online_by_player.get(&player).iter().filter_map(|&session| self.get(session))
    }

    pub fn online_sessions(&self) -> usize {
        self.online_sessions
    }

    pub fn headcount(&self) -> usize {
        self.online_by_player.0.len()
    }

    /// Newest first, and each of them once.
    pub fn people(&self, limit: usize) -> Vec<Person> {
        let once = |(session, member): (SessionId, &Member)| {
            let player = member.identity.player()?;
            let activity = self.online_as(player.id).map(|each| each.activity).max()?;
            let is_first = self.online_by_player.get(&player.id).first() == Some(&session);
            is_first.then(|| Person { player: player.clone(), activity })
        };
        self.members().filter_map(once).take(limit).collect()
    }
}

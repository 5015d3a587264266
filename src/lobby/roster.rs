//! The sessions that are here, and how to reach them.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::net::IpAddr;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio::sync::mpsc;

use crate::calendar::Time;
use crate::game::Discipline;
use crate::matches::Table;
use crate::metrics::METRICS;
use crate::player::{Player, PlayerId};
use crate::refusal::Refusal;

const NOTICES_QUEUED: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SessionId(pub(super) u64);

/// Finishes when a session's client answers, which tells a live connection from a dead one.
pub type Probe = Arc<dyn Fn() -> BoxFuture<'static, ()> + Send + Sync>;

/// News for one session.
pub enum Notice {
    Seated(Table),
    /// The session waits no longer, for this reason.
    WaitOver(Refusal),
    Challenged(Player, Discipline),
    ChallengeWithdrawn(PlayerId),
    Announcement(String),
    Renamed(Player),
    /// The player has begun or ceased to ignore someone, perhaps in another session.
    Ignoring(PlayerId, bool),
    Dismissed(Refusal),
}

/// Boxed, because a queue allocates many slots at once.
pub type Notices = mpsc::Receiver<Box<Notice>>;

#[derive(Clone)]
pub struct Member {
    /// None until a name is given.
    pub player: Option<Player>,
    pub key: Option<String>,
    pub address: IpAddr,
    pub full_screen: bool,
    pub since: Time,
    pub probe: Probe,
}

#[derive(Default)]
pub struct Roster {
    members: BTreeMap<SessionId, (Member, mpsc::Sender<Box<Notice>>)>,
    by_player: HashMap<PlayerId, Vec<SessionId>>,
    by_key: HashMap<String, Vec<SessionId>>,
    arrivals: u64,
}

fn unlist<K: Hash + Eq>(index: &mut HashMap<K, Vec<SessionId>>, key: Option<&K>, session: SessionId) {
    if let Some((key, sessions)) = key.and_then(|key| Some((key, index.get_mut(key)?))) {
        sessions.retain(|&listed| listed != session);
        if sessions.is_empty() {
            index.remove(key);
        }
    }
}

impl Roster {
    pub fn add(&mut self, member: Member) -> (SessionId, Notices) {
        self.arrivals += 1;
        let (session, (notices, receiver)) = (SessionId(self.arrivals), mpsc::channel(NOTICES_QUEUED));
        self.list(session, member, notices);
        (session, receiver)
    }

    fn list(&mut self, session: SessionId, member: Member, notices: mpsc::Sender<Box<Notice>>) {
        member.player.iter().for_each(|player| self.by_player.entry(player.id).or_default().push(session));
        member.key.iter().for_each(|key| self.by_key.entry(key.clone()).or_default().push(session));
        self.members.insert(session, (member, notices));
        METRICS.sessions.set(self.members.len() as i64);
    }

    pub fn remove(&mut self, session: SessionId) -> Option<(Member, mpsc::Sender<Box<Notice>>)> {
        let (member, notices) = self.members.remove(&session)?;
        unlist(&mut self.by_player, member.player.as_ref().map(|player| &player.id), session);
        unlist(&mut self.by_key, member.key.as_ref(), session);
        METRICS.sessions.set(self.members.len() as i64);
        Some((member, notices))
    }

    pub fn identify(&mut self, session: SessionId, player: Player) {
        if let Some((member, notices)) = self.remove(session) {
            self.list(session, Member { player: Some(player), ..member }, notices);
        }
    }

    /// A session too far behind to take a notice misses it.
    pub fn notify(&self, session: SessionId, notice: Notice) {
        if let Some((_, notices)) = self.members.get(&session) {
            drop(notices.try_send(Box::new(notice)));
        }
    }

    /// Newest first.
    pub fn members(&self) -> impl ExactSizeIterator<Item = (SessionId, &Member)> {
        self.members.iter().rev().map(|(&session, (member, _))| (session, member))
    }

    pub fn sessions_of(&self, player: PlayerId) -> Vec<SessionId> {
        self.by_player.get(&player).cloned().unwrap_or_default()
    }

    /// The full screens that are open as a key's own player, or not yet as anyone.
    pub fn full_screens_of(&self, key: &str) -> Vec<Probe> {
        let members = self.by_key.get(key).into_iter().flatten().filter_map(|session| self.members.get(session));
        let twins = members.filter(|(member, _)| member.full_screen && member.player.as_ref().is_none_or(|p| !p.guest));
        twins.map(|(member, _)| member.probe.clone()).collect()
    }

    pub fn headcount(&self) -> usize {
        self.by_player.len()
    }

    /// Newest first.
    pub fn people(&self, limit: usize) -> Vec<Player> {
        let once = |(session, member): (SessionId, &Member)| {
            member
                .player
                .clone()
                .filter(|player| self.by_player.get(&player.id).and_then(|all| all.first()) == Some(&session))
        };
        self.members().filter_map(once).take(limit).collect()
    }
}

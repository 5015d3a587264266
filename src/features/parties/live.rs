//! A party in memory: who is here, and the runs as they go. Its sessions and its director share this.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ipnet::IpNet;
use tokio::sync::{Notify, oneshot, watch};

use super::model::{MemberId, PartyCode};
use super::runs::Run;
use super::standings::Standings;
use crate::base::refusal::{Code, Refusal};
use crate::base::sync::lock;
use crate::matches::Snapshot;
use crate::model::PlayerId;
use crate::session::{Chat, Session};

/// A reader this many lines behind misses the oldest.
const CHAT_BACKLOG: usize = 32;

pub struct LiveParty {
    pub code: PartyCode,
    pub state: Mutex<State>,
    /// None before its director has begun, and once it has ended.
    pub standings: watch::Sender<Option<Arc<Standings>>>,
    pub chat: Chat,
    /// Tells its director to look again.
    pub wake: Notify,
    /// How often its director has been asked to read the store again, and how many of those times are seen to.
    pub asked: AtomicU64,
    pub answered: watch::Sender<u64>,
}

#[derive(Default)]
pub struct State {
    pub here: HashMap<PlayerId, Attendee>,
    /// Members who have been here, and are not now.
    pub gone: HashSet<PlayerId>,
    /// Those from which somebody has given the right code.
    pub addresses: HashSet<IpNet>,
    /// Of the open round.
    pub runs: HashMap<MemberId, Run>,
    /// With how long it had been open by then, if a restart cut it off.
    pub round_began: Option<(Instant, Duration)>,
    /// The store has refused moves for a while.
    pub had_outage: bool,
}

/// The one session through which a member is here.
pub struct Attendee {
    pub session: Arc<Session>,
    /// They made no move in the last round, and have pressed no key since.
    pub is_idle: bool,
    /// The session has been given its table in the open round.
    pub is_seated: bool,
    door: oneshot::Sender<Refusal>,
}

impl Attendee {
    pub fn show_out(self, why: Refusal) {
        // The session may have gone already.
        drop(self.door.send(why));
    }
}

impl LiveParty {
    pub fn new(code: PartyCode) -> Self {
        Self {
            code,
            state: Mutex::default(),
            standings: watch::Sender::default(),
            chat: Chat::new(CHAT_BACKLOG),
            wake: Notify::new(),
            asked: AtomicU64::default(),
            answered: watch::Sender::default(),
        }
    }

    pub fn latest(&self) -> Option<Arc<Standings>> {
        self.standings.borrow().clone()
    }

    /// Finishes when the standings have all that is stored by now.
    pub async fn catch_up(&self) {
        let number = self.asked.fetch_add(1, Ordering::SeqCst) + 1;
        self.wake.notify_one();
        drop(self.answered.subscribe().wait_for(|&answered| answered >= number).await);
    }

    /// What this returns tells why the session is no longer in. Close it before calling `leave`.
    pub fn arrive(&self, player: PlayerId, session: Arc<Session>) -> oneshot::Receiver<Refusal> {
        let (door, shown_out) = oneshot::channel();
        let mut state = lock(&self.state);
        state.gone.remove(&player);
        if let Some(earlier) = state.here.insert(player, Attendee { session, is_idle: false, is_seated: false, door }) {
            earlier.show_out(Refusal::new(Code::TakenOver, "You have joined the party from another session."));
        }
        shown_out
    }

    /// Nothing happens if another session has taken the place.
    pub fn leave(&self, player: PlayerId) {
        let mut state = lock(&self.state);
        if state.here.get(&player).is_some_and(|attendee| attendee.door.is_closed()) {
            state.here.remove(&player);
            state.gone.insert(player);
            self.wake.notify_one();
        }
    }

    /// A move wakes nobody. Only the end of a run does.
    pub fn note(&self, snapshot: &Snapshot, now: Instant) {
        let State { runs, round_began, .. } = &mut *lock(&self.state);
        let Some(run) = runs.values_mut().find(|run| run.id.as_ref() == Some(&snapshot.fixture.id)) else { return };
        snapshot.state.headway.iter().for_each(|headway| run.note(headway.clone()));
        run.is_idle &= snapshot.state.seq == 0;
        if snapshot.ending.is_some() && !run.is_over {
            run.is_over = true;
            run.time = round_began.map(|(began, age)| age + now.saturating_duration_since(began));
            self.wake.notify_one();
        }
    }

    /// From now on the player is waited for.
    pub fn note_key(&self, player: PlayerId) {
        let member = self.latest().and_then(|standings| Some(standings.party.member(player)?.id));
        let State { here, runs, .. } = &mut *lock(&self.state);
        here.get_mut(&player).into_iter().for_each(|attendee| attendee.is_idle = false);
        member.and_then(|member| runs.get_mut(&member)).into_iter().for_each(|run| run.is_idle = false);
    }
}

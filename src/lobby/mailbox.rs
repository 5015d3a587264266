//! What the lobby has to tell one session. Each kind of notice has a place of its own, so none can crowd out another.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use tokio::sync::Notify;

use crate::base::refusal::Refusal;
use crate::base::sync::{lock, push_bounded};
use crate::matches::Table;
use crate::model::{Identity, Player, PlayerId};
use crate::rules::Variant;

/// A session that is further behind misses the oldest.
const KEPT_OF_A_KIND: usize = 16;

#[derive(Clone)]
pub struct Challenge {
    pub from: Player,
    pub variant: Variant,
    pub until: Instant,
    /// They did not pick this player, but have come for the game that this player waits for.
    pub is_from_queue: bool,
}

/// Something that a feature has to tell one player.
pub struct Notification {
    pub text: String,
    /// The event of line mode.
    pub json: String,
    /// The lobby's own page shows it anyway.
    pub is_on_home_page: bool,
}

pub enum Notice {
    Seated(Table),
    /// The session waits no longer, for this reason.
    WaitOver(Refusal),
    Challenged(Challenge),
    Announcement(String),
    Notification(Arc<Notification>),
    /// Its identity has changed, or a challenge has gone.
    Changed,
    Dismissed(Refusal),
}

pub(super) struct Mail {
    pub identity: Arc<Identity>,
    pub seated: Option<Box<Table>>,
    pub wait_over: Option<Refusal>,
    pub dismissed: Option<Refusal>,
    pub changed: bool,
    announcements: VecDeque<String>,
    notifications: VecDeque<Arc<Notification>>,
    /// Oldest first, and at most one from each player.
    challenges: Vec<Challenge>,
    /// How many of those the session has been told of.
    challenges_told: usize,
}

pub struct Mailbox {
    mail: Mutex<Mail>,
    arrived: Notify,
}

impl Mail {
    pub fn announce(&mut self, text: &str) {
        push_bounded(&mut self.announcements, text.into(), KEPT_OF_A_KIND);
    }

    pub fn notify(&mut self, notification: Arc<Notification>) {
        push_bounded(&mut self.notifications, notification, KEPT_OF_A_KIND);
    }

    pub fn add_challenge(&mut self, challenge: Challenge) {
        self.challenges.push(challenge);
    }

    pub fn remove_challenge(&mut self, from: PlayerId) {
        let Some(index) = self.challenges.iter().position(|challenge| challenge.from.id == from) else { return };
        self.challenges.remove(index);
        self.challenges_told -= usize::from(index < self.challenges_told);
        self.changed = true;
    }

    fn take(&mut self) -> Option<Notice> {
        if let Some(text) = self.announcements.pop_front() {
            return Some(Notice::Announcement(text));
        }
        if let Some(why) = &self.dismissed {
            return Some(Notice::Dismissed(why.clone()));
        }
        if let Some(table) = self.seated.take() {
            return Some(Notice::Seated(*table));
        }
        if let Some(why) = self.wait_over.take() {
            return Some(Notice::WaitOver(why));
        }
        if let Some(challenge) = self.challenges.get(self.challenges_told) {
            self.challenges_told += 1;
            return Some(Notice::Challenged(challenge.clone()));
        }
        if let Some(notification) = self.notifications.pop_front() {
            return Some(Notice::Notification(notification));
        }
        std::mem::take(&mut self.changed).then_some(Notice::Changed)
    }
}

impl Mailbox {
    pub(super) fn new(identity: Arc<Identity>) -> Self {
        let mail = Mail {
            identity,
            seated: None,
            wait_over: None,
            dismissed: None,
            changed: false,
            announcements: VecDeque::new(),
            notifications: VecDeque::new(),
            challenges: Vec::new(),
            challenges_told: 0,
        };
        Self { mail: Mutex::new(mail), arrived: Notify::new() }
    }

    pub(super) fn post(&self, write: impl FnOnce(&mut Mail)) {
        write(&mut lock(&self.mail));
        self.arrived.notify_one();
    }

    /// Always the latest, whether or not the session has been listening.
    pub fn identity(&self) -> Arc<Identity> {
        lock(&self.mail).identity.clone()
    }

    pub fn challenges(&self) -> Vec<Challenge> {
        lock(&self.mail).challenges.clone()
    }

    pub fn dismissal(&self) -> Option<Refusal> {
        lock(&self.mail).dismissed.clone()
    }

    /// Safe to cancel.
    pub async fn next(&self) -> Notice {
        loop {
            if let Some(notice) = lock(&self.mail).take() {
                return notice;
            }
            self.arrived.notified().await;
        }
    }
}

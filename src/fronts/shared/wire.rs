//! A session's line to its client: paced output, and knowing when nobody is there.
//!
//! Both rest on pings. Some clients never answer one, so nothing is held against a client until it has answered once.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::inbox::{Inbox, Input, MAX_CHUNKS};
use crate::base::clock::Clock;
use crate::base::refusal::{Code, Refusal, Result};
use crate::base::sync::if_any;
use crate::lobby::Probe;

/// A client that takes nothing for this long is dropped.
const STALL_LIMIT: Duration = Duration::from_secs(60);
/// In a match, a client that has been quiet for this long is pinged.
const HEARTBEAT: Duration = Duration::from_secs(7);
/// Buffers on the way would hide a slow link, so after this much the client is pinged to learn what it has received.
const PING_AFTER_BYTES: usize = 3 << 10;
/// A ping costs more than a frame, so one whose link was quick with the last is trusted with this much.
const QUICK_LINKS_PING_AFTER_BYTES: usize = 12 << 10;
const QUICK_ANSWER: Duration = Duration::from_millis(100);
/// With this much more on its way than calls for a ping, frames are held back.
const MORE_UNCONFIRMED_BYTES: usize = 5 << 10;
/// The longest that frames or keys wait for an answer that may never come.
const DOUBT: Duration = Duration::from_secs(3);
const IDLE_WARNING: Duration = Duration::from_secs(60);

/// The client has left, or is as good as gone.
pub struct Gone;

/// What bytes are. A terminal takes all three alike.
#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    Text,
    Errors,
    Frames,
}

/// Nothing is sent before it is awaited.
pub type Write<'a> = BoxFuture<'a, Result<(), Gone>>;

/// The sending side of a channel.
pub trait Outlet: Send + Sync {
    fn write(&self, bytes: Vec<u8>, stream: Stream) -> Write<'_>;
    /// Finishes when the client has answered, and so has received everything before it.
    fn ping(&self) -> BoxFuture<'static, ()>;
    /// How long this client may take over an answer before its link counts as dead. None if it may take any time.
    fn patience(&self) -> Option<Duration>;
}

struct Ping {
    answer: BoxFuture<'static, ()>,
    sent_at: Instant,
    confirms: usize,
}

impl Ping {
    fn is_answered(&mut self) -> bool {
        tokio::task::unconstrained(&mut self.answer).now_or_never().is_some()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Answers {
    NotYet,
    Yes,
    /// It has left its first ping unanswered, though it may still answer.
    ApparentlyNot,
}

pub struct Wire {
    clock: Clock,
    inbox: Arc<Inbox>,
    outlet: Arc<dyn Outlet>,
    idle_limit: Option<Duration>,
    /// Set while the session is in a room where waiting is no idling.
    pub never_idles: bool,
    active_at: Instant,
    warned: bool,
    heard_at: Instant,
    /// The clock's count of stalls, when a deadline was last looked at.
    stalls: u64,
    unconfirmed: usize,
    is_quick: bool,
    unfinished: Option<Write<'static>>,
    answers: Answers,
    ping: Option<Ping>,
    mark: Option<Ping>,
}

impl Wire {
    pub fn new(inbox: Arc<Inbox>, outlet: Arc<dyn Outlet>, idle_limit: Option<Duration>, clock: Clock) -> Self {
        Self {
            inbox,
            outlet,
            idle_limit,
            never_idles: false,
            active_at: clock.now(),
            warned: false,
            heard_at: clock.now(),
            stalls: clock.stalls(),
            unconfirmed: 0,
            is_quick: false,
            unfinished: None,
            answers: Answers::NotYet,
            ping: None,
            mark: None,
            clock,
        }
    }

    pub fn now(&self) -> Instant {
        self.clock.now()
    }

    pub fn probe(&self) -> Probe {
        let outlet = self.outlet.clone();
        Arc::new(move || outlet.ping())
    }

    /// For whatever sends frames on the session's behalf, until `take_over`.
    pub fn outlet(&self) -> Arc<dyn Outlet> {
        self.outlet.clone()
    }

    /// Counts the frames that were sent meanwhile. The next write waits for the end of the last of them.
    pub fn take_over(&mut self, bytes_sent: usize, unfinished: Option<Write<'static>>) {
        self.unconfirmed += bytes_sent;
        self.unfinished = self.unfinished.take().or(unfinished);
    }

    pub async fn write(&mut self, bytes: Vec<u8>, stream: Stream) -> Result<(), Gone> {
        let new = (!bytes.is_empty()).then(|| self.outlet.write(bytes, stream));
        for write in [self.unfinished.take(), new].into_iter().flatten() {
            self.clock.timeout(STALL_LIMIT, write).await.ok_or(Gone)??;
        }
        Ok(())
    }

    /// Like `write`, for output of which only the latest matters.
    pub async fn write_frame(&mut self, bytes: Vec<u8>) -> Result<(), Gone> {
        self.unconfirmed += bytes.len();
        self.write(bytes, Stream::Frames).await
    }

    fn ping_after(&self) -> usize {
        if self.is_quick { QUICK_LINKS_PING_AFTER_BYTES } else { PING_AFTER_BYTES }
    }

    /// How much more may be sent before `limit` bytes are on their way. None once they are.
    fn room_within(&self, limit: usize) -> Option<usize> {
        if self.answers == Answers::ApparentlyNot { Some(usize::MAX) } else { limit.checked_sub(self.unconfirmed) }
    }

    pub fn is_backed_up(&self) -> bool {
        self.room_within(self.ping_after() + MORE_UNCONFIRMED_BYTES).is_none()
    }

    /// For frames that can wait, as those of an animation can. None if they should.
    pub fn spare_room(&self) -> Option<usize> {
        self.room_within(self.ping_after() + if self.is_quick { MORE_UNCONFIRMED_BYTES } else { 0 })
    }

    fn new_ping(&self) -> Ping {
        Ping { answer: self.outlet.ping(), sent_at: self.now(), confirms: self.unconfirmed }
    }

    /// Finds out whether the client answers pings. Sent ahead of the first frame, the answer comes before any key.
    pub fn greet(&mut self) {
        self.ping = Some(self.new_ping());
        // This sends it.
        self.look_for_answer();
    }

    fn look_for_answer(&mut self) {
        if self.ping.as_mut().is_some_and(Ping::is_answered) {
            self.on_answer();
        }
    }

    fn on_answer(&mut self) {
        let Some(Ping { sent_at, confirms, .. }) = self.ping.take() else { return };
        self.unconfirmed -= confirms;
        // A ping with little ahead of it comes back quickly on a thin link too.
        self.is_quick = self.now() < sent_at + QUICK_ANSWER && (self.is_quick || confirms > PING_AFTER_BYTES);
        self.answers = Answers::Yes;
        self.heard_at = self.now();
    }

    /// Marks this point in the output. The client's answer comes before any key that it sends on seeing what follows.
    pub fn mark(&mut self) {
        self.look_for_answer();
        self.mark = (self.answers == Answers::Yes).then(|| self.new_ping());
        // This sends it.
        self.is_behind_mark();
    }

    /// Whether input that is taken now was sent before the client had come to the mark.
    pub fn is_behind_mark(&mut self) -> bool {
        let now = self.now();
        self.mark.take_if(|mark| mark.is_answered() || now > mark.sent_at + DOUBT);
        self.mark.is_some()
    }

    /// Following a match that moves is not idling.
    pub fn note_activity(&mut self) {
        self.active_at = self.now();
        self.warned = false;
    }

    pub fn waiting_input(&mut self) -> Option<Input> {
        let input = self.inbox.take()?;
        self.note_activity();
        self.heard_at = self.active_at;
        Some(input)
    }

    /// All that is queued now. A client that never stops sending cannot make this go on for ever.
    pub fn waiting_inputs(&mut self) -> Vec<Input> {
        std::iter::from_fn(|| self.waiting_input()).take(MAX_CHUNKS).collect()
    }

    /// Safe to cancel. While `seated`, a dead link is noticed within seconds.
    pub async fn next(&mut self, seated: bool) -> Result<Input, Gone> {
        loop {
            if let Some(input) = self.waiting_input() {
                return Ok(input);
            }
            let heartbeat_at = seated.then(|| self.heard_at + HEARTBEAT);
            let wants_ping = self.answers == Answers::NotYet
                || self.unconfirmed > self.ping_after()
                || heartbeat_at.is_some_and(|at| at <= self.now());
            if self.ping.is_none() && wants_ping {
                self.ping = Some(self.new_ping());
            }
            let link_at = if self.ping.is_some() { self.answer_due(seated) } else { heartbeat_at };
            let idle_at = self.idle_due();
            tokio::select! {
                biased;
                () = self.inbox.filled.notified() => {}
                () = if_any(self.mark.as_mut().map(|mark| &mut mark.answer)) => self.mark = None,
                () = if_any(self.ping.as_mut().map(|ping| &mut ping.answer)) => {
                    self.on_answer();
                    return Ok(Input::CaughtUp);
                }
                () = self.clock.until(link_at.into_iter().chain(idle_at).min()) => {
                    if let Some(input) = self.on_deadline(idle_at)? {
                        return Ok(input);
                    }
                }
            }
        }
    }

    fn answer_due(&self, seated: bool) -> Option<Instant> {
        let sent_at = self.ping.as_ref()?.sent_at;
        match self.answers {
            Answers::NotYet => Some(sent_at + DOUBT),
            Answers::ApparentlyNot => None,
            Answers::Yes => {
                let patience = self.outlet.patience()?;
                Some(sent_at.max(self.heard_at) + if seated { patience } else { STALL_LIMIT })
            }
        }
    }

    fn idle_notice(&self) -> Duration {
        self.idle_limit.map_or(Duration::ZERO, |limit| IDLE_WARNING.min(limit / 2))
    }

    fn idle_due(&self) -> Option<Instant> {
        let closing = self.active_at + self.idle_limit.filter(|_| !self.never_idles)?;
        Some(if self.warned { closing } else { closing - self.idle_notice() })
    }

    fn on_deadline(&mut self, idle_at: Option<Instant>) -> Result<Option<Input>, Gone> {
        let stalls = self.clock.stalls();
        if std::mem::replace(&mut self.stalls, stalls) != stalls {
            // It was the server that was silent.
            self.note_activity();
            self.heard_at = self.active_at;
            return Ok(None);
        }
        if idle_at.is_some_and(|at| at <= self.now()) {
            return Ok(Some(self.idled()));
        }
        match (&self.ping, self.answers) {
            (None, _) => Ok(None),
            (Some(_), Answers::Yes) => Err(Gone),
            (Some(_), _) => {
                self.answers = Answers::ApparentlyNot;
                Ok(Some(Input::CaughtUp))
            }
        }
    }

    fn idled(&mut self) -> Input {
        if std::mem::replace(&mut self.warned, true) {
            return Input::Closing(Refusal::new(Code::Idle, "This session was idle for too long. Come back any time."));
        }
        let seconds = self.idle_notice().as_secs();
        Input::Warning(format!("Still there? This session closes in {seconds} s if it stays idle."))
    }
}

//! A session's line to its client: bounded input, paced output, and knowing when nobody is there.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use tokio::sync::Notify;

use crate::base::clock::Clock;
use crate::base::refusal::{Code, Refusal};
use crate::base::sync::{if_any, lock};
use crate::lobby::Probe;

const MAX_QUEUED_INPUT: usize = 128 << 10;
/// How long a full queue may hold up its connection before the session is ended instead.
const INPUT_PATIENCE: Duration = Duration::from_secs(1);
const INPUT_CHUNK: usize = 4096;
/// A client that takes nothing for this long is dropped.
const STALL_LIMIT: Duration = Duration::from_secs(60);
/// In a match, a quiet client is pinged after the first, and is gone if it has not answered within the second.
const HEARTBEAT: (Duration, Duration) = (Duration::from_secs(7), Duration::from_secs(12));
/// Buffers on the way would hide a slow link, so the client is pinged to learn what it has really received.
/// It is asked after the first many bytes, and frames are held back beyond the second.
const UNCONFIRMED_BYTES: (usize, usize) = (4 << 10, 8 << 10);
const IDLE_WARNING: Duration = Duration::from_secs(60);

/// The client has left, or is as good as gone.
pub struct Gone;

/// The sending side of a channel.
pub trait Outlet: Send + Sync {
    fn write(&self, bytes: Vec<u8>, is_error: bool) -> BoxFuture<'_, Result<(), Gone>>;
    /// Finishes when the client has answered, and so has received everything before it.
    fn ping(&self) -> BoxFuture<'static, ()>;
}

pub enum Input {
    Bytes(Vec<u8>),
    Resized(u32, u32),
    End,
    /// The client has caught up with the output.
    CaughtUp,
    Warning(String),
    Closing(Refusal),
}

#[derive(Default)]
struct Queued {
    bytes: VecDeque<u8>,
    size: Option<(u32, u32)>,
    ended: bool,
    flooded: bool,
}

/// Where the connection leaves a session's input.
#[derive(Default)]
pub struct Inbox {
    queued: Mutex<Queued>,
    filled: Notify,
    emptied: Notify,
}

impl Inbox {
    /// Waits only briefly for room, as the session may itself be waiting for this connection to write.
    pub async fn deliver(&self, bytes: &[u8]) {
        let is_full = |queued: &Queued| queued.bytes.len() >= MAX_QUEUED_INPUT && !queued.flooded;
        while is_full(&lock(&self.queued)) {
            if tokio::time::timeout(INPUT_PATIENCE, self.emptied.notified()).await.is_err() {
                lock(&self.queued).flooded = true;
            }
        }
        self.change(|queued| queued.bytes.extend(if queued.flooded { &[] } else { bytes }));
    }

    pub fn resize(&self, columns: u32, rows: u32) {
        self.change(|queued| queued.size = Some((columns, rows)));
    }

    pub fn end(&self) {
        self.change(|queued| queued.ended = true);
    }

    fn change(&self, change: impl FnOnce(&mut Queued)) {
        change(&mut lock(&self.queued));
        self.filled.notify_one();
    }

    fn take(&self) -> Option<Input> {
        let mut queued = lock(&self.queued);
        if let Some((columns, rows)) = queued.size.take() {
            Some(Input::Resized(columns, rows))
        } else if queued.flooded {
            let message = format!("Too much input at once: more than {} KiB was waiting.", MAX_QUEUED_INPUT >> 10);
            Some(Input::Closing(Refusal::new(Code::InputOverflow, message)))
        } else if queued.bytes.is_empty() {
            queued.bytes.shrink_to(0);
            std::mem::take(&mut queued.ended).then_some(Input::End)
        } else {
            self.emptied.notify_one();
            let chunk = queued.bytes.len().min(INPUT_CHUNK);
            Some(Input::Bytes(queued.bytes.drain(..chunk).collect()))
        }
    }
}

struct Ping {
    answer: BoxFuture<'static, ()>,
    sent_at: Instant,
    confirms: usize,
}

pub struct Wire {
    clock: Clock,
    inbox: Arc<Inbox>,
    outlet: Arc<dyn Outlet>,
    idle_limit: Option<Duration>,
    active_at: Instant,
    warned: bool,
    heard_at: Instant,
    unconfirmed: usize,
    ping: Option<Ping>,
}

impl Wire {
    pub fn new(inbox: Arc<Inbox>, outlet: Arc<dyn Outlet>, idle_limit: Option<Duration>, clock: Clock) -> Self {
        let now = clock.now();
        Self {
            clock,
            inbox,
            outlet,
            idle_limit,
            active_at: now,
            warned: false,
            heard_at: now,
            unconfirmed: 0,
            ping: None,
        }
    }

    pub fn probe(&self) -> Probe {
        let outlet = self.outlet.clone();
        Arc::new(move || outlet.ping())
    }

    pub async fn write(&mut self, bytes: Vec<u8>, is_error: bool) -> Result<(), Gone> {
        self.clock.timeout(STALL_LIMIT, self.outlet.write(bytes, is_error)).await.unwrap_or(Err(Gone))
    }

    /// Like `write`, for output of which only the latest matters.
    pub async fn write_frame(&mut self, bytes: Vec<u8>) -> Result<(), Gone> {
        self.unconfirmed += bytes.len();
        if bytes.is_empty() { Ok(()) } else { self.write(bytes, false).await }
    }

    pub fn is_backed_up(&self) -> bool {
        self.unconfirmed > UNCONFIRMED_BYTES.1
    }

    /// Following a match that moves is not idling.
    pub fn note_activity(&mut self) {
        (self.active_at, self.warned) = (self.clock.now(), false);
    }

    pub fn waiting_input(&mut self) -> Option<Input> {
        let input = self.inbox.take()?;
        self.note_activity();
        self.heard_at = self.active_at;
        Some(input)
    }

    /// All that is queued now. A client that never stops sending cannot make this go on for ever.
    pub fn waiting_inputs(&mut self) -> Vec<Input> {
        std::iter::from_fn(|| self.waiting_input()).take(2 * MAX_QUEUED_INPUT / INPUT_CHUNK).collect()
    }

    /// Safe to cancel. While `seated`, a dead link is noticed within seconds.
    pub async fn next(&mut self, seated: bool) -> Result<Input, Gone> {
        loop {
            if let Some(input) = self.waiting_input() {
                return Ok(input);
            }
            let now = self.clock.now();
            let heartbeat_at = seated.then(|| self.heard_at + HEARTBEAT.0);
            if self.ping.is_none()
                && (self.unconfirmed > UNCONFIRMED_BYTES.0 || heartbeat_at.is_some_and(|at| at <= now))
            {
                self.ping = Some(Ping { answer: self.outlet.ping(), sent_at: now, confirms: self.unconfirmed });
            }
            let patience = if seated { HEARTBEAT.1 } else { STALL_LIMIT };
            let link_at = self.ping.as_ref().map(|ping| ping.sent_at.max(self.heard_at) + patience).or(heartbeat_at);
            let notice = self.idle_limit.map_or(Duration::ZERO, |limit| IDLE_WARNING.min(limit / 2));
            let idle_at =
                self.idle_limit.map(|limit| self.active_at + limit - if self.warned { Duration::ZERO } else { notice });
            tokio::select! {
                biased;
                () = self.inbox.filled.notified() => {}
                () = if_any(self.ping.as_mut().map(|ping| &mut ping.answer)) => {
                    self.unconfirmed -= self.ping.take().map_or(0, |ping| ping.confirms);
                    self.heard_at = self.clock.now();
                    return Ok(Input::CaughtUp);
                }
                () = self.clock.until(link_at.into_iter().chain(idle_at).min()) => {
                    if idle_at.is_some_and(|at| at <= self.clock.now()) {
                        return Ok(self.idled(notice));
                    } else if self.ping.is_some() {
                        return Err(Gone);
                    }
                }
            }
        }
    }

    fn idled(&mut self, notice: Duration) -> Input {
        if std::mem::replace(&mut self.warned, true) {
            return Input::Closing(Refusal::new(Code::Idle, "This session was idle for too long. Come back any time."));
        }
        Input::Warning(format!("Still there? This session closes in {} s if it stays idle.", notice.as_secs()))
    }
}

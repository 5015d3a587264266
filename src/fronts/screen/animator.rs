//! Sending the frames of a motion that have been drawn ahead. One task does so for everyone, so that no session has to
//! wake for them.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, Weak};
use std::task::{Poll, Waker, ready};
use std::time::Instant;

use futures_util::{FutureExt, future};
use tokio::sync::Notify;

use crate::base::clock::Clock;
use crate::base::cores::{self, Pace};
use crate::base::sync::{lock, outlive_panics};
use crate::fronts::shared::{Gone, Outlet, Stream, Write};
use crate::session::Arcade;
use crate::term::Undo;

/// For each spare core. Any key or move goes between one lot and the next.
const FRAMES_IN_A_LOT: usize = 8;

/// A frame that is drawn, and waits for its time.
pub struct Ahead {
    pub due: Instant,
    pub bytes: Box<[u8]>,
    pub undo: Undo,
}

/// One session's frames. Both it and the animator work on them.
pub struct Motion {
    animator: Arc<Animator>,
    outlet: Arc<dyn Outlet>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    left: Left,
    session: Option<Waker>,
}

#[derive(Default)]
pub struct Left {
    pub unsent: VecDeque<Ahead>,
    /// The animator waits for no client. A write that waits or fails is the session's, and nothing is sent before its end.
    pub unfinished: Option<Write<'static>>,
    pub bytes_sent: usize,
}

impl Motion {
    pub fn new(arcade: &Arcade, outlet: Arc<dyn Outlet>) -> Arc<Self> {
        Arc::new(Self { animator: Animator::of(arcade), outlet, state: Mutex::default() })
    }

    /// The motion before has been stopped.
    pub fn start(self: &Arc<Self>, frames: VecDeque<Ahead>) {
        let left = &mut lock(&self.state).left;
        left.unsent = frames;
        self.await_next(left);
    }

    pub fn stop(&self) -> Left {
        std::mem::take(&mut lock(&self.state).left)
    }

    /// For the session, while it waits. Finishes with each write that was left to it. Safe to cancel.
    pub fn finish_write(self: &Arc<Self>) -> impl Future<Output = Result<(), Gone>> {
        std::future::poll_fn(|context| {
            let State { left, session } = &mut *lock(&self.state);
            let Some(write) = &mut left.unfinished else {
                session.get_or_insert_with(|| context.waker().clone()).clone_from(context.waker());
                return Poll::Pending;
            };
            let written = ready!(write.poll_unpin(context));
            left.unfinished = None;
            self.await_next(left);
            Poll::Ready(written)
        })
    }

    fn await_next(self: &Arc<Self>, left: &mut Left) {
        let Some(next) = left.unsent.front_mut() else { return left.unsent.shrink_to_fit() };
        // A frame that is late already may have been held up by its client, and says nothing of the server.
        next.due = next.due.max(self.animator.clock.now());
        self.animator.add(next.due, Arc::downgrade(self));
    }

    /// False if the frame that was due then has been taken back.
    fn send(self: &Arc<Self>, due: Instant) -> bool {
        let State { left, session } = &mut *lock(&self.state);
        let is_ready = left.unfinished.is_none();
        let Some(frame) = left.unsent.pop_front_if(|frame| is_ready && frame.due == due) else { return false };
        left.bytes_sent += frame.bytes.len();
        let outlet = self.outlet.clone();
        let mut write = async move { outlet.write(frame.bytes.into(), Stream::Frames).await }.boxed();
        left.unfinished = match tokio::task::unconstrained(&mut write).now_or_never() {
            Some(Ok(())) => None,
            Some(Err(Gone)) => Some(future::err(Gone).boxed()),
            None => Some(write),
        };
        match left.unfinished {
            None => self.await_next(left),
            Some(_) => session.iter().for_each(Waker::wake_by_ref),
        }
        true
    }
}

#[derive(Default)]
struct Animator {
    clock: Clock,
    /// By when their next frames are due. There are few such times, as all frames fall on the same beats.
    waiting: Mutex<BTreeMap<Instant, Vec<Weak<Motion>>>>,
    is_due_sooner: Notify,
}

impl Animator {
    /// It starts with the first full screen.
    fn of(arcade: &Arcade) -> Arc<Self> {
        let start = || {
            let animator = Arc::new(Self { clock: arcade.clock.clone(), ..Self::default() });
            let (running, pace) = (animator.clone(), arcade.pace.clone());
            tokio::spawn(async move { outlive_panics("animation", || running.run(&pace)).await });
            animator
        };
        Arc::clone(&arcade.state(start))
    }

    fn add(&self, due: Instant, motion: Weak<Motion>) {
        let mut waiting = lock(&self.waiting);
        if waiting.keys().next().is_none_or(|&first| due < first) {
            self.is_due_sooner.notify_one();
        }
        waiting.entry(due).or_default().push(motion);
    }

    async fn run(&self, pace: &Pace) {
        let lot = FRAMES_IN_A_LOT * cores::spare();
        loop {
            let first_due = lock(&self.waiting).keys().next().copied();
            tokio::select! {
                () = self.is_due_sooner.notified() => continue,
                () = self.clock.until(first_due) => {}
            }
            let Some((due, motions)) = lock(&self.waiting).pop_first() else { continue };
            for motions in motions.chunks(lot) {
                let now = self.clock.now();
                for motion in motions.iter().filter_map(Weak::upgrade) {
                    if motion.send(due) {
                        pace.note_frame(due, now);
                    }
                }
                tokio::task::yield_now().await;
            }
        }
    }
}

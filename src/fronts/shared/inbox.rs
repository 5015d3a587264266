//! A session's input, bounded, between the connection that leaves it and the session that takes it.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::Notify;

use crate::base::refusal::{Code, Refusal};
use crate::base::sync::lock;

const MAX_QUEUED_INPUT: usize = 128 << 10;
/// How long a full queue may hold up its connection before the session is ended instead.
const INPUT_PATIENCE: Duration = Duration::from_secs(1);
const INPUT_CHUNK: usize = 4096;
/// The most pieces that a full queue, and what waits behind it, can come in.
pub const MAX_CHUNKS: usize = 2 * MAX_QUEUED_INPUT / INPUT_CHUNK;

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
    pub filled: Notify,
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

    pub fn take(&self) -> Option<Input> {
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

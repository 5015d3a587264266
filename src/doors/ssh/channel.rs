//! One session channel, and the task that serves it.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bytes::Bytes;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use ipnet::IpNet;
use russh::server::{Handle, Msg};
use russh::{Channel, ChannelWriteHalf};
use tokio::sync::{Notify, watch};
use tokio::task::AbortHandle;
use tracing::Instrument;

use crate::base::clock::Clock;
use crate::base::rate::origin;
use crate::doors::shared::{Backlog, Doors};
use crate::fronts::Opening;
use crate::fronts::shared::{Gone, Inbox, Outlet, Stream, Write};
use crate::model::Connection;

const STANDARD_ERROR: u32 = 1;
/// russh keeps, for as long as a connection lasts, a buffer of up to twice the most that it has sent at once.
const PIECE_BYTES: usize = 2000;
/// Proxies and routers cut a connection that is silent, some after half a minute.
const KEEP_ALIVE: Duration = Duration::from_secs(25);
const CLOSE_PATIENCE: Duration = Duration::from_secs(10);

/// What a session needs of its connection.
pub struct Link {
    pub connection: Handle,
    pub patience: Option<Duration>,
    pub hang_up: Arc<Notify>,
    pub running: watch::Sender<usize>,
}

/// How long a client may take to answer a ping, by the name that it gave itself.
pub fn patience_with(identification: &[u8]) -> Option<Duration> {
    const ALWAYS_LISTENING: [&str; 3] = ["OpenSSH", "dropbear", "PuTTY"];
    // These answer only when their program next reads, which is after it has thought about its move.
    const LISTENING_WHEN_ASKED: [&str; 2] = ["libssh", "phpseclib"];
    let name = String::from_utf8_lossy(identification);
    if LISTENING_WHEN_ASKED.iter().any(|known| name.contains(known)) {
        None
    } else if ALWAYS_LISTENING.iter().any(|known| name.contains(known)) {
        Some(Duration::from_secs(12))
    } else {
        Some(Duration::from_secs(30))
    }
}

pub struct SessionChannel {
    pub inbox: Arc<Inbox>,
    /// Until the session starts.
    waiting: Option<(ChannelWriteHalf<Msg>, Opening)>,
    task: Option<AbortHandle>,
    is_closing: Arc<AtomicBool>,
}

/// A writer never wakes if its client leaves meanwhile, so the task goes when the channel does.
impl Drop for SessionChannel {
    fn drop(&mut self) {
        self.task.iter().for_each(AbortHandle::abort);
    }
}

/// Counts a session on its connection for as long as it runs.
struct Running(watch::Sender<usize>);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.send_modify(|running| *running -= 1);
    }
}

impl SessionChannel {
    /// The read half is dropped: left undrained, it would freeze the connection.
    pub fn new(channel: Channel<Msg>, why_guest: Option<&'static str>) -> Self {
        let opening = Opening { why_guest, ..Opening::default() };
        Self {
            inbox: Arc::default(),
            waiting: Some((channel.split().1, opening)),
            task: None,
            is_closing: Arc::default(),
        }
    }

    pub fn opening(&mut self) -> Option<&mut Opening> {
        self.waiting.as_mut().map(|(_, opening)| opening)
    }

    pub fn is_finished(&self) -> bool {
        self.task.as_ref().is_some_and(AbortHandle::is_finished)
    }

    /// Its session is over. The client may see it close before its task has finished.
    pub fn is_closing(&self) -> bool {
        self.is_closing.load(Ordering::Relaxed)
    }

    /// False if it has been started already.
    pub fn start(&mut self, command: &[u8], doors: &Doors, client: Connection, link: Link) -> bool {
        let Some((writer, opening)) = self.waiting.take() else { return false };
        let Link { connection, patience, hang_up, running } = link;
        let Doors { arcade, backlog, .. } = doors;
        let opening = Opening { command: String::from_utf8_lossy(command).into_owned(), ..opening };
        let outlet = Arc::new(ChannelOutlet {
            writer,
            connection,
            patience,
            backlog: backlog.clone(),
            address: origin(client.address),
        });
        let session = doors.serve(client, opening, self.inbox.clone(), outlet.clone());
        running.send_modify(|running| *running += 1);
        let counted = Running(running);
        let clock = arcade.clock.clone();
        let is_closing = self.is_closing.clone();
        let task = async move {
            let _counted = counted;
            let ended = tokio::select! {
                biased;
                ended = std::panic::AssertUnwindSafe(session).catch_unwind() => ended,
                never = outlet.keep_alive(&clock) => match never {},
            };
            is_closing.store(true, Ordering::Relaxed);
            let closed = match ended {
                Ok(Ok(status)) => Box::pin(tokio::time::timeout(CLOSE_PATIENCE, outlet.close(status))).await.is_ok(),
                _ => false,
            };
            if !closed {
                tracing::info!("dropped a client that stopped answering");
                hang_up.notify_one();
            }
        };
        self.task = Some(arcade.tasks.spawn(task.in_current_span()).abort_handle());
        true
    }
}

struct ChannelOutlet {
    writer: ChannelWriteHalf<Msg>,
    connection: Handle,
    patience: Option<Duration>,
    backlog: Arc<Backlog>,
    address: IpNet,
}

impl ChannelOutlet {
    async fn send_in_pieces(&self, mut bytes: Bytes, is_error: bool) -> Result<(), Gone> {
        while bytes.len() > PIECE_BYTES {
            self.send(bytes.split_to(PIECE_BYTES), is_error).await.map_err(|_| Gone)?;
            // The connection sends it before it is given the next.
            tokio::task::yield_now().await;
        }
        self.send(bytes, is_error).await.map_err(|_| Gone)
    }

    async fn send(&self, bytes: Bytes, is_error: bool) -> Result<(), russh::Error> {
        if is_error {
            self.writer.extended_data_bytes(STANDARD_ERROR, bytes).await
        } else {
            self.writer.data_bytes(bytes).await
        }
    }

    /// Only the traffic matters here. Whether the client answers is the `Wire`'s concern.
    async fn keep_alive(&self, clock: &Clock) -> Infallible {
        let mut due = clock.now() + KEEP_ALIVE;
        loop {
            clock.until(Some(due)).await;
            due = clock.now() + KEEP_ALIVE;
            Box::pin(clock.timeout(KEEP_ALIVE, self.ping())).await;
        }
    }

    /// Without the status ssh exits 255, and without the close it hangs.
    async fn close(&self, status: u32) -> Result<(), russh::Error> {
        self.writer.exit_status(status).await?;
        self.writer.eof().await?;
        self.writer.close().await
    }
}

impl Outlet for ChannelOutlet {
    fn write(&self, bytes: Vec<u8>, stream: Stream) -> Write<'_> {
        self.backlog.bound(self.address, bytes, |bytes| self.send_in_pieces(bytes, stream == Stream::Errors).boxed())
    }

    /// russh offers a task no keepalive. This request changes nothing, and a client should answer it with a no.
    fn ping(&self) -> BoxFuture<'static, ()> {
        let connection = self.connection.clone();
        async move { _ = connection.cancel_forward_tcpip(String::new(), 0).await }.boxed()
    }

    fn patience(&self) -> Option<Duration> {
        self.patience
    }
}

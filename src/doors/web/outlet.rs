//! The sending side of a WebSocket.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use futures_util::stream::SplitSink;
use futures_util::{FutureExt, SinkExt};
use ipnet::IpNet;
use tokio::net::TcpStream;
use tokio::sync::{Mutex, MutexGuard, Notify, watch};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::{Message, Result};

use crate::base::clock::Clock;
use crate::doors::shared::Backlog;
use crate::fronts::shared::{Gone, Outlet, Stream, Write};

/// tungstenite keeps a buffer as large as the most that it has sent at once, so a long message goes in fragments.
pub const FRAGMENT_BYTES: usize = 2000;
/// Proxies cut a socket that is silent for a minute.
const HEARTBEAT: Duration = Duration::from_secs(20);
/// A browser answers a ping by itself. A program may do so only when it next reads.
const PAGE_PATIENCE: Duration = Duration::from_secs(12);
const PROGRAM_PATIENCE: Duration = Duration::from_secs(30);

pub type Sink = SplitSink<WebSocketStream<TcpStream>, Message>;

pub struct SocketOutlet {
    sender: Mutex<Sender>,
    /// Pings are numbered. This is the last that was asked for.
    last_ping: AtomicU64,
    last_pong: watch::Sender<u64>,
    ping_is_due: Notify,
    is_page: bool,
    backlog: Arc<Backlog>,
    address: IpNet,
}

struct Sender {
    sink: Sink,
    last_ping_sent: u64,
}

impl Sender {
    async fn feed(&mut self, mut kind: Data, mut bytes: Bytes) -> Result<()> {
        loop {
            let fragment = bytes.split_to(bytes.len().min(FRAGMENT_BYTES));
            self.sink.feed(Message::Frame(Frame::message(fragment, OpCode::Data(kind), bytes.is_empty()))).await?;
            if bytes.is_empty() {
                return Ok(());
            }
            kind = Data::Continue;
        }
    }
}

impl SocketOutlet {
    pub fn new(sink: Sink, is_page: bool, backlog: Arc<Backlog>, address: IpNet) -> Self {
        Self {
            sender: Mutex::new(Sender { sink, last_ping_sent: 0 }),
            last_ping: AtomicU64::default(),
            last_pong: watch::Sender::default(),
            ping_is_due: Notify::new(),
            is_page,
            backlog,
            address,
        }
    }

    /// A ping that has been asked for goes ahead of whatever is sent next.
    async fn sender(&self) -> Result<MutexGuard<'_, Sender>> {
        let mut sender = self.sender.lock().await;
        let number = self.last_ping.load(Ordering::Relaxed);
        if std::mem::replace(&mut sender.last_ping_sent, number) != number {
            sender.sink.feed(Message::Ping(number.to_be_bytes().to_vec().into())).await?;
        }
        Ok(sender)
    }

    /// A frame is a binary message, and each line of text a text message.
    async fn send(&self, bytes: Bytes, stream: Stream) -> Result<()> {
        let mut sender = self.sender().await?;
        if stream == Stream::Frames {
            sender.feed(Data::Binary, bytes).await?;
        } else {
            for line in bytes.split_inclusive(|&byte| byte == b'\n') {
                sender.feed(Data::Text, bytes.slice_ref(line.trim_ascii_end())).await?;
            }
        }
        sender.sink.flush().await
    }

    /// A page cannot see pings, so it is sent an empty frame.
    pub async fn show_life(&self) -> Result<()> {
        if self.is_page {
            return self.send(Bytes::new(), Stream::Frames).await;
        }
        self.sender().await?.sink.send(Message::Ping(Bytes::new())).await
    }

    /// Sends the pings that no write has taken along, and a heartbeat. It ends only if the socket fails.
    pub async fn keep_alive(&self, clock: &Clock) -> Result<Infallible> {
        let mut due = clock.now() + HEARTBEAT;
        loop {
            tokio::select! {
                () = self.ping_is_due.notified() => Box::pin(async { self.sender().await?.sink.flush().await }).await?,
                () = clock.until(Some(due)) => {
                    due = clock.now() + HEARTBEAT;
                    Box::pin(self.show_life()).await?;
                }
            }
        }
    }

    pub fn note_pong(&self, payload: &[u8]) {
        if let Ok(number) = payload.try_into().map(u64::from_be_bytes) {
            self.last_pong.send_replace(number);
        }
    }

    pub async fn close(&self, code: CloseCode) -> Result<()> {
        self.sender.lock().await.sink.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await
    }
}

impl Outlet for SocketOutlet {
    fn write(&self, bytes: Vec<u8>, stream: Stream) -> Write<'_> {
        self.backlog.bound(self.address, bytes, |bytes| self.send(bytes, stream).map(|sent| sent.or(Err(Gone))).boxed())
    }

    /// The future holds no lock, as a session may leave it lying while it writes.
    fn ping(&self) -> BoxFuture<'static, ()> {
        let number = self.last_ping.fetch_add(1, Ordering::Relaxed) + 1;
        self.ping_is_due.notify_one();
        let mut pongs = self.last_pong.subscribe();
        async move { drop(pongs.wait_for(|&answered| answered >= number).await) }.boxed()
    }

    fn patience(&self) -> Option<Duration> {
        Some(if self.is_page { PAGE_PATIENCE } else { PROGRAM_PATIENCE })
    }
}

//! A WebSocket, which is one session: the page's full screen, or line mode.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::SplitStream;
use hyper::Request;
use hyper::body::Incoming;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use serde::Deserialize;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;

use super::asker::Asker;
use super::outlet::{FRAGMENT_BYTES, SocketOutlet};
use super::responses::Response;
use super::server::Server;
use crate::base::cores::meter;
use crate::base::rate::origin;
use crate::base::refusal::{Code, Refusal, Result};
use crate::doors::shared::Doors;
use crate::fronts::Opening;
use crate::fronts::shared::Inbox;
use crate::fronts::web::assets;
use crate::model::Connection;

/// Well past a line's limit, so that a long line is refused in words, as over SSH.
const MAX_MESSAGE_BYTES: usize = 8 << 10;
const CLOSE_PATIENCE: Duration = Duration::from_secs(10);
/// Hanging up on unread bytes resets the connection, so the client gets this long to read why it was closed.
const LINGER: Duration = Duration::from_millis(500);
/// A session that ends closes with this plus its exit status.
const EXITED: u16 = 4000;
/// The page is from another release, and has to load again.
const OUT_OF_DATE: u16 = 4900;

type Socket = WebSocketStream<TcpStream>;

pub enum Purpose {
    Screen,
    /// Line mode in a page.
    Text,
    /// With its command.
    Program(String),
}

/// A page's first message. Its keys then come as binary messages, in a terminal's bytes.
#[derive(Deserialize)]
struct Hello {
    version: String,
    command: String,
    size: [u32; 2],
    wants_motion: bool,
    /// The page has come back by itself, and nobody may be looking at it.
    is_retry: bool,
}

/// The screen's other text messages.
#[derive(Deserialize)]
struct Resized {
    size: [u32; 2],
}

/// A socket that has been agreed to, and begins once the response has gone out.
pub struct Upgrade {
    upgraded: OnUpgrade,
    asker: Asker,
    purpose: Purpose,
}

impl Upgrade {
    pub fn accept(mut request: Request<Incoming>, asker: Asker, purpose: Purpose) -> Result<(Response, Self)> {
        let not_a_socket = |_| Refusal::new(Code::Usage, "This address takes only a WebSocket.");
        let response = create_response_with_body(&request, Default::default).map_err(not_a_socket)?;
        Ok((response, Self { upgraded: hyper::upgrade::on(&mut request), asker, purpose }))
    }

    pub async fn serve(self, server: &Server) {
        let address = self.asker.address;
        tracing::Span::current().record("address", tracing::field::display(address));
        let patience = server.doors.arcade.config().time_to_log_in();
        let Ok(Some((socket, start))) = Box::pin(timeout(patience, self.begin())).await else { return };
        meter::connection(origin(address), pin!(run(server, socket, start))).await;
    }

    /// None if the client says nothing that we know.
    async fn begin(self) -> Option<(Socket, Box<Start>)> {
        let parts = self.upgraded.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
        let config = WebSocketConfig::default()
            .read_buffer_size(1 << 10)
            .write_buffer_size(FRAGMENT_BYTES)
            .max_write_buffer_size(8 * FRAGMENT_BYTES)
            .max_frame_size(Some(MAX_MESSAGE_BYTES))
            .max_message_size(Some(MAX_MESSAGE_BYTES));
        let (stream, unread) = (parts.io.into_inner(), parts.read_buf.to_vec());
        let mut socket = WebSocketStream::from_partially_read(stream, unread, Role::Server, Some(config)).await;
        let mut start = Box::new(Start {
            connection: self.asker.connection(),
            opening: Opening::default(),
            inbox: Arc::default(),
            is_page: !matches!(self.purpose, Purpose::Program(_)),
        });
        match self.purpose {
            Purpose::Screen => {}
            Purpose::Text => return Some((socket, start)),
            Purpose::Program(command) => {
                start.opening.command = command;
                return Some((socket, start));
            }
        }
        let first = socket.next().await?.ok()?.into_data();
        let hello = serde_json::from_slice::<Hello>(&first).ok().filter(|hello| hello.version == *assets::VERSION);
        let Some(Hello { command, size: [columns, rows], wants_motion, is_retry, .. }) = hello else {
            let close = CloseFrame { code: OUT_OF_DATE.into(), reason: "".into() };
            return socket.close(Some(close)).await.ok().and(None);
        };
        start.opening = Opening { command, is_browser: true, is_retry, ..Opening::default() };
        start.connection.preferences.motion = wants_motion;
        start.inbox.resize(columns, rows);
        Some((socket, start))
    }
}

/// What a session starts from.
struct Start {
    connection: Connection,
    opening: Opening,
    inbox: Arc<Inbox>,
    is_page: bool,
}

async fn run(server: &Server, socket: Socket, start: Box<Start>) {
    let arcade = &server.doors.arcade;
    let (is_page, is_screen) = (start.is_page, start.opening.is_browser);
    let inbox = start.inbox.clone();
    let (sink, mut messages) = socket.split();
    let address = origin(start.connection.address);
    let outlet = Arc::new(SocketOutlet::new(sink, is_page, server.doors.backlog.clone(), address));
    let mut session = spawn_session(&server.doors, *start, outlet.clone());
    let mut listening = pin!(listen(&mut messages, &inbox, &outlet, is_page, is_screen));
    tokio::select! {
        biased;
        () = &mut listening => {}
        _ = outlet.keep_alive(&arcade.clock) => {}
        has_closed = &mut session => {
            if has_closed.unwrap_or(false) {
                // Hanging up before the client's own close could lose it the last lines.
                drop(Box::pin(timeout(CLOSE_PATIENCE, listening)).await);
            }
        }
    }
}

/// The task says whether it closed the socket in good order.
fn spawn_session(doors: &Doors, start: Start, outlet: Arc<SocketOutlet>) -> AbortOnDropHandle<bool> {
    let Start { connection, opening, inbox, is_page } = start;
    let session = doors.serve(connection, opening, inbox, outlet.clone());
    let arcade = &doors.arcade;
    let for_task = arcade.clone();
    let task = async move {
        let Ok(status) = session.await else { return false };
        // A page comes back by itself after a restart, and otherwise waits for a press.
        let code =
            if is_page && for_task.lobby.is_closed() { CloseCode::Restart } else { (EXITED + status as u16).into() };
        matches!(Box::pin(timeout(CLOSE_PATIENCE, outlet.close(code))).await, Ok(Ok(())))
    };
    AbortOnDropHandle::new(arcade.tasks.spawn(task.in_current_span()))
}

/// Passes on what the client sends, until it closes or breaks the protocol.
async fn listen(
    messages: &mut SplitStream<Socket>,
    inbox: &Inbox,
    outlet: &SocketOutlet,
    is_page: bool,
    is_screen: bool,
) {
    while let Some(message) = messages.next().await {
        // Many messages can come from one read, and others must have their turn meanwhile.
        tokio::task::consume_budget().await;
        match message {
            // By this a page asks whether the link is alive.
            Ok(Message::Binary(bytes)) if is_page && bytes.is_empty() => drop(Box::pin(outlet.show_life()).await),
            Ok(Message::Binary(keys)) if is_screen => inbox.deliver(&keys).await,
            Ok(Message::Text(text)) if is_screen => match serde_json::from_str(&text) {
                Ok(Resized { size: [columns, rows] }) => inbox.resize(columns, rows),
                Err(_) => return close(outlet, CloseCode::Unsupported).await,
            },
            Ok(line @ (Message::Text(_) | Message::Binary(_))) => {
                inbox.deliver(&[&line.into_data(), &b"\n"[..]].concat()).await;
            }
            Ok(Message::Pong(payload)) => outlet.note_pong(&payload),
            Ok(_) => {}
            Err(Error::Capacity(_)) => return close(outlet, CloseCode::Size).await,
            Err(_) => return,
        }
    }
}

async fn close(outlet: &SocketOutlet, code: CloseCode) {
    drop(Box::pin(timeout(CLOSE_PATIENCE, outlet.close(code))).await);
    Box::pin(tokio::time::sleep(LINGER)).await;
}

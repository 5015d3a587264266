//! A player with a key and a terminal. The floor and the arcade get the very same one.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::client::{self, Handle, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, Error};
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWrite};

use crate::browser::{self, Page};
use crate::grid::Grid;
use crate::process::Server;
use crate::terminal::Terminal;

struct Trusting;

impl client::Handler for Trusting {
    type Error = Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Error> {
        Ok(true)
    }
}

/// Columns and rows.
pub type Window = (u16, u16);
pub const USUAL: Window = (80, 24);
pub const LARGE: Window = (200, 55);

/// Player number `id`, logged in.
pub struct Connection(Handle<Trusting>);

impl Connection {
    pub async fn to(address: SocketAddr, id: usize) -> Self {
        Self::from_host(1, address, id).await
    }

    /// From the loopback address that ends in `host`.
    pub async fn from_host(host: u8, address: SocketAddr, id: usize) -> Self {
        Self::over(browser::connect(host, address).await, id).await
    }

    pub async fn over(stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static, id: usize) -> Self {
        let mut handle = client::connect_stream(Arc::default(), stream, Trusting).await.unwrap();
        let mut seed = [0; 32];
        seed[..8].copy_from_slice(&(id as u64).to_le_bytes());
        let key = PrivateKeyWithHashAlg::new(Arc::new(Ed25519Keypair::from_seed(&seed).into()), None);
        assert!(handle.authenticate_publickey(format!("p{id}"), key).await.unwrap().success());
        Self(handle)
    }

    /// An empty command asks for a shell.
    pub async fn open(&self, window: Option<Window>, command: &str) -> Channel<Msg> {
        let channel = self.0.channel_open_session().await.unwrap();
        if let Some((columns, rows)) = window {
            channel.request_pty(false, "xterm-256color", columns.into(), rows.into(), 0, 0, &[]).await.unwrap();
        }
        if command.is_empty() { channel.request_shell(false).await } else { channel.exec(false, command).await }
            .unwrap();
        channel
    }

    pub async fn client(self, window: Option<Window>, command: &str) -> Client {
        let channel = self.open(window, command).await;
        let window @ (columns, rows) = window.unwrap_or(USUAL);
        let terminal = Terminal::new(columns, rows);
        let door = Door::Ssh { _connection: self, channel, terminal, held: Vec::new() };
        Client { door, window, bytes_received: 0 }
    }
}

#[expect(clippy::large_enum_variant, reason = "most clients are terminals")]
enum Door {
    Ssh { _connection: Connection, channel: Channel<Msg>, terminal: Terminal, held: Vec<u8> },
    Web { page: Page, grid: Grid },
}

pub struct Client {
    door: Door,
    pub window: Window,
    pub bytes_received: usize,
}

impl Client {
    pub async fn connect(server: &Server, id: usize, has_pty: bool, command: &str) -> Self {
        Connection::to(server.address, id).await.client(has_pty.then_some(USUAL), command).await
    }

    pub async fn in_lobby(server: &Server, id: usize) -> Self {
        Self::in_lobby_with(server, id, USUAL).await
    }

    pub async fn in_lobby_with(server: &Server, id: usize, window: Window) -> Self {
        Connection::to(server.address, id).await.client(Some(window), "").await.into_lobby("").await
    }

    /// In the lobby.
    pub async fn in_browser(server: &Server, id: usize, window: Window) -> Self {
        let address = server.web.expect("the web is on");
        let page = Page::open(address, browser::connect(1, address).await, id, window).await;
        let client = Self { door: Door::Web { page, grid: Grid::default() }, window, bytes_received: 0 };
        client.into_lobby(&format!("p{id}")).await
    }

    /// Types a name if it is asked for one.
    async fn into_lobby(mut self, name: &str) -> Self {
        self.until(|client| client.says("quit") || client.says("take this name")).await;
        if self.says("take this name") {
            self.press(&format!("{name}\r")).await;
            self.until(|client| client.shows("q quit")).await;
        }
        self
    }

    /// At the floor, having had one key echoed.
    pub async fn echoed(server: &Server, id: usize) -> Self {
        let mut client = Self::connect(server, id, true, "").await;
        client.round_trip("x").await;
        client
    }

    pub async fn press(&self, keys: &str) {
        match &self.door {
            Door::Ssh { channel, .. } => channel.data_bytes(keys.as_bytes().to_vec()).await.unwrap(),
            Door::Web { page, .. } => page.press(keys).await,
        }
    }

    /// Safe to cancel. Also gives the time of arrival. A frame that comes in pieces is waited for whole.
    pub async fn bytes(&mut self) -> (Vec<u8>, Instant) {
        let bytes = match &mut self.door {
            Door::Ssh { channel, held, .. } => loop {
                if let ChannelMsg::Data { data } = channel.wait().await.expect("nobody is dropped") {
                    held.extend(&data[..]);
                    if !held.starts_with(b"\x1b[?2026h") || held.ends_with(b"\x1b[?2026l") {
                        break std::mem::take(held);
                    }
                }
            },
            Door::Web { page, .. } => page.frame().await,
        };
        self.bytes_received += bytes.len();
        (bytes, Instant::now())
    }

    /// Safe to cancel. Returns when the frame arrived.
    pub async fn frame(&mut self) -> Instant {
        let (bytes, arrived) = self.bytes().await;
        match &mut self.door {
            Door::Ssh { terminal, .. } => terminal.process(&bytes),
            Door::Web { grid, .. } => grid.apply(&bytes),
        }
        arrived
    }

    pub async fn round_trip(&mut self, keys: &str) -> Duration {
        let pressed = Instant::now();
        self.press(keys).await;
        self.frame().await - pressed
    }

    /// In line mode, how long it takes until a line's answer holds `sign` and is whole.
    pub async fn answer(&mut self, line: &str, sign: &str) -> Duration {
        let pressed = Instant::now();
        self.press(&format!("{line}\n")).await;
        self.until_it_prints(sign).await;
        pressed.elapsed()
    }

    pub async fn until_it_prints(&mut self, sign: &str) {
        let mut answer = String::new();
        while !(answer.contains(sign) && answer.ends_with('\n')) {
            answer += &String::from_utf8_lossy(&self.bytes().await.0);
            assert!(!answer.contains("\"error\""), "{answer}");
        }
    }

    /// Returns when the frame that brought it about arrived.
    pub async fn until(&mut self, holds: impl Fn(&Self) -> bool) -> Instant {
        let mut arrived = Instant::now();
        while !holds(self) {
            arrived = self.frame().await;
        }
        arrived
    }

    /// Takes frames as they come, as a terminal does while its player thinks.
    pub async fn rest_until(&mut self, end: Instant) {
        while tokio::time::timeout_at(end.into(), self.frame()).await.is_ok() {}
    }

    pub async fn rest(&mut self, span: Duration) {
        self.rest_until(Instant::now() + span).await;
    }

    pub fn row(&self, row: u16) -> &str {
        match &self.door {
            Door::Ssh { terminal, .. } => terminal.row(row),
            Door::Web { grid, .. } => grid.row(row.into()),
        }
    }

    /// Whether the line of keys says so.
    pub fn shows(&self, hint: &str) -> bool {
        self.row(self.window.1 - 1).contains(hint)
    }

    /// Like `shows`, on a page that may stand in the middle of a large window.
    fn says(&self, hint: &str) -> bool {
        (USUAL.1 - 1..self.window.1).any(|row| self.row(row).contains(hint))
    }

    /// In line mode with `--json`, makes arbitrary moves to the end, and returns the match's id.
    /// In the Dungeon it resigns, and leaves the match to its bot.
    pub async fn play_out(mut self) -> String {
        let mut unread = Vec::new();
        loop {
            unread.extend(self.bytes().await.0);
            let whole = unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            let lines: Vec<_> = unread.drain(..whole).collect();
            for event in serde_json::Deserializer::from_slice(&lines).into_iter::<Value>().flatten() {
                let moves = event["moves"].as_array().map_or(&[][..], Vec::as_slice);
                let is_a_race = event["view"]["runs"].is_array();
                if event["event"] == "end" {
                    return event["match"].as_str().unwrap().into();
                } else if is_a_race && event["seq"] == 0 {
                    self.press("resign\n").await;
                } else if !is_a_race && !moves.is_empty() {
                    self.press(&format!("{}\n", moves[rand::random_range(..moves.len())].as_str().unwrap())).await;
                }
            }
        }
    }

    /// Everything that a command prints.
    pub async fn output(self) -> String {
        let Door::Ssh { _connection, mut channel, .. } = self.door else { unreachable!("commands go by SSH") };
        let mut output = Vec::new();
        while let Some(message) = channel.wait().await {
            if let ChannelMsg::Data { data } = message {
                output.extend(&data[..]);
            }
        }
        String::from_utf8(output).unwrap()
    }
}

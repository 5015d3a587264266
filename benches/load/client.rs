//! A player with a key and an 80x24 terminal. The floor and the arcade get the very same one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::client::{self, Handle, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, Error};
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWrite};

use crate::process::Server;

struct Trusting;

impl client::Handler for Trusting {
    type Error = Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Error> {
        Ok(true)
    }
}

pub struct Client {
    _connection: Handle<Trusting>,
    channel: Channel<Msg>,
    terminal: vt100::Parser,
    pub bytes_received: usize,
}

impl Client {
    /// Player number `id`. An empty command asks for a shell.
    pub async fn connect(server: &Server, id: usize, has_pty: bool, command: &str) -> Self {
        let stream = tokio::net::TcpStream::connect(server.address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        Self::over(stream, id, has_pty, command).await
    }

    pub async fn over<Link>(stream: Link, id: usize, has_pty: bool, command: &str) -> Self
    where
        Link: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        let mut connection = client::connect_stream(Arc::default(), stream, Trusting).await.unwrap();
        let mut seed = [0; 32];
        seed[..8].copy_from_slice(&(id as u64).to_le_bytes());
        let key = PrivateKeyWithHashAlg::new(Arc::new(Ed25519Keypair::from_seed(&seed).into()), None);
        assert!(connection.authenticate_publickey(format!("p{id}"), key).await.unwrap().success());
        let channel = connection.channel_open_session().await.unwrap();
        if has_pty {
            channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await.unwrap();
        }
        if command.is_empty() { channel.request_shell(false).await } else { channel.exec(false, command).await }
            .unwrap();
        let terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self { _connection: connection, channel, terminal, bytes_received: 0 }
    }

    /// In the lobby, having given a name if it was asked for one.
    pub async fn in_lobby(server: &Server, id: usize) -> Self {
        let mut client = Self::connect(server, id, true, "").await;
        client.until(|client| client.shows("quit")).await;
        if client.shows("take this name") {
            client.press("\r").await;
            client.until(|client| client.shows("q quit")).await;
        }
        client
    }

    /// At the floor, having had one key echoed.
    pub async fn echoed(server: &Server, id: usize) -> Self {
        let mut client = Self::connect(server, id, true, "").await;
        client.round_trip("x").await;
        client
    }

    pub async fn press(&self, keys: &str) {
        self.channel.data_bytes(keys.as_bytes().to_vec()).await.unwrap();
    }

    /// Safe to cancel. Also gives the time of arrival.
    pub async fn bytes(&mut self) -> (Vec<u8>, Instant) {
        loop {
            if let ChannelMsg::Data { data } = self.channel.wait().await.expect("nobody is dropped") {
                self.bytes_received += data.len();
                return (data.into(), Instant::now());
            }
        }
    }

    /// Safe to cancel. Returns when the frame arrived.
    pub async fn frame(&mut self) -> Instant {
        let (bytes, arrived) = self.bytes().await;
        self.terminal.process(&bytes);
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
        let mut answer = String::new();
        while !(answer.contains(sign) && answer.ends_with('\n')) {
            answer += &String::from_utf8_lossy(&self.bytes().await.0);
            assert!(!answer.contains("\"error\""), "{line}: {answer}");
        }
        pressed.elapsed()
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

    pub fn row(&self, row: u16) -> String {
        let cells = (0..80).filter_map(|column| self.terminal.screen().cell(row, column));
        cells.map(|cell| cell.contents().chars().next().unwrap_or(' ')).collect()
    }

    /// Whether the line of keys says so.
    pub fn shows(&self, hint: &str) -> bool {
        self.row(23).contains(hint)
    }

    /// Both boats' turns, as the race's screen has them.
    fn turns(&self) -> u32 {
        [19, 20]
            .into_iter()
            .filter_map(|row| self.row(row).split(" turn").next()?.rsplit(' ').next()?.parse::<u32>().ok())
            .sum()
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
                if event["event"] == "end" {
                    return event["match"].as_str().unwrap().into();
                } else if event["game"] == "dungeon" && event["seq"] == 0 {
                    self.press("resign\n").await;
                } else if event["game"] != "dungeon" && !moves.is_empty() {
                    self.press(&format!("{}\n", moves[rand::random_range(..moves.len())].as_str().unwrap())).await;
                }
            }
        }
    }

    /// Everything that a command prints.
    pub async fn output(mut self) -> String {
        let mut output = Vec::new();
        while let Some(message) = self.channel.wait().await {
            if let ChannelMsg::Data { data } = message {
                output.extend(&data[..]);
            }
        }
        String::from_utf8(output).unwrap()
    }
}

/// Two players in a Boat Race.
pub struct Race(pub [Client; 2]);

impl Race {
    /// From the lobby, by quick match. Nobody else may be looking for one meanwhile.
    pub async fn begin(mut pair: [Client; 2]) -> Self {
        for client in &pair {
            client.press("m\r").await;
        }
        for client in &mut pair {
            client.until(|client| client.shows("esc menu")).await;
        }
        Self(pair)
    }

    /// Rolls, and returns the time until the opponent's screen has it, and whether it ended the race.
    pub async fn roll(&mut self) -> (Duration, bool) {
        if !self.0[0].shows("space roll") {
            self.0.reverse();
        }
        let [mover, opponent] = &mut self.0;
        let before = opponent.turns();
        let pressed = Instant::now();
        mover.press(" ").await;
        let has_landed = |client: &Client| client.turns() == before + 1 || client.shows("rematch");
        let seen = opponent.until(has_landed).await;
        mover.until(has_landed).await;
        (seen - pressed, mover.shows("rematch"))
    }

    pub async fn rematch(&mut self) {
        for client in &self.0 {
            client.press("r").await;
        }
        for client in &mut self.0 {
            client.until(|client| client.shows("esc menu")).await;
        }
    }

    /// Like `roll`, going on to a rematch after the last.
    pub async fn play(&mut self) -> Duration {
        let (latency, ended) = self.roll().await;
        if ended {
            self.rematch().await;
        }
        latency
    }

    pub async fn rest_until(&mut self, end: Instant) {
        let [first, second] = &mut self.0;
        tokio::join!(first.rest_until(end), second.rest_until(end));
    }
}

//! An SSH client. A user's key is made from their name, and the user `guest` has none.
//!
//! What most tests call returns a boxed future. An `async fn` is compiled again in every file that awaits it.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use russh::client::{self, Handle, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{ChannelMsg, Error, SshId};
use sha2::{Digest, Sha256};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;

use super::{Arcade, PATIENCE, Ran};

pub struct Trusting;

impl client::Handler for Trusting {
    type Error = Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Error> {
        Ok(true)
    }
}

pub fn key_of(user: &str) -> PrivateKey {
    Ed25519Keypair::from_seed(&Sha256::digest(user).into()).into()
}

#[derive(Clone)]
pub struct Connection(pub Arc<Handle<Trusting>>);

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for T {}

/// Up to the login. The server is as patient with a client as suits the software that it says it is.
pub async fn handshake(stream: impl Stream, software: &str) -> Result<Handle<Trusting>, Error> {
    let client_id = SshId::Standard(format!("SSH-2.0-{software}").into());
    client::connect_stream(Arc::new(client::Config { client_id, ..Default::default() }), stream, Trusting).await
}

impl Connection {
    pub async fn over(stream: impl Stream, user: &str) -> Result<Self, Error> {
        Self::log_in(handshake(stream, "OpenSSH_stand_in").await?, user).await
    }

    /// It gives the server no room to send anything on its channels.
    pub async fn never_reading(stream: impl Stream) -> Self {
        let config = Arc::new(client::Config { window_size: 0, ..Default::default() });
        Self::log_in(client::connect_stream(config, stream, Trusting).await.unwrap(), "guest").await.unwrap()
    }

    pub async fn log_in(mut handle: Handle<Trusting>, user: &str) -> Result<Self, Error> {
        let verdict = match user {
            "guest" => handle.authenticate_none(user).await?,
            _ => handle.authenticate_publickey(user, PrivateKeyWithHashAlg::new(Arc::new(key_of(user)), None)).await?,
        };
        if verdict.success() { Ok(Self(Arc::new(handle))) } else { Err(Error::NotAuthenticated) }
    }

    /// A channel on which nothing has been asked for yet.
    pub async fn reserve(&self) -> Channel {
        Channel {
            inner: self.0.channel_open_session().await.unwrap(),
            _connection: self.clone(),
            held: Vec::new(),
            errors: Vec::new(),
            status: None,
        }
    }

    pub fn open<'a>(&'a self, pty: Option<(&'a str, u32, u32)>, command: &'a str) -> BoxFuture<'a, Channel> {
        Box::pin(async move { self.reserve().await.start(pty, command).await })
    }
}

/// Dropping the last one of a connection drops the link.
pub struct Channel {
    pub inner: russh::Channel<Msg>,
    _connection: Connection,
    held: Vec<u8>,
    errors: Vec<u8>,
    pub status: Option<u32>,
}

impl Channel {
    /// With `pty`, a terminal's name, columns and rows.
    pub async fn start(self, pty: Option<(&str, u32, u32)>, command: &str) -> Self {
        if let Some((term, columns, rows)) = pty {
            self.inner.request_pty(false, term, columns, rows, 0, 0, &[]).await.unwrap();
        }
        if command.is_empty() { self.inner.request_shell(false).await } else { self.inner.exec(false, command).await }
            .unwrap();
        self
    }

    /// A send to a session that has just ended is not an error: what is read next tells.
    pub fn send(&self, bytes: impl Into<Vec<u8>>) -> BoxFuture<'_, ()> {
        self.send_bytes(bytes.into())
    }

    fn send_bytes(&self, bytes: Vec<u8>) -> BoxFuture<'_, ()> {
        Box::pin(self.inner.data_bytes(bytes).map(drop))
    }

    pub async fn resize(&self, columns: u16, rows: u16) {
        drop(self.inner.window_change(columns.into(), rows.into(), 0, 0).await);
    }

    /// The next output, or None once the channel has closed. As in a terminal, a frame in pieces is held until whole.
    pub async fn read(&mut self) -> Option<Vec<u8>> {
        loop {
            match self.inner.wait().await? {
                ChannelMsg::Data { data } => {
                    self.held.extend(&data[..]);
                    if !self.held.starts_with(b"\x1b[?2026h") || self.held.ends_with(b"\x1b[?2026l") {
                        return Some(std::mem::take(&mut self.held));
                    }
                }
                ChannelMsg::ExtendedData { data, .. } => self.errors.extend(&data[..]),
                ChannelMsg::ExitStatus { exit_status } => self.status = Some(exit_status),
                _ => {}
            }
        }
    }

    /// A session that ends without a status has 255, as with OpenSSH.
    pub async fn rest(mut self) -> Ran {
        let mut out = Vec::new();
        while let Some(bytes) = tokio::time::timeout(PATIENCE, self.read()).await.expect("the session ends") {
            out.extend(bytes);
        }
        let [out, err] = [out, self.errors].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: self.status.unwrap_or(255), out, err }
    }
}

impl Arcade {
    pub async fn socket(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    pub fn try_connect<'a>(&'a self, user: &'a str) -> BoxFuture<'a, Result<Connection, Error>> {
        Box::pin(async { Connection::over(self.socket().await, user).await })
    }

    pub async fn connect(&self, user: &str) -> Connection {
        self.try_connect(user).await.unwrap()
    }

    /// As `ssh HOST COMMAND < /dev/null`.
    pub async fn ssh(&self, user: &str, command: &str) -> Ran {
        self.ssh_with_input(user, command, "").await
    }

    pub fn ssh_with_input<'a>(&'a self, user: &'a str, command: &'a str, input: &'a str) -> BoxFuture<'a, Ran> {
        Box::pin(async move {
            let channel = self.connect(user).await.open(None, command).await;
            channel.send(input).await;
            drop(channel.inner.eof().await);
            channel.rest().await
        })
    }
}

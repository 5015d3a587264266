//! The SSH server: the accept loop and its limits, authentication, and each channel's bytes.

mod allowlist;
mod channel;
mod connection;
mod gate;
mod handler;
mod host_key;
mod proxy;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

pub use allowlist::Allowlist;
use anyhow::Context;
pub use host_key::{HOST_KEY_FILE, HostKey};
use russh::{MethodKind, SshId};
use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

use crate::session::Arcade;

const BACKLOG: i32 = 4096;
/// Enough for an agent that holds many keys.
const MAX_AUTH_ATTEMPTS: usize = 32;

pub struct Server {
    arcade: Arc<Arcade>,
    protocol: Arc<russh::server::Config>,
    gate: Arc<gate::Gate>,
    allowlist: Option<Arc<Allowlist>>,
}

/// `among` are all the addresses to be bound. An IPv6 one takes IPv4 too, unless another has that port.
pub fn bind(address: SocketAddr, among: &[SocketAddr]) -> anyhow::Result<std::net::TcpListener> {
    let bound = || {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(among.iter().any(|other| other.is_ipv4() && other.port() == address.port()))?;
        }
        socket.set_reuse_address(true)?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG).map(|()| socket.into())
    };
    bound().with_context(|| format!("cannot listen on {address}"))
}

impl Server {
    pub fn new(arcade: Arc<Arcade>, host_key: HostKey, allowlist: Option<Arc<Allowlist>>) -> Arc<Self> {
        let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive];
        let protocol = russh::server::Config {
            server_id: SshId::Standard(connection::IDENTIFICATION.into()),
            methods: methods[..if allowlist.is_some() { 1 } else { 2 }].into(),
            // There is no secret to guess, so there is nothing to slow down.
            auth_rejection_time: Duration::ZERO,
            auth_rejection_time_initial: Some(Duration::ZERO),
            max_auth_attempts: MAX_AUTH_ATTEMPTS,
            // russh would cut the client off without restoring its terminal.
            inactivity_timeout: None,
            window_size: 64 << 10,
            event_buffer_size: 4,
            keys: vec![host_key.0],
            ..Default::default()
        };
        Arc::new(Self {
            gate: Arc::new(gate::Gate::new(&arcade.config)),
            protocol: Arc::new(protocol),
            arcade,
            allowlist,
        })
    }

    pub async fn accept(self: Arc<Self>, listener: TcpListener) {
        loop {
            let (stream, peer) = crate::accept::patiently(|| listener.accept()).await;
            connection::spawn(&self, stream, peer.ip().to_canonical());
        }
    }

    pub async fn sessions_ended(&self) {
        self.gate.sessions.closed().await;
    }

    pub async fn connections_ended(&self) {
        self.gate.connections.closed().await;
    }
}

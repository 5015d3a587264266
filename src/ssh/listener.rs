//! Listening sockets, and their accept loop.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Context;
use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

use super::connection;
use super::server::Server;
use crate::base::accept::patiently;

const BACKLOG: i32 = 4096;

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

pub async fn accept(server: Arc<Server>, listener: TcpListener) {
    loop {
        let (stream, peer) = patiently(|| listener.accept()).await;
        connection::spawn(&server, stream, peer.ip().to_canonical());
    }
}

//! Listening sockets, and their accept loop.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use anyhow::Context;
use nix::libc::{EADDRNOTAVAIL, EAFNOSUPPORT};
use socket2::{Domain, SockRef, Socket, Type};
use tokio::net::{TcpListener, TcpStream};

use super::accept::patiently;

const BACKLOG: i32 = 4096;
/// Outside a match, a dead link is left to the kernel, which finds it by the pings that it cannot deliver.
const DEAD_LINK: Duration = Duration::from_secs(240);

pub fn bind_all(addresses: &[SocketAddr]) -> anyhow::Result<Vec<TcpListener>> {
    bind_with(addresses, |address, only_v6| TcpListener::from_std(bind(address, only_v6)?))
}

/// `[::]` takes IPv4 too, unless another address has that port. On a host without IPv6 it takes only that.
fn bind_with<T>(addresses: &[SocketAddr], bind: impl Fn(SocketAddr, bool) -> io::Result<T>) -> anyhow::Result<Vec<T>> {
    let mut listeners = Vec::new();
    for &address in addresses {
        let has_ipv4 = addresses.iter().any(|other| other.is_ipv4() && other.port() == address.port());
        let mut bound = bind(address, has_ipv4);
        if address.ip() == Ipv6Addr::UNSPECIFIED && bound.as_ref().is_err_and(means_no_ipv6) {
            tracing::warn!(%address, "this host has no IPv6, so only IPv4 is listened on");
            if has_ipv4 {
                continue;
            }
            bound = bind((Ipv4Addr::UNSPECIFIED, address.port()).into(), false);
        }
        listeners.push(bound.with_context(|| format!("cannot listen on {address}"))?);
    }
    Ok(listeners)
}

fn means_no_ipv6(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(EAFNOSUPPORT | EADDRNOTAVAIL))
}

fn bind(address: SocketAddr, only_v6: bool) -> io::Result<std::net::TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(only_v6)?;
    }
    socket.set_reuse_address(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

pub async fn accept(listener: TcpListener, serve: impl Fn(TcpStream, IpAddr)) {
    loop {
        let (stream, peer) = patiently(|| listener.accept()).await;
        // A socket that takes neither option still works.
        let _ = (stream.set_nodelay(true), SockRef::from(&stream).set_tcp_user_timeout(Some(DEAD_LINK)));
        serve(stream, peer.ip().to_canonical());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_without_ipv6_listens_on_ipv4_unless_an_ipv6_address_was_named() {
        let bind = |address: SocketAddr, _| match address {
            SocketAddr::V4(_) => Ok(address.to_string()),
            SocketAddr::V6(_) => Err(io::Error::from_raw_os_error(EAFNOSUPPORT)),
        };
        let bound = |text: &str| bind_with(&text.split(' ').map(|one| one.parse().unwrap()).collect::<Vec<_>>(), bind);
        assert_eq!(bound("0.0.0.0:22 [::]:22").unwrap(), ["0.0.0.0:22"]);
        assert_eq!(bound("[::]:22").unwrap(), ["0.0.0.0:22"]);
        assert!(bound("0.0.0.0:22 [2001:db8::1]:22").is_err());
    }
}

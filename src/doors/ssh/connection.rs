//! One connection, from accept to close.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};
use tracing::Instrument;

use super::handler::Handler;
use super::proxy;
use super::server::{IDENTIFICATION, Server};
use crate::base::cores::meter;
use crate::base::rate::origin;
use crate::base::refusal::{Code, Refusal};
use crate::base::sync::lock;
use crate::doors::shared::{Door, Pass};

pub fn spawn(server: &Arc<Server>, stream: TcpStream, peer: IpAddr) {
    match server.doors.gate.enter(&server.doors.arcade.config()) {
        Ok(pass) => {
            let span = tracing::info_span!("connection", id = pass.serial, address = tracing::field::Empty);
            server.doors.connections.spawn(serve(server.clone(), stream, peer, pass).instrument(span));
        }
        Err(refusal) => turn_away(server, stream, peer, &refusal),
    }
}

async fn serve(server: Arc<Server>, mut stream: TcpStream, peer: IpAddr, mut pass: Pass) {
    let config = server.doors.arcade.config();
    let patience = config.time_to_log_in();
    let deadline = Instant::now() + patience;
    let mut address = peer;
    if config.trusted_proxies.iter().any(|network| network.contains(&peer)) {
        match timeout_at(deadline, Box::pin(proxy::read_source(&mut stream))).await {
            Ok(Ok(source)) => address = source.unwrap_or(peer),
            Ok(Err(error)) if !error.is::<std::io::Error>() => {
                let refusal =
                    Refusal::new(Code::ProxyHeader, format!("A trusted proxy must send a PROXY header, and {error}."));
                return turn_away(&server, stream, peer, &refusal);
            }
            _ => return,
        }
    }
    tracing::Span::current().record("address", tracing::field::display(address));
    let checked = server.doors.check_ban(address).and_then(|()| pass.arrive(address, &config));
    if let Err(refusal) = checked.and_then(|()| pass.claim(address, &config)) {
        return turn_away(&server, stream, address, &refusal);
    }
    pass.await_login(Door::Ssh, &config);
    let hang_up = pass.hang_up.clone();
    let (running, sessions) = watch::channel(0);
    let protocol = server.protocol.clone();
    let handler = Handler::new(server.clone(), pass, address, running);
    let user_trying = handler.user_trying.clone();
    // The future is ours, not a task of russh's, so that dropping it closes the connection.
    let ssh = pin!(async {
        let start = Box::pin(async {
            russh::server::start_stream(protocol, stream, handler).await.map(|(_, session)| Box::pin(session))
        });
        start.await?.await
    });
    tokio::select! {
        biased;
        ended = meter::connection(origin(address), ssh) => {
            if let (Err(error), Some(user)) = (&ended, lock(&user_trying).take()) {
                server.unreadable_keys.note(error, address, user);
            }
            tracing::debug!(error = ended.err().map(|error| error.to_string()), "connection ended");
        }
        () = hang_up.notified() => tracing::debug!("hung up"),
        () = unused(sessions, deadline, patience) => tracing::debug!("no session was opened in time"),
    }
}

/// Finishes when the connection has gone too long without a session, before its first or after its last.
async fn unused(mut sessions: watch::Receiver<usize>, mut deadline: Instant, patience: Duration) {
    while let Ok(Ok(())) = timeout_at(deadline, sessions.changed()).await {
        drop(sessions.wait_for(|&running| running == 0).await);
        deadline = Instant::now() + patience;
    }
}

/// Says why in a plain SSH disconnect packet, which clients print, without spending a key exchange on it.
fn turn_away(server: &Server, stream: TcpStream, address: IpAddr, refusal: &Refusal) {
    const DISCONNECT: u8 = 1;
    const BY_APPLICATION: u32 = 11;
    let text = refusal.message.as_bytes();
    let payload =
        [&[DISCONNECT][..], &BY_APPLICATION.to_be_bytes(), &(text.len() as u32).to_be_bytes(), text, &[0; 4]].concat();
    // At least four bytes of padding bring the whole packet to a multiple of eight.
    let padding = 4 + (8 - (payload.len() + 9) % 8) % 8;
    let length = (1 + payload.len() + padding) as u32;
    let bytes =
        [IDENTIFICATION.as_bytes(), b"\r\n", &length.to_be_bytes(), &[padding as u8], &payload, &vec![0; padding]]
            .concat();
    server.doors.turn_away(stream, address, refusal, bytes);
}

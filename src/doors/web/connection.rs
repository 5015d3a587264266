//! One connection, from accept to close: its requests, and then perhaps its socket.

use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, Mutex};

use hyper::Request;
use hyper::body::Incoming;
use hyper::header::{CONTENT_SECURITY_POLICY, HeaderMap};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;

use super::asker::Asker;
use super::cookie::Secret;
use super::responses::{self, Response};
use super::routes::{self, Answer};
use super::server::Server;
use super::socket::Upgrade;
use crate::base::cores::meter;
use crate::base::metrics::METRICS;
use crate::base::rate::origin;
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::base::sync::lock;
use crate::config::Config;
use crate::doors::shared::{Door, Pass};

/// A request's line and headers. Other sites of the same domain may add their cookies.
const MAX_HEAD_BYTES: usize = 16 << 10;

/// What a connection's requests share.
struct State {
    pass: Pass,
    /// The connection has until then to take its response, and to bring the whole head of its next request.
    deadline: Instant,
    upgrade: Option<Upgrade>,
}

fn is_proxy(peer: IpAddr, config: &Config) -> bool {
    config.web_proxies.iter().any(|network| network.contains(&peer))
}

fn deadline(config: &Config) -> Instant {
    Instant::now() + config.time_to_log_in()
}

pub fn spawn(server: &Arc<Server>, stream: TcpStream, peer: IpAddr) {
    let doors = &server.doors;
    let config = doors.arcade.config();
    let enter = || {
        let mut pass = doors.gate.enter(&config)?;
        // A proxy says with each request whose it is.
        if !is_proxy(peer, &config) {
            doors.check_ban(peer)?;
            pass.claim(peer, &config)?;
        }
        pass.await_login(Door::Web, &config);
        Ok(pass)
    };
    match enter() {
        Ok(pass) => {
            let span = tracing::info_span!("connection", id = pass.serial, address = tracing::field::Empty);
            doors.connections.spawn(serve(server.clone(), stream, peer, pass).instrument(span));
        }
        Err(refusal) => doors.turn_away(stream, peer, &refusal, responses::last_words(&refusal)),
    }
}

async fn serve(server: Arc<Server>, stream: TcpStream, peer: IpAddr, pass: Pass) {
    let state = Mutex::new(State { pass, deadline: deadline(&server.doors.arcade.config()), upgrade: None });
    // Both are boxed, so that a session does not keep the room that its request needed.
    Box::pin(serve_requests(&server, stream, peer, &state)).await;
    let upgrade = lock(&state).upgrade.take();
    if let Some(upgrade) = upgrade {
        Box::pin(upgrade.serve(&server)).await;
    }
}

async fn serve_requests(server: &Arc<Server>, stream: TcpStream, peer: IpAddr, state: &Mutex<State>) {
    let hang_up = lock(state).pass.hang_up.clone();
    let service = service_fn(|request| async move {
        let mut response = answer(server, peer, state, request).await.unwrap_or_else(|refusal| {
            METRICS.count_refusal(refusal.code);
            responses::refused(&refusal)
        });
        response.headers_mut().insert(CONTENT_SECURITY_POLICY, server.security_policy.clone());
        Ok::<_, Infallible>(response)
    });
    let mut http = http1::Builder::new();
    http.max_buf_size(MAX_HEAD_BYTES);
    let requests = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    tokio::select! {
        biased;
        ended = meter::connection(origin(peer), requests) => {
            tracing::debug!(error = ended.err().map(|error| error.to_string()), "no more requests");
        }
        () = hang_up.notified() => tracing::debug!("hung up"),
        () = overdue(state) => tracing::debug!("no request came in time"),
    }
}

async fn overdue(state: &Mutex<State>) {
    loop {
        let deadline = lock(state).deadline;
        if deadline <= Instant::now() {
            return;
        }
        tokio::time::sleep_until(deadline).await;
    }
}

async fn answer(
    server: &Arc<Server>,
    peer: IpAddr,
    state: &Mutex<State>,
    request: Request<Incoming>,
) -> Result<Response> {
    let config = server.doors.arcade.config();
    let asker = admit(server, peer, &mut lock(state), request.headers(), &config)?;
    // In a task of its own, as it reads the store, and is charged to its address however many connections that has.
    let meters = if routes::is_picture(request.uri().path()) { &server.picture_meters } else { &server.meters };
    let answering = meters.charged(origin(asker.address), routes::answer(server.clone(), asker, request));
    let answered = AbortOnDropHandle::new(tokio::spawn(answering.in_current_span())).await;
    match answered.unwrap_or_else(|_| refuse(Code::InternalError, "Something went wrong in this request."))? {
        Answer::Whole(response) => Ok(response),
        Answer::Socket(response, upgrade) => {
            let mut state = lock(state);
            // A browser makes several connections for a page, so only its socket counts towards the rate.
            state.pass.arrive(asker.address, &config)?;
            state.upgrade = Some(*upgrade);
            Ok(response)
        }
    }
}

fn admit(server: &Server, peer: IpAddr, state: &mut State, headers: &HeaderMap, config: &Config) -> Result<Asker> {
    let address = if is_proxy(peer, config) { forwarded_for(headers)?.unwrap_or(peer) } else { peer };
    server.doors.check_ban(address)?;
    state.pass.claim(address, config)?;
    state.pass.logged_in();
    state.deadline = deadline(config);
    Ok(Asker {
        address,
        secret: Secret::sent_in(headers, &server.address),
        number: state.pass.serial,
        over_capacity: state.pass.over_capacity,
    })
}

/// The last entry is the proxy's own. Any before it are whatever the client said.
fn forwarded_for(headers: &HeaderMap) -> Result<Option<IpAddr>> {
    let Some(entries) = headers.get_all("x-forwarded-for").iter().next_back() else { return Ok(None) };
    let last = String::from_utf8_lossy(entries.as_bytes()).rsplit(',').next().and_then(|last| last.trim().parse().ok());
    let unreadable = || Refusal::new(Code::ProxyHeader, "The proxy's X-Forwarded-For does not end in an address.");
    Ok(Some(IpAddr::to_canonical(&last.ok_or_else(unreadable)?)))
}

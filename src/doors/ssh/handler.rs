//! Answering a client's requests: who it is, and what it may open. There is no shell, SFTP or forwarding.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use russh::keys::{Certificate, HashAlg, PublicKey};
use russh::server::{Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, ChannelOpenFailure, Error, Pty};
use tokio::sync::watch;

use super::channel::{Link, SessionChannel, patience_with};
use super::server::{GUEST_METHODS, Server};
use super::unreadable_keys::{UNREADABLE, WEBAUTHN, signs_through_webauthn};
use crate::base::metrics::METRICS;
use crate::base::refusal::Code;
use crate::base::sync::lock;
use crate::doors::shared::Pass;
use crate::model::Connection;
use crate::term::Abilities;

const MAX_CHANNELS: usize = 4;
/// The most that is kept of a user name, a terminal's name or a variable.
const MAX_WORD_CHARS: usize = 64;
const GUEST_USER: &str = "guest";

pub struct Handler {
    server: Arc<Server>,
    pass: Pass,
    connection: Connection,
    /// The user name of a login that is under way.
    pub user_trying: Arc<Mutex<Option<String>>>,
    /// For someone who has a key, and is a guest all the same.
    why_guest: Option<&'static str>,
    channels: Vec<(ChannelId, SessionChannel)>,
    running: watch::Sender<usize>,
}

fn shortened(text: &str) -> String {
    text.chars().take(MAX_WORD_CHARS).collect()
}

fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

fn answer(granted: bool, id: ChannelId, session: &mut Session) -> Result<(), Error> {
    if granted { session.channel_success(id) } else { session.channel_failure(id) }
}

impl Handler {
    pub fn new(server: Arc<Server>, pass: Pass, address: IpAddr, running: watch::Sender<usize>) -> Self {
        let connection = Connection::new(pass.serial, address, pass.over_capacity);
        Self { server, pass, connection, user_trying: Arc::default(), why_guest: None, channels: Vec::new(), running }
    }

    fn admits(&self, key: Option<&String>) -> bool {
        let doors = &self.server.doors;
        key.map_or(doors.allowlist.is_none(), |key| doors.admits_key(key))
    }

    fn log_in(&mut self, user: &str, key: Option<String>) -> Auth {
        if !self.admits(key.as_ref()) {
            return Auth::reject();
        }
        *lock(&self.user_trying) = None;
        self.why_guest.take_if(|_| key.is_some() || user == GUEST_USER);
        self.connection.user = shortened(user);
        self.connection.key = key.filter(|_| user != GUEST_USER || self.server.doors.allowlist.is_some());
        Auth::Accept
    }

    fn channel(&mut self, id: ChannelId) -> Option<&mut SessionChannel> {
        self.channels.iter_mut().find(|(open, _)| *open == id).map(|(_, channel)| channel)
    }

    fn start(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> Result<(), Error> {
        // A connection outlives edits to the keys file, so each of its sessions is checked anew.
        let admitted = self.admits(self.connection.key.as_ref());
        let channel = self.channels.iter_mut().find(|(open, _)| *open == id && admitted).map(|(_, channel)| channel);
        let link = Link {
            connection: session.handle(),
            patience: patience_with(session.remote_sshid()),
            hang_up: self.pass.hang_up.clone(),
            running: self.running.clone(),
        };
        let started =
            channel.is_some_and(|channel| channel.start(command, &self.server.doors, self.connection.clone(), link));
        if started {
            self.pass.logged_in();
        }
        answer(started, id, session)
    }
}

impl russh::server::Handler for Handler {
    type Error = Error;

    /// Accepting this from everyone would make guests of those who have keys.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        if user == GUEST_USER {
            return Ok(self.log_in(user, None));
        }
        *lock(&self.user_trying) = Some(shortened(user));
        if self.admits(None) && self.server.unreadable_keys.is_second_try(self.connection.address, shortened(user)) {
            self.why_guest = Some(UNREADABLE);
            return Ok(Auth::Reject { proceed_with_methods: Some(GUEST_METHODS.into()), partial_success: false });
        }
        Ok(Auth::reject())
    }

    /// An offered key proves nothing yet, so it is not remembered.
    async fn auth_publickey_offered(&mut self, _user: &str, offer: PublicKeyOffer<'_>) -> Result<Auth, Error> {
        if signs_through_webauthn(offer.public_key) {
            self.why_guest = Some(WEBAUTHN);
            return Ok(Auth::reject());
        }
        let key = fingerprint(offer.public_key);
        if self.admits(Some(&key)) {
            return Ok(Auth::Accept);
        }
        if self.server.doors.gate.may_log_key() {
            tracing::warn!(fingerprint = key, "refused a key that is not in authorized_keys");
        }
        Ok(Auth::reject())
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        Ok(self.log_in(user, Some(fingerprint(key.public_key))))
    }

    /// Who signed it means nothing here. It proves its key, as the key alone would.
    async fn auth_openssh_certificate(&mut self, user: &str, certificate: &Certificate) -> Result<Auth, Error> {
        Ok(self.log_in(user, Some(certificate.public_key().fingerprint(HashAlg::Sha256).to_string())))
    }

    /// For clients that know no other way. What they typed is not looked at, and may be a real password.
    async fn auth_password(&mut self, user: &str, _: &str) -> Result<Auth, Error> {
        Ok(self.log_in(user, None))
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(self.log_in(user, None))
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.channels.retain(|(_, channel)| !channel.is_finished());
        let closing = self.channels.iter().filter(|(_, channel)| channel.is_closing()).count();
        // A client that takes nothing keeps channels closing, so only so many are left out of the count.
        if self.channels.len() - closing.min(MAX_CHANNELS) < MAX_CHANNELS {
            self.channels.reserve_exact(1);
            self.channels.push((channel.id(), SessionChannel::new(channel, self.why_guest)));
            reply.accept().await;
        } else {
            METRICS.count_refusal(Code::TooManyChannels);
            reply.reject(ChannelOpenFailure::ResourceShortage).await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        let granted = self.channel(id).and_then(|channel| {
            let opening = channel.opening()?;
            opening.term = Some(shortened(term));
            opening.is_echo_off = modes.contains(&(Pty::ECHO, 0));
            channel.inbox.resize(columns, rows);
            Some(())
        });
        answer(granted.is_some(), id, session)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        let opening =
            self.channel(id).and_then(SessionChannel::opening).filter(|_| Abilities::VARIABLES.contains(&name));
        let kept = opening.map(|opening| {
            opening.environment.retain(|(known, _)| known != name);
            opening.environment.push((name.into(), shortened(value)));
        });
        answer(kept.is_some(), id, session)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.start(id, b"", session)
    }

    async fn exec_request(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> Result<(), Error> {
        self.start(id, command, session)
    }

    async fn subsystem_request(&mut self, id: ChannelId, _name: &str, session: &mut Session) -> Result<(), Error> {
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(id)
    }

    async fn window_change_request(
        &mut self,
        id: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        let resized = self.channel(id).map(|channel| channel.inbox.resize(columns, rows));
        answer(resized.is_some(), id, session)
    }

    async fn data(&mut self, id: ChannelId, data: &[u8], _: &mut Session) -> Result<(), Error> {
        if let Some(channel) = self.channel(id).filter(|channel| !channel.is_finished()) {
            channel.inbox.deliver(data).await;
        }
        Ok(())
    }

    async fn channel_eof(&mut self, id: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.channel(id).inspect(|channel| channel.inbox.end());
        Ok(())
    }

    async fn channel_close(&mut self, id: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.channels.retain(|(open, _)| *open != id);
        Ok(())
    }
}

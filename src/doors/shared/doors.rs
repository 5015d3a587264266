//! What every connection is checked against, and how one is served or turned away.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio_util::task::TaskTracker;

use super::backlog::Backlog;
use super::gate::Gate;
use crate::base::cores::meter;
use crate::base::metrics::METRICS;
use crate::base::refusal::{Refusal, Result};
use crate::config::KeyList;
use crate::fronts::shared::{Gone, Inbox, Outlet, Wire};
use crate::fronts::{self, Fronts, Opening};
use crate::model::{Connection, Penalty};
use crate::session::Arcade;

/// Closing a socket with unread bytes resets it, and the client might then never read why it was refused.
const REFUSAL_LINGER: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Doors {
    pub arcade: Arc<Arcade>,
    pub fronts: &'static Fronts,
    pub gate: Arc<Gate>,
    pub backlog: Arc<Backlog>,
    /// The keys of a private arcade.
    pub allowlist: Option<Arc<KeyList>>,
    pub connections: TaskTracker,
}

impl Doors {
    pub fn new(arcade: Arc<Arcade>, fronts: &'static Fronts) -> Self {
        Self {
            gate: Arc::new(Gate::new(arcade.clock.clone())),
            backlog: Arc::default(),
            allowlist: arcade.config().authorized_keys.clone().map(|file| Arc::new(KeyList::new(file))),
            connections: TaskTracker::new(),
            arcade,
            fronts,
        }
    }

    /// A session from its start to its exit status, whichever door it has come in by.
    pub fn serve(
        &self,
        connection: Connection,
        opening: Opening,
        inbox: Arc<Inbox>,
        outlet: Arc<dyn Outlet>,
    ) -> impl Future<Output = Result<u32, Gone>> + use<> {
        let arcade = self.arcade.clone();
        let wire = Wire::new(inbox, outlet, arcade.config().idle_minutes.span(), arcade.clock.clone());
        meter::charged(fronts::serve(self.fronts, arcade, connection, opening, wire))
    }

    pub fn admits_key(&self, key: &str) -> bool {
        self.allowlist.as_ref().is_none_or(|allowlist| allowlist.fingerprints().contains(key))
    }

    pub fn check_ban(&self, address: IpAddr) -> Result<()> {
        self.arcade.store.check_sanctions(Penalty::Ban, None, None, address)
    }

    pub fn note_refusal(&self, address: IpAddr, refusal: &Refusal) {
        METRICS.count_refusal(refusal.code);
        if self.gate.may_log() {
            tracing::warn!(%address, code = refusal.code.name(), "connection refused");
        }
    }

    /// `last_words` say why, in the door's own protocol.
    pub fn turn_away(&self, mut stream: TcpStream, address: IpAddr, refusal: &Refusal, last_words: Vec<u8>) {
        self.note_refusal(address, refusal);
        let Some(room) = self.gate.room_to_refuse() else { return };
        tokio::spawn(tokio::time::timeout(REFUSAL_LINGER, async move {
            let _room = room;
            stream.write_all(&last_words).await?;
            stream.shutdown().await?;
            tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
        }));
    }
}

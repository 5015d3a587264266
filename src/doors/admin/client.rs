//! The command line's end: reach the server, or stand in for it.

use std::io::{IsTerminal, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::UnixStream;

use super::socket::{Envelope, RELEASE};
use crate::app::{EventsQuestion, Order, Request, carry_out, session_hooks, sql_hooks};
use crate::base::clock::Clock;
use crate::base::data_dir::DataDir;
use crate::base::zone::Zone;
use crate::config::key_in_file;
use crate::db::{DATABASE_FILE, Store};
use crate::fronts::host::{Answer, Backend, DRY_RUN, PlayerAct, Server};
use crate::rules::Catalog;

/// A server that is starting has the lock before it has its socket, and another command holds it only briefly.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);
const LOCK_RETRY: Duration = Duration::from_millis(25);
const FOLLOWING_PAUSE: Duration = Duration::from_millis(500);
const STATUS_PATIENCE: Duration = Duration::from_secs(5);

pub struct Client<'a> {
    pub directory: &'a DataDir,
    pub catalog: Catalog,
    pub offered: Catalog,
    pub zone: Zone,
}

impl Client<'_> {
    /// Returns what to print. What destroys something is described first, and asked about.
    pub async fn request(&self, mut request: Request) -> Result<String> {
        if let Request::Player(PlayerAct::AddKey { keyfile, fingerprint, .. }) = &mut request {
            *fingerprint = key_in_file(keyfile)?;
        }
        let consent = request.consent();
        match self.send(&request, false).await? {
            Answer::Warning(warning) if consent.is_some_and(|consent| consent.dry_run) => {
                Ok(format!("{warning}\n{DRY_RUN}"))
            }
            Answer::Warning(warning) => {
                confirm(&warning, consent.is_some_and(|consent| consent.yes))?;
                Ok(self.send(&request, true).await?.into_text()?)
            }
            answer => Ok(answer.into_text()?),
        }
    }

    /// Prints those that there are, and then each new one, until nobody reads them.
    pub async fn follow_events(&self, mut after: i64) -> Result<()> {
        let mut lines = self.request(Request::Events(EventsQuestion { follow: false, after })).await?;
        while std::io::stdout().write_all(lines.as_bytes()).is_ok() {
            if let Some(last) = lines.lines().last() {
                after = serde_json::from_str::<Value>(last)?["id"].as_i64().context("an event has no id")?;
            }
            tokio::time::sleep(FOLLOWING_PAUSE).await;
            lines = match self.send(&Request::Events(EventsQuestion { follow: true, after }), false).await {
                Ok(answer) => answer.into_text()?,
                // The server is away, and will keep them until it is asked.
                Err(_) => String::new(),
            };
        }
        Ok(())
    }

    /// As a settings file. None if no server answers.
    pub async fn settings_in_force(&self) -> Result<Option<String>> {
        let answer = self.send(&Request::Settings, false).await.ok();
        Ok(answer.map(Answer::into_text).transpose()?)
    }

    async fn send(&self, request: &Request, agreed: bool) -> Result<Answer> {
        let order = Order { request: request.clone(), agreed, operator: operator() };
        let _acting = self.directory.act_as_owner()?;
        let path = self.directory.path.display();
        let deadline = Instant::now() + LOCK_PATIENCE;
        loop {
            let error = match UnixStream::connect(self.directory.socket()).await {
                Ok(stream) if matches!(request, Request::Status(_) | Request::Settings) => {
                    return tokio::time::timeout(STATUS_PATIENCE, exchange(stream, &order))
                        .await
                        .context("the server does not answer")?;
                }
                Ok(stream) => return exchange(stream, &order).await,
                Err(error) => error,
            };
            // Leaving the lock alone keeps a health check from getting in the way of a server that is starting.
            if request.needs_server() {
                bail!("the server is not running on {path}");
            } else if !self.directory.path.join(DATABASE_FILE).exists() {
                bail!("the data directory {path} holds no database. Has the server ever run there?");
            } else if let Some(_lock) = self.directory.try_lock()? {
                return self.stand_in(order).await;
            } else if Instant::now() > deadline {
                bail!("another process is using {path}, and its admin socket does not answer: {error}");
            }
            tokio::time::sleep(LOCK_RETRY).await;
        }
    }

    /// The caller holds the directory's lock.
    async fn stand_in(&self, order: Order) -> Result<Answer> {
        let store = Arc::new(Store::open(&self.directory.path, self.catalog, Clock::default(), sql_hooks())?);
        let server = Server::Stopped { offered: self.offered, zone: self.zone.clone() };
        let backend = Backend { store, hooks: session_hooks(), server };
        let answer = carry_out(&backend, order).await;
        backend.store.close().await;
        Ok(answer)
    }
}

async fn exchange(mut stream: UnixStream, order: &Order) -> Result<Answer> {
    stream
        .write_all(format!("{}\n", serde_json::to_string(&Envelope { release: RELEASE.clone(), order })?).as_bytes())
        .await?;
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).await?;
    serde_json::from_slice(&answer).context("the server gave no answer")
}

fn operator() -> String {
    let uid = nix::unistd::getuid();
    let sudoer = std::env::var("SUDO_USER").ok().filter(|_| uid.is_root());
    sudoer.or_else(|| Some(nix::unistd::User::from_uid(uid).ok()??.name)).unwrap_or_else(|| uid.to_string())
}

pub fn confirm(warning: &str, already_agreed: bool) -> Result<()> {
    if already_agreed {
        return Ok(());
    } else if !std::io::stdin().is_terminal() {
        bail!("{warning}\nThere is no terminal to ask on, so nothing changed. Add --yes to go ahead.");
    }
    write!(std::io::stderr(), "{warning}\nGo ahead? [y/N] ")?;
    let mut reply = String::new();
    std::io::stdin().read_line(&mut reply)?;
    match reply.trim().to_lowercase().as_str() {
        "y" | "yes" => Ok(()),
        _ => bail!("nothing changed"),
    }
}

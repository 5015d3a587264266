//! The only wiring: open the store, recover, spawn, and shut down.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use futures_util::{FutureExt, future};
use nix::sys::resource::{Resource, getrlimit, rlim_t, setrlimit};
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tokio::task::JoinSet;

use crate::app::{fronts, reload_on_signal, session_hooks, sql_hooks};
use crate::base::clock::Clock;
use crate::base::data_dir::{DataDir, Lock};
use crate::base::refusal::{Code, Refusal};
use crate::base::stdout::print;
use crate::base::sync::outlive_panics;
use crate::base::text::listed;
use crate::config::{self, Config, Flags, KeyList, PublicAddress};
use crate::db::Store;
use crate::doors::admin::{self, monitor};
use crate::doors::shared::{Doors, accept, bind_all};
use crate::doors::ssh::{self, HOST_KEY_FILE, HostKey};
use crate::doors::web;
use crate::fronts::host::{Backend, Launch};
use crate::house::House;
use crate::rules::Catalog;
use crate::session::{self, Arcade};

/// An operator's command may hold the lock for a moment.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);
/// How long sessions get to say goodbye, and then their connections to send it.
const GOODBYE_PATIENCE: Duration = Duration::from_secs(3);
const SENDING_PATIENCE: Duration = Duration::from_millis(200);
const UPKEEP_EVERY: Duration = Duration::from_secs(10 * 60);
const KEYS_CHECKED_EVERY: Duration = Duration::from_secs(2);
/// For the database, the listeners and connections that are being refused.
const SPARE_DESCRIPTORS: rlim_t = 512;

pub async fn serve(house: House, flags: Flags, catalog: Catalog, clock: Clock) -> Result<()> {
    let config = house.config.clone();
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hang_up = signal(SignalKind::hangup())?;
    // Past a limit on file size a write should fail, as on a full disk, and not kill the process.
    let _file_size = signal(SignalKind::from_raw(nix::libc::SIGXFSZ))?;
    // Whatever can fail without changing anything comes first.
    let early_lock = if config.data_dir.exists() { Some(lock(&DataDir::open(&config.data_dir)?).await?) } else { None };
    let listeners = bind_all(&config.listen)?;
    let web_listeners = bind_all(&config.web_listen)?;
    let metrics = bind_all(config.metrics_listen.as_slice())?.pop();
    let directory = DataDir::create(&config.data_dir)?;
    let _lock = match early_lock {
        Some(lock) => lock,
        None => lock(&directory).await?,
    };
    raise_descriptor_limit(&config);
    let _acting = directory.act_as_owner()?;
    let key_file = directory.path.join(HOST_KEY_FILE);
    // A link to nothing is a key that is missing, not a reason to make another.
    let host_key = key_file.symlink_metadata().is_ok().then(|| HostKey::read(&key_file)).transpose()?;
    let store = Arc::new(Store::open(&directory.path, catalog, clock.clone(), sql_hooks())?);
    let host_key = host_key.map_or_else(|| HostKey::create(&directory.path), Ok)?;
    config::remember(&config);
    let bound = Bound {
        ssh: addresses_of(&listeners)?,
        web: addresses_of(&web_listeners)?,
        metrics: addresses_of(metrics.as_slice())?.pop(),
    };
    let mut public = config.public_address.clone().unwrap_or_else(|| bound.ssh[0].into());
    public.web = bound.web.first().map(|&first| config.web_address_at(first)).transpose()?;
    let greeting = greeting(&config, &public, &host_key, &bound);
    let arcade = Arc::new(Arcade::new(house, store.clone(), public, session_hooks()));
    let interrupted = store.interrupted_duels().await?;
    tracing::info!(version = env!("CARGO_PKG_VERSION"), recovering = interrupted.len(), "starting");
    interrupted.iter().for_each(|id| arcade.matches.recover(id));
    let doors = Doors::new(arcade.clone(), fronts());
    let backend = Arc::new(Backend::of(arcade.clone(), Some(Launch { at: clock.now(), flags })));
    // It beats to the very end, or waiting for a slow client's goodbye would look like a stall.
    let pulse = clock.clone();
    tokio::spawn(async move { pulse.beat().await }.boxed());
    let mut duties = vec![admin::listen(&directory, backend.clone())?.boxed(), keep_house(arcade.clone()).boxed()];
    duties.push(Box::pin(async move {
        while hang_up.recv().await.is_some() {
            reload_on_signal(&backend).await;
        }
    }));
    let ssh = ssh::Server::new(doors.clone(), host_key);
    for (listener, ssh) in listeners.into_iter().zip(std::iter::repeat(ssh)) {
        duties.push(accept(listener, move |stream, peer| ssh::spawn(&ssh, stream, peer)).boxed());
    }
    if let Some(address) = arcade.address.web.clone() {
        let web = web::Server::new(doors.clone(), address)?;
        for (listener, web) in web_listeners.into_iter().zip(std::iter::repeat(web)) {
            duties.push(accept(listener, move |stream, peer| web::spawn(&web, stream, peer)).boxed());
        }
    }
    duties.extend(metrics.map(|listener| monitor::serve(listener, store.clone()).boxed()));
    duties.extend(doors.allowlist.clone().map(|allowlist| enforce(allowlist, arcade.clone()).boxed()));
    let mut tasks = JoinSet::from_iter(duties);
    print(&greeting)?;
    tokio::select! {
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
    }
    tracing::info!("shutting down");
    tasks.shutdown().await;
    let goodbye =
        Refusal::new(Code::ShuttingDown, "The arcade is shutting down. Matches are saved, and go on when it is back.");
    arcade.lobby.close(&goodbye);
    for (tracker, patience) in [(&arcade.tasks, GOODBYE_PATIENCE), (&doors.connections, SENDING_PATIENCE)] {
        tracker.close();
        // A client that takes nothing must not keep the server from stopping.
        let _ = tokio::time::timeout(patience, tracker.wait()).await;
    }
    store.close().await;
    drop(std::fs::remove_file(directory.socket()));
    Ok(())
}

async fn lock(directory: &DataDir) -> Result<Lock> {
    let deadline = Instant::now() + LOCK_PATIENCE;
    loop {
        match directory.try_lock()? {
            Some(lock) => return Ok(lock),
            None if Instant::now() < deadline => tokio::time::sleep(LOCK_PATIENCE / 20).await,
            None => bail!("another server is already running on the data directory {}", directory.path.display()),
        }
    }
}

fn raise_descriptor_limit(config: &Config) {
    let wanted = rlim_t::from(config.max_connections.get()).saturating_add(SPARE_DESCRIPTORS);
    let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_NOFILE) else { return };
    // Some systems refuse a soft limit as high as their hard one.
    let raised = [hard, wanted.min(hard)]
        .into_iter()
        .find(|&limit| limit <= soft || setrlimit(Resource::RLIMIT_NOFILE, limit, hard).is_ok());
    let limit = raised.unwrap_or(soft).max(soft);
    if limit < wanted {
        tracing::warn!(limit, wanted, "too few file descriptors for max_connections");
    }
}

/// The addresses that are listened on.
struct Bound {
    ssh: Vec<SocketAddr>,
    web: Vec<SocketAddr>,
    metrics: Option<SocketAddr>,
}

fn addresses_of(listeners: &[TcpListener]) -> std::io::Result<Vec<SocketAddr>> {
    listeners.iter().map(TcpListener::local_addr).collect()
}

fn greeting(config: &Config, public: &PublicAddress, key: &HostKey, bound: &Bound) -> String {
    let mut lines = vec![format!("The arcade is open. Play with:\n\n    {}\n", public.ssh("", ""))];
    lines.extend(public.url("").map(|url| format!("Or in a browser, at:\n\n    {url}\n")));
    lines.push(format!("Listening  {}", listed(&bound.ssh)));
    lines.extend((!bound.web.is_empty()).then(|| format!("Web        {}", listed(&bound.web))));
    lines.push(format!("Host key   {}", key.fingerprint()));
    lines.push(format!("Data       {}", config.data_dir.display()));
    lines.extend(bound.metrics.map(|address| format!("Metrics    http://{address}/metrics")));
    if bound.ssh.iter().chain(&bound.web).all(|address| address.ip().is_loopback()) {
        let port = bound.ssh[0].port();
        lines.push(format!("\nOnly this machine can connect. To open it to others, add --listen 0.0.0.0:{port}"));
    }
    lines.push("Press Ctrl-C to stop.".into());
    lines.join("\n")
}

/// All that goes on with nobody asking for it.
async fn keep_house(arcade: Arc<Arcade>) {
    tokio::join!(
        future::join_all(arcade.hooks.iter().map(|&hook| outlive_panics("a feature", || hook.run(arcade.clone())))),
        outlive_panics("the lobby", || arcade.lobby.keep_time()),
        outlive_panics("new names", || arcade.lobby.show_new_names()),
        outlive_panics("upkeep", || upkeep(&arcade)),
    );
}

/// Ends matches that have waited too long, and tidies the store. What fails is logged there, and tried next time.
async fn upkeep(arcade: &Arcade) {
    let clock = &arcade.clock;
    loop {
        // On the ten minutes, so that what is due on the hour happens on the hour.
        let into_period = Duration::from_secs(clock.time().0.unsigned_abs() % UPKEEP_EVERY.as_secs());
        let next = clock.now() + (UPKEEP_EVERY - into_period);
        for id in arcade.store.expired_matches().await.unwrap_or_default() {
            drop(arcade.matches.abandon(&id, None).await);
        }
        drop(session::close_overdue(arcade).await);
        drop(arcade.store.tidy().await);
        clock.until(Some(next)).await;
        drop(arcade.store.sweep().await);
    }
}

/// A key that is taken out of the file loses the sessions that it has open, and so do the browsers linked to it.
async fn enforce(allowlist: Arc<KeyList>, arcade: Arc<Arcade>) {
    let why = Refusal::new(Code::NotAuthorized, "Your key is no longer allowed in this arcade.");
    let mut before = allowlist.fingerprints();
    loop {
        tokio::time::sleep(KEYS_CHECKED_EVERY).await;
        let now = allowlist.fingerprints();
        // An editor may empty the file for an instant as it saves, so a key has to be missing twice running.
        let is_listed = |key: &str| before.contains(key) || now.contains(key);
        arcade.lobby.dismiss(&why, |_, identity| {
            // The door has just checked a browser that is not signed in yet.
            let is_arriving = identity.connection.has_browser_key() && identity.account.is_none();
            !is_arriving && !identity.ssh_keys().any(is_listed)
        });
        before = now;
    }
}

//! The server's end of the private socket: one line of JSON in, and one out.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use nix::unistd::Uid;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{UnixListener, UnixStream};

use crate::app::{Order, Request, carry_out};
use crate::base::data_dir::DataDir;
use crate::fronts::host::{Answer, Backend};

const MAX_ORDER_BYTES: u64 = 64 << 10;
const OTHER_RELEASE: &str = "This command and the running server are from different releases, so nothing changed. \
                             Restart the server with this binary.";
const ORDER_PATIENCE: Duration = Duration::from_secs(10);

/// Binds at once. The caller holds the lock, so a socket that is there already is a dead server's.
pub fn listen(directory: &DataDir, backend: Arc<Backend>) -> Result<impl Future<Output = ()> + use<>> {
    let path = directory.socket();
    let owner = directory.owner;
    drop(std::fs::remove_file(&path));
    let listener = UnixListener::bind(&path)
        .and_then(|listener| std::fs::set_permissions(&path, Permissions::from_mode(0o600)).map(|()| listener))
        .with_context(|| format!("cannot make the admin socket in {}", directory.path.display()))?;
    Ok(async move {
        loop {
            let (stream, _) = crate::doors::shared::patiently(|| listener.accept()).await;
            let backend = backend.clone();
            tokio::spawn(async move {
                if let Err(error) = answer(stream, owner, &backend).await {
                    tracing::debug!(%error, "an admin connection failed");
                }
            });
        }
    })
}

async fn answer(mut stream: UnixStream, owner: Uid, backend: &Backend) -> Result<()> {
    let peer = Uid::from_raw(stream.peer_cred()?.uid());
    ensure!(peer == owner || peer.is_root(), "user {peer} is no operator");
    let mut line = String::new();
    tokio::time::timeout(ORDER_PATIENCE, BufReader::new((&mut stream).take(MAX_ORDER_BYTES)).read_line(&mut line))
        .await??;
    let answer = match serde_json::from_str::<Envelope<Order>>(&line) {
        Ok(envelope) if envelope.release == *RELEASE => carry_out(backend, envelope.order).await,
        _ => Answer::Failed { message: OTHER_RELEASE.into(), misuse: false },
    };
    Ok(stream.write_all(&serde_json::to_vec(&answer)?).await?)
}

/// An order on its way through the socket. A server of another release could misread it, and so must refuse it.
#[derive(Serialize, Deserialize)]
pub struct Envelope<T> {
    pub release: String,
    pub order: T,
}

/// Changes whenever the orders do, which the version number does not.
pub static RELEASE: LazyLock<String> = LazyLock::new(|| {
    fn describe(command: &mut clap::Command) -> String {
        command.render_long_help().to_string() + &command.get_subcommands_mut().map(describe).collect::<String>()
    }
    hex::encode(Sha256::digest(describe(&mut Request::augment_subcommands(clap::Command::new("arcade")))))
});

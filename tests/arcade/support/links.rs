//! Bad links between a client and the server.

use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, copy_bidirectional};
use tokio::sync::{oneshot, watch};

use super::{Arcade, Connection};

/// A connection whose link can be made to swallow everything, with neither end being told.
pub async fn fragile(arcade: &Arcade, user: &str) -> (Connection, oneshot::Sender<()>) {
    let (near, mut far) = tokio::io::duplex(4096);
    let mut socket = arcade.socket().await;
    let (cut, is_cut) = oneshot::channel();
    tokio::spawn(async move {
        tokio::select! {
            _ = copy_bidirectional(&mut far, &mut socket) => {}
            _ = is_cut => std::future::pending().await,
        }
    });
    (Connection::over(near, user).await.unwrap(), cut)
}

/// A link whose way down is held up while `false` is sent. The way up stays open.
pub async fn holdable(arcade: &Arcade) -> (DuplexStream, watch::Sender<bool>) {
    let (flow, flowing) = watch::channel(true);
    (relay(arcade, flowing, watch::Sender::default()).await, flow)
}

/// A link that counts the bytes on its way down.
pub async fn counted(arcade: &Arcade) -> (DuplexStream, watch::Receiver<usize>) {
    let (count, counting) = watch::channel(0);
    (relay(arcade, watch::channel(true).1, count).await, counting)
}

async fn relay(arcade: &Arcade, mut flowing: watch::Receiver<bool>, count: watch::Sender<usize>) -> DuplexStream {
    let (near, far) = tokio::io::duplex(4096);
    let (mut from_client, mut to_client) = tokio::io::split(far);
    let (mut from_server, mut to_server) = arcade.socket().await.into_split();
    tokio::spawn(async move { tokio::io::copy(&mut from_client, &mut to_server).await });
    tokio::spawn(async move {
        let mut block = [0; 4096];
        while let Ok(length @ 1..) = from_server.read(&mut block).await {
            drop(flowing.wait_for(|&flowing| flowing).await);
            count.send_modify(|bytes| *bytes += length);
            drop(to_client.write_all(&block[..length]).await);
        }
    });
    near
}

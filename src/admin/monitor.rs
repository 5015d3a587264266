//! `/metrics` and `/healthz`. Two fixed answers to a request line do not call for an HTTP library.

use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::base::metrics::METRICS;
use crate::store::Store;

const MAX_CLIENTS: usize = 16;
const MAX_REQUEST_BYTES: u64 = 8 << 10;
const PATIENCE: Duration = Duration::from_secs(5);
const HEALTH_PATIENCE: Duration = Duration::from_secs(3);

pub async fn serve(listener: TcpListener, store: Arc<Store>) {
    let room = Arc::new(Semaphore::new(MAX_CLIENTS));
    while let Ok(place) = room.clone().acquire_owned().await {
        let (stream, _) = crate::base::accept::patiently(|| listener.accept()).await;
        let store = store.clone();
        tokio::spawn(timeout(PATIENCE, async move {
            let _place = place;
            answer(stream, &store).await
        }));
    }
}

async fn answer(mut stream: TcpStream, store: &Store) -> std::io::Result<()> {
    let mut lines = BufReader::new((&mut stream).take(MAX_REQUEST_BYTES)).lines();
    let request = lines.next_line().await?.unwrap_or_default();
    while lines.next_line().await?.is_some_and(|header| !header.is_empty()) {}
    let (status, kind, body) = match request.split([' ', '?']).collect::<Vec<_>>()[..] {
        ["GET" | "HEAD", "/metrics", ..] => {
            ("200 OK", "application/openmetrics-text; version=1.0.0", METRICS.exposition())
        }
        ["GET" | "HEAD", "/healthz", ..] => match timeout(HEALTH_PATIENCE, store.check_health()).await {
            Ok(Ok(())) => ("200 OK", "text/plain", "ok\n".into()),
            Ok(Err(refusal)) => ("503 Service Unavailable", "text/plain", format!("{refusal}\n")),
            Err(_) => ("503 Service Unavailable", "text/plain", "The database does not answer.\n".into()),
        },
        _ => ("404 Not Found", "text/plain", "Try /metrics or /healthz.\n".into()),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}; charset=utf-8\r\nContent-Length: {}\r\nConnection: close",
        body.len()
    );
    let body = if request.starts_with("HEAD ") { "" } else { &body };
    stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).await
}

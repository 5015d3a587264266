//! `/metrics` and `/healthz`.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::base::metrics::METRICS;
use crate::db::Store;

const MAX_CLIENTS: usize = 16;
const MAX_REQUEST_BYTES: usize = 8 << 10;
const PATIENCE: Duration = Duration::from_secs(5);
const HEALTH_PATIENCE: Duration = Duration::from_secs(3);
const PLAIN: &str = "text/plain; charset=utf-8";
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub async fn serve(listener: TcpListener, store: Arc<Store>) {
    let room = Arc::new(Semaphore::new(MAX_CLIENTS));
    while let Ok(place) = room.clone().acquire_owned().await {
        let (stream, _) = crate::doors::shared::patiently(|| listener.accept()).await;
        let store = store.clone();
        tokio::spawn(timeout(PATIENCE, async move {
            let _place = place;
            let service = service_fn(|request| answer(request, &store));
            let mut http = http1::Builder::new();
            // With half_close, a checker such as nc may close its side once it has asked.
            http.keep_alive(false).half_close(true).max_buf_size(MAX_REQUEST_BYTES);
            http.serve_connection(TokioIo::new(stream), service).await
        }));
    }
}

async fn answer(request: Request<Incoming>, store: &Store) -> Result<Response<String>, Infallible> {
    let only_reads = [Method::GET, Method::HEAD].contains(request.method());
    let (status, kind, body) = match request.uri().path() {
        "/metrics" if only_reads => (StatusCode::OK, OPEN_METRICS, METRICS.exposition()),
        "/healthz" if only_reads => match timeout(HEALTH_PATIENCE, store.check_health()).await {
            Ok(Ok(())) => (StatusCode::OK, PLAIN, "ok\n".into()),
            Ok(Err(refusal)) => (StatusCode::SERVICE_UNAVAILABLE, PLAIN, format!("{refusal}\n")),
            Err(_) => (StatusCode::SERVICE_UNAVAILABLE, PLAIN, "The database does not answer.\n".into()),
        },
        _ => (StatusCode::NOT_FOUND, PLAIN, "Try /metrics or /healthz.\n".into()),
    };
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    Ok(response)
}

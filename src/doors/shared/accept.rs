//! Accepting connections without ever giving up.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::base::rate::{MINUTE, RateLimit};

/// Long enough for some connection to close and give its descriptor back.
const RETRY: Duration = Duration::from_millis(100);

/// Running out of descriptors passes, and must not end a listener.
pub async fn patiently<T, F: Future<Output = std::io::Result<T>>>(accept: impl Fn() -> F) -> T {
    static WARNINGS: LazyLock<RateLimit<()>> = LazyLock::new(|| RateLimit::new(1, MINUTE));
    loop {
        match accept().await {
            Ok(accepted) => return accepted,
            Err(error) if WARNINGS.take((), Instant::now()).is_ok() => {
                tracing::warn!(%error, "cannot accept connections for now")
            }
            Err(_) => {}
        }
        tokio::time::sleep(RETRY).await;
    }
}

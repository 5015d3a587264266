//! Starting a server, and being its clients. Everything waits for a condition, never for a fixed time.

mod grid;
mod line;
mod links;
mod screen;
mod server;
mod ssh;
mod web;

use std::time::Duration;

pub use line::{Line, duel, finish, play_out};
pub use links::{counted, fragile, holdable};
pub use screen::{DOWN, Screen};
pub use server::{Arcade, Ran, command, run};
pub use ssh::{Channel, Connection, handshake, key_of};
pub use web::{Browser, WEB};

/// How long anything may take before its test fails.
pub const PATIENCE: Duration = Duration::from_secs(40);

pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let poll = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(PATIENCE, poll).await.unwrap_or_else(|_| panic!("waited in vain until {what}"));
}

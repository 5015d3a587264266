//! One thread for long work that no move waits for, such as a review or a picture.

use std::sync::{Arc, LazyLock};

use super::meter::Payer;
use super::turns::Turns;
use crate::base::refusal::{Code, Result, refuse};

static THREAD: LazyLock<Arc<Turns>> = LazyLock::new(|| Turns::new(1));

/// Addresses take turns, and whoever asks is charged.
pub async fn apart<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let payer = Payer::current();
    let turn = payer.take_turn(&THREAD).await;
    let done = tokio::task::spawn_blocking(move || {
        // The thread holds the turn, as it goes on even if its asker leaves.
        let _turn = turn;
        payer.pays_for(work)
    });
    done.await.unwrap_or_else(|_| refuse(Code::InternalError, "Something went wrong in working that out."))
}

//! Erasing a player from the store and from everything that shows them, whether they ask or an operator does.

use super::arcade::Arcade;
use crate::base::refusal::{Refusal, Result};
use crate::db::Store;
use crate::model::PlayerId;
use crate::players::Act;

/// There is no `arcade` while the server is stopped. `former` are earlier guests of the same name.
/// False if the name stays in the database's files until a reader has finished.
pub async fn erase(
    store: &Store,
    arcade: Option<&Arcade>,
    id: PlayerId,
    former: Vec<PlayerId>,
    act: Act,
    why: &Refusal,
) -> Result<bool> {
    let held_back = match arcade {
        Some(arcade) => Some(arcade.lock_player(id).await),
        None => None,
    };
    store.erase(id, former, act).await?;
    if let Some(arcade) = arcade {
        arcade.lobby.dismiss(why, |_, identity| identity.id() == Some(id));
        drop(held_back);
        if let Some(held) = store.held_match(id).await? {
            arcade.matches.abandon(&held.id, Some(id)).await?;
        }
    }
    store.tidy().await?;
    // The WAL holds earlier states of rows.
    Ok(store.checkpoints.empty().await)
}

//! The one owner of each player's name while it is on show.
//!
//! Whoever reads a player gets the name that others hold already. After a write that renames them, that name is read
//! again from their row. So the chat, the tables and the standings have no copy to keep up to date.

use std::collections::VecDeque;
use std::sync::Mutex;

use rusqlite::Connection;
use tokio::sync::Notify;

use super::sql::Sql;
use crate::base::refusal::Result;
use crate::base::shared_name::SharedName;
use crate::base::sync::{WeakMap, lock, push_bounded};
use crate::model::PlayerId;

/// A read that began before a rename may end after it, and must not bring the old name back.
const NEW_NAMES_KEPT: usize = 1000;

#[derive(Default)]
pub struct Names {
    held: WeakMap<PlayerId, Mutex<String>>,
    /// Those whose rows the writer has yet to read again.
    renamed: Mutex<Vec<PlayerId>>,
    latest: Mutex<VecDeque<SharedName>>,
    /// Told when a name that somebody holds has changed.
    pub changed: Notify,
}

impl Names {
    /// `stored` is what the player's row says.
    pub fn of(&self, player: PlayerId, stored: String) -> SharedName {
        SharedName::held_in(&self.held, player, stored)
    }

    /// Outside this file, only for a guest who has no row.
    pub fn give(&self, player: PlayerId, text: &str) {
        let name = self.of(player, text.into());
        if name.change_to(text) {
            self.changed.notify_one();
        }
        push_bounded(&mut lock(&self.latest), name, NEW_NAMES_KEPT);
    }

    pub(super) fn note_renamed(&self, player: PlayerId) {
        lock(&self.renamed).push(player);
    }

    /// Only once the transaction is over, so that a rename which was undone is never seen.
    pub(super) fn read_new(&self, connection: &Connection) -> Result<()> {
        let mut renamed = lock(&self.renamed);
        while let Some(&player) = renamed.last() {
            if let Some(stored) = connection.value::<String>("SELECT name FROM players WHERE id = ?", [player])? {
                self.give(player, &stored);
            }
            renamed.pop();
        }
        Ok(())
    }
}

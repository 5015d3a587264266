//! The log of what operators did. Each act is logged in the transaction that carries it out.

use rusqlite::params;
use serde::Serialize;

use crate::base::calendar::Time;
use crate::base::refusal::Result;
use crate::db::{Db, Sql, Store, Weight};
use crate::model::PlayerId;

const AUDIT_SHOWN: u32 = 1000;

/// Something that an operator did.
pub struct Act {
    pub operator: String,
    pub action: &'static str,
    /// By id, so that erasing a player takes their name out of the log too.
    pub player: Option<PlayerId>,
    pub detail: String,
}

impl Act {
    pub fn log(&self, db: &Db) -> Result<()> {
        let sql = "INSERT INTO audit (at, operator, action, player_id, detail) VALUES (?, ?, ?, ?, ?)";
        db.change(sql, params![db.now, self.operator, self.action, self.player, self.detail])
    }
}

#[derive(Serialize)]
pub struct Audited {
    pub at: Time,
    pub operator: String,
    pub action: String,
    pub player: Option<String>,
    pub detail: String,
}

impl Store {
    /// A lasting write, and its line in the log.
    pub async fn write_logged<T: Send + 'static>(
        &self,
        act: Act,
        work: impl FnOnce(&Db) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.write(Weight::Lasting, move |db| work(db).and_then(|done| act.log(db).map(|()| done))).await
    }

    /// For an act that changes nothing else in the store.
    pub async fn log_act(&self, act: Act) -> Result<()> {
        self.write(Weight::Lasting, move |db| act.log(db)).await
    }

    /// The latest acts, oldest first.
    pub async fn audit(&self) -> Result<Vec<Audited>> {
        let sql = "SELECT at, operator, action, name, detail FROM audit LEFT JOIN players ON players.id = player_id
                   WHERE audit.id > (SELECT max(id) FROM audit) - ? ORDER BY audit.id";
        let read = |row: &rusqlite::Row| {
            let (at, operator, action, player, detail) = row.try_into()?;
            Ok(Audited { at, operator, action, player, detail })
        };
        self.read(move |db| db.all(sql, [AUDIT_SHOWN], read)).await
    }
}

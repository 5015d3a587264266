//! Events. Each is written in the same transaction as its cause.

use rusqlite::params;

use super::model::{Event, OTHER, PLAYER, TIME, Told};
use crate::base::calendar::Time;
use crate::base::refusal::Result;
use crate::base::zone::Zone;
use crate::config::PublicAddress;
use crate::db::{Db, Named, Removal, Sql, SqlHooks};
use crate::model::{PlayerId, label};

const KEPT: i64 = 1000;
/// A ban that hides someone's scores hides what was told of them too, but for the reports that led to it.
const AFTER: &str = "SELECT events.id, at, kind, text, time, path, one.name, one.program, other.name, other.program
    FROM events LEFT JOIN players AS one ON one.id = player_id LEFT JOIN players AS other ON other.id = other_id
    WHERE events.id > ?
    AND (kind = 'reported' OR NOT EXISTS (SELECT 1 FROM sanctions WHERE hidden_id = events.player_id))
    ORDER BY events.id";

pub struct Hooks;

impl SqlHooks for Hooks {
    fn player_removed(&self, db: &Db, player: PlayerId, why: Removal) -> Result<()> {
        if why == Removal::Erased {
            db.run("DELETE FROM events WHERE ? IN (player_id, other_id)", [player])?;
        }
        Ok(())
    }

    fn became_program(&self, db: &Db, player: PlayerId) -> Result<()> {
        db.change("DELETE FROM events WHERE player_id = ? AND kind IN ('top_score', 'daily_closed')", [player])
    }

    fn keys_joined(&self, db: &Db, former: PlayerId, player: PlayerId) -> Result<()> {
        db.run("UPDATE events SET player_id = ? WHERE player_id = ?", [player, former])?;
        db.change("UPDATE events SET other_id = ? WHERE other_id = ?", [player, former])
    }
}

pub fn tell(db: &Db, Event { kind, subject, text, player, other, time, path }: Event) -> Result<()> {
    db.run(
        // Ids follow the clock, so that none comes again after a backup has been restored.
        "INSERT OR IGNORE INTO events (id, at, kind, subject, text, player_id, other_id, time, path)
         SELECT max(?1 * 1000, coalesce(max(seq), 0) + 1), ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8
         FROM sqlite_sequence WHERE name = 'events'",
        params![db.now, Named(kind), subject, text, player, other, time, path],
    )?;
    db.change("DELETE FROM events WHERE id <= (SELECT id FROM events ORDER BY id DESC LIMIT 1 OFFSET ?)", [KEPT])
}

/// All that was told about a subject.
pub fn withdraw(db: &Db, subject: &str) -> Result<()> {
    db.change("DELETE FROM events WHERE subject = ?", [subject])
}

/// Oldest first. There is no `address` while the server is stopped.
pub fn after(db: &Db, id: i64, zone: &Zone, address: Option<&PublicAddress>) -> Result<Vec<Told>> {
    db.all(AFTER, [id], |row| {
        let name_at = |column: usize| -> rusqlite::Result<String> {
            let (name, is_program): (Option<String>, Option<bool>) = (row.get(column)?, row.get(column + 1)?);
            Ok(label(&name.unwrap_or_default(), is_program == Some(true)))
        };
        let time = row.get::<_, Option<Time>>("time")?.map(|time| zone.show(time)).unwrap_or_default();
        let text: String = row.get("text")?;
        let path: Option<String> = row.get("path")?;
        Ok(Told {
            id: row.get(0)?,
            at: row.get("at")?,
            kind: row.get::<_, Named<_>>("kind")?.0,
            text: text.replace(PLAYER, &name_at(6)?).replace(OTHER, &name_at(8)?).replace(TIME, &time),
            url: address.zip(path).and_then(|(address, path)| address.url(&path)),
        })
    })
}

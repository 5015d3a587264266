//! Opening the store, and starting its threads.

use std::path::Path;
use std::sync::Arc;

use rusqlite::Connection;

use super::checkpoint::Checkpoints;
use super::database::{self, DATABASE_FILE};
use super::disk::Disk;
use super::handle::{Db, Store, Surroundings};
use super::hooks::SqlHooks;
use super::mirror::Mirror;
use super::names::Names;
use super::sanctions;
use super::sql::Sql;
use super::writer::{AfterBatch, Latest, Writer};
use crate::base::clock::Clock;
use crate::base::files::resolved;
use crate::base::refusal::Result;
use crate::model::{Online, PlayerId};
use crate::rules::Catalog;

impl Store {
    /// The caller holds the directory's lock.
    pub fn open(
        directory: &Path,
        catalog: Catalog,
        clock: Clock,
        hooks: Vec<&'static dyn SqlHooks>,
    ) -> anyhow::Result<Self> {
        let file = resolved(&directory.join(DATABASE_FILE));
        let (connection, is_new) = database::open_for_writing(&file)?;
        let damaged = |error| database::damaged(&file, error);
        let online = Online::new(last_player_id(&connection).map_err(damaged)?);
        let surroundings = Arc::new(Surroundings { catalog, clock, online, names: Names::default(), hooks });
        let latest = read_latest(&surroundings.around(&connection)).map_err(damaged)?;
        let mut mirror = Mirror::open(directory, is_new)?;
        mirror.follow(&latest.mirror);
        let checkpoints = Checkpoints::start(&connection, &file)?;
        let disk = Disk::start(&file, mirror, checkpoints.clone())?;
        let writer = Writer::start(connection, disk, latest, surroundings.clone())?;
        Ok(Self::new(file, surroundings, writer, checkpoints))
    }
}

/// A mute may know of a passing guest's id, which no row has.
fn last_player_id(connection: &Connection) -> Result<PlayerId> {
    let sql = "SELECT max(id) FROM (SELECT seq AS id FROM sqlite_sequence WHERE name = 'players'
               UNION ALL SELECT guests_after FROM sanctions)";
    Ok(connection.value(sql, [])?.unwrap_or(PlayerId::NOBODY))
}

impl AfterBatch for Surroundings {
    fn after_any(&self, connection: &Connection) -> Result<()> {
        self.names.read_new(connection)
    }

    fn after_lasting(&self, connection: &Connection) -> Result<Latest> {
        self.online.tell_concerned();
        read_latest(&self.around(connection))
    }
}

fn read_latest(db: &Db) -> Result<Latest> {
    let mirror = db.ask_hooks(|hook| hook.mirror(db))?.unwrap_or_default();
    Ok(Latest { version: 0, mirror: mirror.into(), sanctions: sanctions::in_force(db)?.into() })
}

/// Fails unless SQLite answers each query from indexes alone.
#[cfg(test)]
pub fn assert_indexed(queries: &[&str]) {
    let directory = tempfile::tempdir().unwrap();
    let (connection, _) = database::open_for_writing(&directory.path().join(DATABASE_FILE)).unwrap();
    let is_quick = |step: &String| step.starts_with("SEARCH") || step.starts_with("CORRELATED");
    for query in queries {
        let mut statement = connection.prepare(&format!("EXPLAIN QUERY PLAN {query}")).unwrap();
        let plan: Vec<String> = statement.raw_query().mapped(|row| row.get(3)).map(Result::unwrap).collect();
        assert!(!plan.is_empty() && plan.iter().all(is_quick), "{query}: {plan:?}");
    }
}

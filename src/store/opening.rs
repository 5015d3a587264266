//! Opening the store, and starting its threads.

use std::path::Path;
use std::sync::Arc;

use super::checkpoint::Checkpoints;
use super::database::{self, DATABASE_FILE};
use super::disk::Disk;
use super::error::Result;
use super::handle::{Db, Store, Surroundings};
use super::mirror::Mirror;
use super::names::Visitors;
use super::writer::{Latest, Writer};
use super::{news, sanctions, scores};
use crate::base::clock::Clock;
use crate::base::files::resolved;
use crate::model::{Board, Filter, TOP_FIVE};
use crate::rules::Catalog;

impl Store {
    /// The caller holds the directory's lock.
    pub fn open(directory: &Path, catalog: Catalog, clock: Clock) -> anyhow::Result<Self> {
        let file = resolved(&directory.join(DATABASE_FILE));
        let (connection, is_new) = database::open_for_writing(&file)?;
        let damaged = |error| database::damaged(&file, error);
        let visitors = Visitors::new(&connection).map_err(damaged)?;
        let surroundings = Arc::new(Surroundings { catalog, clock, visitors });
        let latest = read_latest(&surroundings.around(&connection)).map_err(damaged)?;
        let mut mirror = Mirror::open(directory, is_new)?;
        mirror.follow(&latest.top_five);
        let checkpoints = Checkpoints::start(&connection, &file)?;
        let disk = Disk::start(&file, mirror, checkpoints.clone())?;
        let for_writer = surroundings.clone();
        let reread = move |connection: &_| read_latest(&for_writer.around(connection));
        let writer = Writer::start(connection, disk, latest, Box::new(reread))?;
        Ok(Self::new(file, surroundings, writer, checkpoints))
    }
}

fn read_latest(db: &Db) -> Result<Latest> {
    let top_five = scores::top(db, Board::of(db.catalog.featured()), Filter::default(), TOP_FIVE)?;
    Ok(Latest {
        top_five: top_five.into(),
        sanctions: sanctions::in_force(db)?,
        last_news: news::last_id(db)?,
        open_tournaments: super::tournaments::open_ids(db)?,
    })
}

//! Opening, checking, migrating and copying the database file.

use std::fs::OpenOptions;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

use crate::base::files::trickling;

pub const DATABASE_FILE: &str = "arcade.db";
/// A released migration is never edited. A change is a new file at the end.
const MIGRATIONS: &[M] = &[
    M::up(include_str!("../../migrations/001_initial.sql")),
    M::up(include_str!("../../migrations/002_struck_scores_and_rating_age.sql")),
    M::up(include_str!("../../migrations/003_deals_dares_and_news.sql")),
    M::up(include_str!("../../migrations/004_lapses.sql")),
    M::up(include_str!("../../migrations/005_tournaments.sql")),
    M::up(include_str!("../../migrations/006_earned_results.sql")),
    M::up(include_str!("../../migrations/007_places_untold.sql")),
    M::up(include_str!("../../migrations/008_rivals_in_dares.sql")),
    M::up(include_str!("../../migrations/009_parties.sql")),
    M::up(include_str!("../../migrations/010_ladders.sql")),
    M::up(include_str!("../../migrations/011_feats_and_medals.sql")),
    M::up(include_str!("../../migrations/012_programs_leagues_events_and_reports.sql")),
    M::up(include_str!("../../migrations/013_turnout.sql")),
];
const APPLICATION_ID: i64 = 0x4152_4344;
/// Reading every page of a larger database would make start-up grow with its history.
const CHECKED_AT_START_BYTES: u64 = 8 << 20;
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
const CACHED_STATEMENTS: usize = 192;

pub fn damaged(file: &Path, cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!(
        "the database {} is damaged or unreadable ({cause}). Restore a backup, or move it away to start afresh",
        file.display()
    )
}

/// A file that goes with the database, such as its `-wal`. `file` is the database itself, not a link to it.
pub fn side_file(file: &Path, ending: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

pub fn open(file: &Path) -> rusqlite::Result<Connection> {
    let connection =
        Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // Otherwise SQLite plans a statement afresh whenever a value such as its LIMIT is bound.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok(connection)
}

/// Opened read-write so that SQLite may tidy its side files, and then told to write nothing.
pub fn open_for_reading(file: &Path) -> rusqlite::Result<Connection> {
    let connection = open(file)?;
    connection.pragma_update(None, "query_only", true)?;
    Ok(connection)
}

/// The connection, and whether the database is a new one.
pub fn open_for_writing(file: &Path) -> Result<(Connection, bool)> {
    open_and_migrate(file, MIGRATIONS)
}

fn open_and_migrate(file: &Path, migrations: &[M]) -> Result<(Connection, bool)> {
    // It holds the seeds of live matches, so only its owner may read it.
    let created = OpenOptions::new().create(true).append(true).mode(0o600).open(file);
    let size =
        created.and_then(|file| file.metadata()).with_context(|| format!("cannot write {}", file.display()))?.len();
    let mut connection = open(file).map_err(|error| damaged(file, error))?;
    let version = version_of(&connection, file, migrations.len())?;
    if size <= CHECKED_AT_START_BYTES {
        check_pages(&connection, file, "quick_check")?;
    }
    if (1..migrations.len()).contains(&version) {
        let copy = side_file(file, &format!(".before-upgrade-from-{version}"));
        drop(std::fs::remove_file(&copy));
        copy_database(file, &copy)?;
        tracing::info!(copy = %copy.display(), "upgrading the database");
    }
    let settings =
        "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;";
    connection.execute_batch(settings).with_context(|| format!("cannot write {}", file.display()))?;
    Migrations::from_slice(migrations)
        .to_latest(&mut connection)
        .with_context(|| format!("cannot upgrade {}", file.display()))?;
    Ok((connection, version == 0))
}

fn version_of(connection: &Connection, file: &Path, newest: usize) -> Result<usize> {
    let number = |sql| connection.query_row(sql, [], |row| row.get::<_, i64>(0)).map_err(|error| damaged(file, error));
    let version = usize::try_from(number("PRAGMA user_version")?).unwrap_or(usize::MAX);
    let is_blank = number("SELECT count(*) FROM sqlite_schema")? == 0;
    ensure!(
        version <= newest,
        "{} is from a newer release of the arcade (format {version}; this one reads up to {newest}). \
         Upgrade to open it",
        file.display()
    );
    ensure!(
        is_blank || number("PRAGMA application_id")? == APPLICATION_ID,
        "{} is not an arcade database",
        file.display()
    );
    Ok(version)
}

fn check_pages(connection: &Connection, file: &Path, pragma: &str) -> Result<()> {
    match connection.pragma_query_value(None, pragma, |row| row.get::<_, String>(0)) {
        Ok(verdict) if verdict == "ok" => Ok(()),
        Ok(verdict) => bail!(damaged(file, verdict.replace('\n', " "))),
        Err(error) => bail!(damaged(file, error)),
    }
}

/// A consistent copy, taken without holding up a writer, even one in another process.
pub fn copy_database(file: &Path, copy: &Path) -> Result<()> {
    let failed = || format!("cannot copy {} to {}", file.display(), copy.display());
    let output = OpenOptions::new().create_new(true).write(true).mode(0o600).open(copy).with_context(failed)?;
    let connection = open(file).with_context(failed)?;
    trickling(&output, || connection.execute("VACUUM INTO ?", [copy.to_string_lossy()])).with_context(failed)?;
    Ok(())
}

/// Checks every page of a database that is about to be restored.
pub fn check_copy(file: &Path) -> Result<()> {
    let connection = open_for_reading(file).map_err(|error| damaged(file, error))?;
    ensure!(version_of(&connection, file, MIGRATIONS.len())? > 0, "its database is empty");
    check_pages(&connection, file, "integrity_check")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upgrade_takes_a_copy_first() {
        let directory = tempfile::tempdir().unwrap();
        let file = directory.path().join(DATABASE_FILE);
        let migrations = [M::up("PRAGMA application_id = 0x41524344; CREATE TABLE old (x)"), M::up("DROP TABLE old")];
        open_and_migrate(&file, &migrations[..1]).unwrap();
        open_and_migrate(&file, &migrations).unwrap();
        let has_old_table =
            |name| open_for_reading(&directory.path().join(name)).unwrap().table_exists(None, "old").unwrap();
        assert!(has_old_table("arcade.db.before-upgrade-from-1") && !has_old_table(DATABASE_FILE));
    }
}

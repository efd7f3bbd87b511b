//! What the player's database and a server's have in common: opening, versions and errors.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, Row, Transaction, TransactionBehavior};

use crate::profile::{GameId, Score};

/// What a kind of database file holds.
pub(super) struct Schema {
    /// Marks a file as this kind.
    pub application_id: i32,
    /// Step `n` turns version `n` into `n + 1`. A released step never changes.
    pub migrations: &'static [&'static str],
}

#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error("it is from a newer carom (schema {0}), and is left as it is")]
    Newer(i64),
    #[error("it is damaged or is not carom's, and is left as it is")]
    Damaged,
    #[error("{0}")]
    Sqlite(rusqlite::Error),
    #[error("{0}")]
    Io(#[from] std::io::Error),
}

impl From<rusqlite::Error> for DatabaseError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Self::Damaged,
            _ => Self::Sqlite(error),
        }
    }
}

pub(super) fn open(path: &Path, patience: Duration) -> Result<Connection, DatabaseError> {
    connect(path, OpenFlags::empty(), patience)
}

/// Opens it, and first makes it and its folder if need be.
pub(super) fn create(path: &Path, patience: Duration) -> Result<Connection, DatabaseError> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    connect(path, OpenFlags::SQLITE_OPEN_CREATE, patience)
}

fn connect(path: &Path, flags: OpenFlags, patience: Duration) -> Result<Connection, DatabaseError> {
    // SQLite takes a file of one byte for an empty one, and would write over it.
    if path.metadata().is_ok_and(|file| file.len() == 1) {
        return Err(DatabaseError::Damaged);
    }
    let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.busy_timeout(patience)?;
    Ok(connection)
}

impl Schema {
    /// The schema version of a file that is sound and ours; 0 for an empty one.
    pub fn version(&self, connection: &Connection) -> Result<usize, DatabaseError> {
        let number = |query: &str| connection.query_row(query, [], |row| row.get::<_, i64>(0));
        let (version, owner) = (number("PRAGMA user_version")?, number("PRAGMA application_id")?);
        let is_sound = || {
            connection
                .query_row("PRAGMA quick_check(1)", [], |row| Ok(row.get::<_, String>(0)? == "ok"))
        };
        match usize::try_from(version) {
            Ok(newer) if newer > self.migrations.len() => Err(DatabaseError::Newer(version)),
            Ok(0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => Ok(0),
            Ok(known @ 1..) if owner == i64::from(self.application_id) && is_sound()? => Ok(known),
            _ => Err(DatabaseError::Damaged),
        }
    }

    /// Brings the file up to the latest version. One that is there already is only read.
    pub fn update(&self, connection: &mut Connection) -> Result<(), DatabaseError> {
        if self.version(&*connection.transaction()?)? < self.migrations.len() {
            self.begin_change(connection)?.commit()?;
        }
        Ok(())
    }

    /// Takes the write lock, and brings the file up to the latest version.
    pub fn begin_change<'c>(
        &self,
        connection: &'c mut Connection,
    ) -> Result<Transaction<'c>, DatabaseError> {
        let change = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for (step, migration) in self.migrations.iter().enumerate().skip(self.version(&change)?) {
            change.execute_batch(migration)?;
            change.pragma_update(None, "user_version", step as i64 + 1)?;
            change.pragma_update(None, "application_id", self.application_id)?;
        }
        Ok(change)
    }
}

/// From a row that has the id, the table's name and version, a name, the points, the time and the game.
pub(super) fn score_in(row: &Row<'_>, initials: String) -> rusqlite::Result<Score> {
    Ok(Score {
        id: row.get(0)?,
        table: row.get(1)?,
        version: row.get::<_, i64>(2)?.cast_unsigned(),
        initials,
        points: row.get::<_, i64>(4)?.max(0).cast_unsigned(),
        played: row.get(5)?,
        game: row.get::<_, Option<i64>>(6)?.map(GameId),
    })
}

/// As near as SQLite can store it.
pub(super) fn signed(number: u64) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

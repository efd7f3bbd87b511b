//! Scores and progress, in SQLite.
//!
//! Each read or write opens the file, does its work in one transaction and closes it. Any number
//! of processes can share it, and one that is killed leaves it as it was.

use std::path::Path;
use std::time::Duration;

use rusqlite::{
    Connection, ErrorCode, OpenFlags, OptionalExtension, Row, Transaction, TransactionBehavior,
    params,
};

use super::file::PATIENCE;
use super::games::{self, Bounds};
use super::replays::ReplayFolder;
use crate::profile::{
    Entry, GameId, GameState, LIST_LENGTH, NO_INITIALS, Records, Refiling, Score,
};
use crate::replay::SavedGame;

/// What a kind of database file holds.
pub(super) struct Schema {
    /// Marks a file as this kind.
    pub application_id: i32,
    /// Step `n` turns version `n` into `n + 1`. A released step never changes.
    pub migrations: &'static [&'static str],
}

const SCHEMA: Schema = Schema {
    // "carm"
    application_id: 0x6361_726d,
    migrations: &[
        "
    CREATE TABLE scores (
        serial INTEGER PRIMARY KEY,
        id INTEGER NOT NULL UNIQUE,
        table_name TEXT NOT NULL,
        table_digest INTEGER NOT NULL,
        initials TEXT NOT NULL,
        points INTEGER NOT NULL,
        played TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
    ) STRICT;
    CREATE TABLE levels_won (level TEXT PRIMARY KEY) STRICT;
",
        games::MIGRATION,
    ],
};

const BOUNDS: Bounds =
    Bounds { replays: 50, games: 2_000, places: LIST_LENGTH as u32, bytes: 64 << 20 };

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

pub(super) fn open(
    path: &Path,
    flags: OpenFlags,
    patience: Duration,
) -> Result<Connection, DatabaseError> {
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

/// The best scores on every list, and the levels won. It creates nothing.
pub fn read_records(path: &Path) -> Result<Records, DatabaseError> {
    if !path.exists() {
        return Ok(Records::default());
    }
    let mut connection = open(path, OpenFlags::empty(), PATIENCE)?;
    let snapshot = connection.transaction()?;
    // A file of the first schema, which has no games, is read as it is.
    let has_games = match SCHEMA.version(&snapshot)? {
        0 => return Ok(Records::default()),
        version => version > 1,
    };
    let game = if has_games { "game" } else { "NULL" };
    let mut best = snapshot.prepare(
        &format!("SELECT id, table_name, table_digest, initials, points, played, {game} FROM (
             SELECT *, row_number() OVER (PARTITION BY table_digest ORDER BY points DESC, serial) AS place FROM scores
         ) WHERE place <= ?1 ORDER BY points DESC, serial"),
    )?;
    let scores = best.query_map([LIST_LENGTH as i64], |row| score_in(row, row.get(3)?))?;
    let mut levels = snapshot.prepare("SELECT level FROM levels_won ORDER BY rowid")?;
    let latest = "SELECT initials FROM scores WHERE initials <> ?1 ORDER BY serial DESC LIMIT 1";
    Ok(Records {
        scores: scores.collect::<Result<_, _>>()?,
        levels_won: levels.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?,
        initials: snapshot.query_row(latest, [NO_INITIALS], |row| row.get(0)).optional()?,
        games: if has_games { games::read(&snapshot, "")? } else { Vec::new() },
    })
}

/// Writes all of the entries, or none.
pub fn write_entries(
    path: &Path,
    entries: &[Entry],
    patience: Duration,
) -> Result<(), DatabaseError> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let mut connection = open(path, OpenFlags::SQLITE_OPEN_CREATE, patience)?;
    let change = SCHEMA.begin_change(&mut connection)?;
    for entry in entries {
        match entry {
            Entry::Score(score) => change.execute(
                "INSERT INTO scores (id, table_name, table_digest, initials, points, game) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
                 ON CONFLICT (id) DO UPDATE SET initials = ?4, points = max(points, ?5),
                     played = iif(?5 > points, excluded.played, played)",
                params![score.id, score.table, score.version.cast_signed(), score.initials, i64::try_from(score.points).unwrap_or(i64::MAX), score.game.map(|game| game.0)],
            )?,
            Entry::LevelWon(level) => change.execute("INSERT OR IGNORE INTO levels_won VALUES (?1)", [level])?,
        };
    }
    Ok(change.commit()?)
}

/// Writes a game's replay and its row, and removes what is then past the bounds.
pub fn write_game(path: &Path, game: &SavedGame, patience: Duration) -> Result<(), DatabaseError> {
    let folder = ReplayFolder::own(path);
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let mut connection = open(path, OpenFlags::SQLITE_OPEN_CREATE, patience)?;
    // A database that cannot take the row gets no file that nothing would ever remove.
    SCHEMA.update(&mut connection)?;
    let bytes = folder.write(game)?;
    let change = SCHEMA.begin_change(&mut connection)?;
    games::put(&change, "", &game.entry, bytes)?;
    let is_running = game.entry.state == GameState::Running;
    let dropped = if is_running { Vec::new() } else { games::prune(&change, "", BOUNDS)? };
    change.commit()?;
    dropped.into_iter().for_each(|id| folder.remove(id));
    Ok(())
}

/// Moves the scores that the first release filed under a table's text to that table's version.
pub fn refile(path: &Path, Refiling { from, to }: Refiling) -> Result<(), DatabaseError> {
    let mut connection = open(path, OpenFlags::empty(), PATIENCE)?;
    let change = SCHEMA.begin_change(&mut connection)?;
    let statement = "UPDATE scores SET table_digest = ?2 WHERE table_digest = ?1";
    change.execute(statement, [from.cast_signed(), to.cast_signed()])?;
    Ok(change.commit()?)
}

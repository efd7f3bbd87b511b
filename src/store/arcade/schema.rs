//! The file, its tables, and how it is shared with other processes.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::arcade::Identity;
use crate::store::file::PATIENCE;
use crate::store::games;
use crate::store::replays::ReplayFolder;
use crate::store::sqlite::{DatabaseError, Schema, create};

/// A step only adds, since an older server may still be running when a newer command takes it.
pub(super) const SCHEMA: Schema = Schema {
    // "cara"
    application_id: 0x6361_7261,
    migrations: &["
        CREATE TABLE players (
            player TEXT PRIMARY KEY,
            is_guest INTEGER NOT NULL,
            name TEXT,
            settings TEXT NOT NULL DEFAULT ''
        ) STRICT;
        CREATE TABLE scores (
            player TEXT NOT NULL REFERENCES players,
            table_name TEXT NOT NULL,
            table_digest INTEGER NOT NULL,
            points INTEGER NOT NULL,
            played TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
            PRIMARY KEY (player, table_digest)
        ) STRICT;
        CREATE TABLE levels_won (player TEXT NOT NULL REFERENCES players, level TEXT NOT NULL, PRIMARY KEY (player, level)) STRICT;
        CREATE TABLE bans (fingerprint TEXT PRIMARY KEY) STRICT;
    ", "CREATE INDEX best_first ON scores (table_digest, points DESC, played)", games::MIGRATION, "
        CREATE TABLE todays_scores (
            player TEXT NOT NULL REFERENCES players,
            table_name TEXT NOT NULL,
            table_digest INTEGER NOT NULL,
            points INTEGER NOT NULL,
            played TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
            game INTEGER,
            PRIMARY KEY (player, table_digest)
        ) STRICT;
        CREATE INDEX todays_best_first ON todays_scores (table_digest, points DESC, played);
        CREATE INDEX todays_oldest_first ON todays_scores (played);
        CREATE INDEX by_player ON scores (table_digest, player, points);
        CREATE TABLE ratings (player TEXT PRIMARY KEY, rating REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL) STRICT;
        CREATE INDEX highest_first ON ratings (rating DESC);
        CREATE TABLE ban_ends (fingerprint TEXT PRIMARY KEY, until INTEGER NOT NULL) STRICT;
        CREATE VIEW bans_in_force AS SELECT fingerprint AS target, until FROM bans LEFT JOIN ban_ends USING (fingerprint)
            WHERE until IS NULL OR until > unixepoch();
        CREATE TABLE message (words TEXT NOT NULL) STRICT;
        CREATE TABLE adjourned (room TEXT NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL, replay BLOB NOT NULL) STRICT;
    "],
};

const GUEST: &str = "guest:";

#[derive(Debug)]
pub struct ArcadeDatabase {
    pub(super) connection: Connection,
    pub(super) replays: ReplayFolder,
}

/// What stands for someone in a `player` column.
pub(super) fn key_of(identity: &Identity) -> String {
    match identity {
        Identity::Key(fingerprint) => fingerprint.clone(),
        Identity::Guest(number) => format!("{GUEST}{number:016x}"),
    }
}

pub(super) fn identity_of(key: String) -> Identity {
    let number = key.strip_prefix(GUEST).and_then(|digits| u64::from_str_radix(digits, 16).ok());
    number.map_or(Identity::Key(key), Identity::Guest)
}

impl ArcadeDatabase {
    pub fn open(path: &Path) -> Result<Self, DatabaseError> {
        let mut connection = create(path, PATIENCE)?;
        SCHEMA.update(&mut connection)?;
        Ok(Self { connection, replays: ReplayFolder::of_arcade(path) })
    }

    /// Sets how long to wait for another process that has the file locked.
    pub fn set_patience(&self, patience: Duration) -> Result<(), DatabaseError> {
        Ok(self.connection.busy_timeout(patience)?)
    }

    /// Turns on SQLite's write-ahead log, with which readers and a writer never wait for each
    /// other. It fails while another process is in the middle of using the file without the log.
    pub fn share(&self) -> Result<(), DatabaseError> {
        // The log is copied back after every change, so that the file alone is up to date.
        self.connection.pragma_update(None, "wal_autocheckpoint", 1)?;
        Ok(self.connection.pragma_update(None, "journal_mode", "WAL")?)
    }

    /// Changes whenever another process has written to the file.
    pub fn outside_version(&self) -> Result<i64, DatabaseError> {
        Ok(self.connection.query_row("PRAGMA data_version", [], |row| row.get(0))?)
    }

    /// Takes the write lock.
    pub(super) fn begin(&self) -> rusqlite::Result<Transaction<'_>> {
        Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)
    }
}

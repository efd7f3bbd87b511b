//! Scores and progress, in SQLite.
//!
//! Each read or write opens the file, does its work in one transaction and closes it. Any number
//! of processes can share it, and one that is killed leaves it as it was.

use std::path::Path;
use std::time::Duration;

use rusqlite::{OptionalExtension, params};

use super::file::PATIENCE;
use super::games::{self, Bounds};
use super::replays::ReplayFolder;
use super::sqlite::{DatabaseError, Schema, create, open, score_in, signed};
use crate::profile::{Entry, GameState, LIST_LENGTH, NO_INITIALS, Records, Refiling};
use crate::replay::SavedGame;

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

/// Whose terminal it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum User {
    Owner,
    /// Someone let in by `ForceCommand`. They share only the high scores with the account, and
    /// have no shell to be suspended to.
    Visitor,
}

impl User {
    /// What their games are filed under.
    fn key(self) -> &'static str {
        match self {
            Self::Owner => "",
            Self::Visitor => "kiosk",
        }
    }
}

/// The best scores on every list, and the levels won. It creates nothing.
pub fn read_records(path: &Path) -> Result<Records, DatabaseError> {
    if !path.exists() {
        return Ok(Records::default());
    }
    let mut connection = open(path, PATIENCE)?;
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
        achievements: levels.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?,
        initials: snapshot.query_row(latest, [NO_INITIALS], |row| row.get(0)).optional()?,
        games: if has_games { games::read(&snapshot, User::Owner.key())? } else { Vec::new() },
    })
}

/// Writes all of the entries, or none.
pub fn write_entries(
    path: &Path,
    entries: &[Entry],
    patience: Duration,
) -> Result<(), DatabaseError> {
    let mut connection = create(path, patience)?;
    let change = SCHEMA.begin_change(&mut connection)?;
    for entry in entries {
        match entry {
            Entry::Score(score) => change.execute(
                "INSERT INTO scores (id, table_name, table_digest, initials, points, game) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
                 ON CONFLICT (id) DO UPDATE SET initials = ?4, points = max(points, ?5),
                     played = iif(?5 > points, excluded.played, played)",
                params![score.id, score.table, score.version.cast_signed(), score.initials, signed(score.points), score.game.map(|game| game.0)],
            )?,
            Entry::Achievement(level) => change.execute("INSERT OR IGNORE INTO levels_won VALUES (?1)", [level])?,
        };
    }
    Ok(change.commit()?)
}

/// Writes a game's replay and its row, and removes what is then past the bounds.
pub fn write_game(
    path: &Path,
    game: &SavedGame,
    user: User,
    patience: Duration,
) -> Result<(), DatabaseError> {
    let folder = ReplayFolder::own(path);
    let mut connection = create(path, patience)?;
    // A database that cannot take the row gets no file that nothing would ever remove.
    SCHEMA.update(&mut connection)?;
    let bytes = folder.write(game)?;
    let change = SCHEMA.begin_change(&mut connection)?;
    games::put(&change, user.key(), &game.entry, bytes)?;
    let is_running = game.entry.state == GameState::Running;
    let dropped = if is_running { Vec::new() } else { games::prune(&change, user.key(), BOUNDS)? };
    change.commit()?;
    dropped.into_iter().for_each(|id| folder.remove(id));
    Ok(())
}

/// Moves the scores that the first release filed under a table's text to that table's version.
pub fn refile(path: &Path, Refiling { from, to }: Refiling) -> Result<(), DatabaseError> {
    let mut connection = open(path, PATIENCE)?;
    let change = SCHEMA.begin_change(&mut connection)?;
    let statement = "UPDATE scores SET table_digest = ?2 WHERE table_digest = ?1";
    change.execute(statement, [from.cast_signed(), to.cast_signed()])?;
    Ok(change.commit()?)
}

//! The `games` table, which the player's database and a server's both have. It says which replays
//! are kept, and holds what statistics are made from.

use rusqlite::{Connection, Result, Row, params};

use super::sqlite::signed;
use crate::profile::{GameEntry, GameId, GameState, Shots};

/// The step of both schemas that adds it. In the player's own database `player` is empty, unless
/// the game is a kiosk's.
pub const MIGRATION: &str = "
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        player TEXT NOT NULL,
        table_name TEXT NOT NULL,
        kind TEXT NOT NULL,
        list INTEGER,
        points INTEGER NOT NULL,
        ticks INTEGER NOT NULL,
        played INTEGER NOT NULL,
        state TEXT NOT NULL,
        made INTEGER NOT NULL,
        missed INTEGER NOT NULL,
        left_drains INTEGER NOT NULL,
        middle_drains INTEGER NOT NULL,
        right_drains INTEGER NOT NULL,
        bytes INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX latest_first ON games (player, played DESC);
    CREATE INDEX with_replay ON games (played, bytes) WHERE bytes > 0;
    ALTER TABLE scores ADD COLUMN game INTEGER;
    CREATE INDEX by_game ON scores (game);
";

const STATES: [(&str, GameState); 3] =
    [("running", GameState::Running), ("kept", GameState::Kept), ("finished", GameState::Finished)];

/// How much is kept.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// A player's latest replays, and the games of theirs that count for statistics.
    pub replays: u32,
    pub games: u32,
    /// A score within so many places of the top of its list keeps its replay, however old.
    pub places: u32,
    /// Of all replays together. Past it the oldest go, but those on lists or waiting only last.
    pub bytes: i64,
}

/// Whether the game in hand is on a list, with the number of places as `?1`.
const IS_LISTED: &str = "EXISTS (SELECT 1 FROM scores AS own WHERE own.game = games.id AND (
    SELECT count(*) FROM (SELECT 1 FROM scores WHERE table_digest = own.table_digest AND points > own.points LIMIT ?1)
) < ?1)";

/// Adds a game, or brings it up to date. A running one's later saves change only its file, so that
/// they cost the database nothing.
pub fn put(database: &Connection, player: &str, game: &GameEntry, bytes: usize) -> Result<()> {
    let state = STATES.iter().find(|state| state.1 == game.state).map(|state| state.0);
    let is_running = "SELECT 1 FROM games WHERE id = ?1 AND state = 'running' AND bytes > 0";
    if game.state == GameState::Running
        && bytes > 0
        && database.prepare_cached(is_running)?.exists([game.id.0])?
    {
        return Ok(());
    }
    if game.state == GameState::Kept {
        let statement = "UPDATE games SET state = 'finished' WHERE (player, table_name, state) = (?1, ?2, 'kept')";
        database.execute(statement, [player, &game.table])?;
    }
    let Shots { made, missed, drains: [left, middle, right] } = game.shots;
    let [points, ticks, played, bytes] =
        [game.points, game.ticks, game.played, bytes as u64].map(signed);
    let list = game.list.map(u64::cast_signed);
    database.execute(
        "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            game.id.0, player, game.table, game.kind, list, points, ticks, played, state, made,
            missed, left, middle, right, bytes
        ],
    )?;
    Ok(())
}

/// Forgets what is past the bounds, and gives the games whose files are to go.
pub fn prune(database: &Connection, player: &str, bounds: Bounds) -> Result<Vec<GameId>> {
    let statement = format!(
        "UPDATE games SET bytes = 0 WHERE bytes > 0 AND id IN (
             SELECT id FROM games WHERE player = ?2 AND state = 'finished' ORDER BY played DESC LIMIT -1 OFFSET ?3
         ) AND NOT {IS_LISTED} RETURNING id"
    );
    let id = |row: &Row<'_>| row.get(0).map(GameId);
    let mut dropped: Vec<GameId> = (database.prepare(&statement)?)
        .query_map(params![bounds.places, player, bounds.replays], id)?
        .collect::<Result<_>>()?;
    let total = "SELECT coalesce(sum(bytes), 0) FROM games WHERE bytes > 0";
    let excess = database.query_row(total, [], |row| row.get::<_, i64>(0))? - bounds.bytes;
    if excess > 0 {
        // A tenth more goes than must, so that this is seldom needed.
        let statement = format!(
            "UPDATE games SET bytes = 0 WHERE id IN (SELECT id FROM (
                 SELECT id, sum(bytes) OVER (ORDER BY state <> 'finished' OR {IS_LISTED}, played, id) - bytes AS freed
                 FROM games WHERE bytes > 0
             ) WHERE freed < ?2) RETURNING id"
        );
        let mut statement = database.prepare(&statement)?;
        for game in statement.query_map(params![bounds.places, excess + bounds.bytes / 10], id)? {
            dropped.push(game?);
        }
    }
    for game in &dropped {
        database.execute("UPDATE scores SET game = NULL WHERE game = ?1", [game.0])?;
    }
    database.execute(
        "DELETE FROM games WHERE bytes = 0 AND id IN (
             SELECT id FROM games WHERE player = ?1 ORDER BY played DESC LIMIT -1 OFFSET ?2)",
        params![player, bounds.games],
    )?;
    Ok(dropped)
}

/// A player's games, the latest first.
pub fn read(database: &Connection, player: &str) -> Result<Vec<GameEntry>> {
    let entry = |row: &Row<'_>| {
        let number = |column| row.get::<_, i64>(column).map(|it| it.max(0).cast_unsigned());
        let state: String = row.get("state")?;
        Ok(GameEntry {
            id: GameId(row.get("id")?),
            table: row.get("table_name")?,
            kind: row.get("kind")?,
            list: row.get::<_, Option<i64>>("list")?.map(i64::cast_unsigned),
            points: number("points")?,
            ticks: number("ticks")?,
            played: number("played")?,
            state: STATES.iter().find(|it| it.0 == state).map_or(GameState::Finished, |it| it.1),
            shots: Shots {
                made: row.get("made")?,
                missed: row.get("missed")?,
                drains: [
                    row.get("left_drains")?,
                    row.get("middle_drains")?,
                    row.get("right_drains")?,
                ],
            },
            has_replay: number("bytes")? > 0,
        })
    };
    let mut games =
        database.prepare("SELECT * FROM games WHERE player = ?1 ORDER BY played DESC")?;
    games.query_map([player], entry)?.collect()
}

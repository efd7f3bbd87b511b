//! Each player's own: their name, settings, progress and games.

use std::collections::HashSet;

use rusqlite::{Connection, OptionalExtension, params};

use super::board;
use super::change::{BOUNDS, Change, GUEST_BOUNDS};
use super::schema::{ArcadeDatabase, key_of};
use crate::arcade::Identity;
use crate::profile::{Entry, GameId, GameState, Records, Settings};
use crate::store::games;
use crate::store::settings::parse_settings;
use crate::store::sqlite::DatabaseError;

/// What a returning player left here.
#[derive(Clone, Debug, Default)]
pub struct StoredPlayer {
    pub name: Option<String>,
    pub settings: Settings,
    pub records: Records,
    /// Why some of it could not be read, in which case that part has its usual values.
    pub trouble: Option<String>,
}

pub(super) fn name_and_settings(
    connection: &Connection,
    identity: &Identity,
) -> rusqlite::Result<(Option<String>, String)> {
    let query = "SELECT name, settings FROM players WHERE player = ?1";
    let row = connection.query_row(query, [key_of(identity)], |row| Ok((row.get(0)?, row.get(1)?)));
    Ok(row.optional()?.unwrap_or_default())
}

impl ArcadeDatabase {
    /// A player as they will be once their `unsaved` changes are saved.
    pub fn stored_player(
        &self,
        identity: &Identity,
        unsaved: &[Change],
    ) -> Result<StoredPlayer, DatabaseError> {
        let (mut name, mut text) = name_and_settings(&self.connection, identity)?;
        let mut levels =
            self.connection.prepare("SELECT level FROM levels_won WHERE player = ?1")?;
        let achievements =
            levels.query_map([key_of(identity)], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let games = games::read(&self.connection, &key_of(identity))?;
        let mut records = Records { achievements, games, ..Records::default() };
        for change in unsaved {
            match change {
                Change::Name(new) => name = Some(new.clone()),
                Change::Settings(edit) => text = edit.apply(&text).unwrap_or(text),
                Change::Keep(Entry::Achievement(level)) => records.win(level),
                Change::Game(game) => records.put_game(game.entry.clone()),
                Change::Keep(Entry::Score(_)) => {}
            }
        }
        let (settings, trouble) = match parse_settings("stored settings", text.as_bytes()) {
            Ok(settings) => (settings, None),
            Err(error) => (Settings::default(), Some(error.cause)),
        };
        Ok(StoredPlayer { name, settings, records, trouble })
    }

    /// Makes all of the changes, or none.
    pub fn change<'c>(
        &self,
        changes: impl IntoIterator<Item = (&'c Identity, &'c Change)>,
    ) -> Result<(), DatabaseError> {
        let batch = self.begin()?;
        let mut ended = HashSet::new();
        for (identity, change) in changes {
            let player = key_of(identity);
            batch.execute(
                "INSERT OR IGNORE INTO players (player, is_guest) VALUES (?1, ?2)",
                params![player, identity.is_guest()],
            )?;
            match change {
                Change::Name(name) => batch
                    .execute("UPDATE players SET name = ?2 WHERE player = ?1", [&player, name])?,
                Change::Settings(edit) => {
                    // Text that cannot be edited is left as it is. Its owner is told on arriving.
                    let (_, text) = name_and_settings(&batch, identity)?;
                    let text = edit.apply(&text).unwrap_or(text);
                    batch.execute(
                        "UPDATE players SET settings = ?2 WHERE player = ?1",
                        [&player, &text],
                    )?
                }
                Change::Game(game) => {
                    // Everyone's scores are in this batch, and must not wait on one file.
                    match self.replays.write(game) {
                        Ok(bytes) => games::put(&batch, &player, &game.entry, bytes)?,
                        Err(trouble) => tracing::error!(%trouble, "cannot save a replay"),
                    }
                    ended.extend((game.entry.state != GameState::Running).then_some(identity));
                    continue;
                }
                Change::Keep(Entry::Achievement(level)) => batch.execute(
                    "INSERT OR IGNORE INTO levels_won VALUES (?1, ?2)",
                    [&player, level],
                )?,
                Change::Keep(Entry::Score(score)) => board::put(&batch, &player, score)?,
            };
        }
        let mut dropped = Vec::new();
        for identity in ended {
            let bounds = if identity.is_guest() { GUEST_BOUNDS } else { BOUNDS };
            dropped.extend(games::prune(&batch, &key_of(identity), bounds)?);
        }
        batch.commit()?;
        dropped.into_iter().for_each(|id| self.replays.remove(id));
        Ok(())
    }

    pub fn replay(&self, id: GameId) -> Result<Vec<u8>, String> {
        self.replays.read(id)
    }

    /// The names that keys own, each with its fingerprint.
    pub fn names(&self) -> Result<Vec<(String, String)>, DatabaseError> {
        let mut names = self.connection.prepare(
            "SELECT name, player FROM players WHERE NOT is_guest AND name NOT NULL ORDER BY name",
        )?;
        Ok(names.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?)
    }

    /// Whether anything is stored for this key.
    pub fn knows(&self, fingerprint: &str) -> Result<bool, DatabaseError> {
        Ok(self
            .connection
            .prepare("SELECT 1 FROM players WHERE player = ?1")?
            .exists([fingerprint])?)
    }
}

//! A server's players, their best scores and its bans, in a database apart from the operator's own.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, OptionalExtension, params};

use super::database::{DatabaseError, PATIENCE, Schema, open, score_in};
use super::games::{self, Bounds};
use super::replays::ReplayFolder;
use super::settings::{SettingsEdit, parse_settings};
use crate::arcade::{Identity, shown_name};
use crate::profile::{
    Day, Entry, GameId, GameState, LIST_LENGTH, Records, Refiling, Score, Settings,
};
use crate::replay::SavedGame;

const SCHEMA: Schema = Schema {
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
    ", "CREATE INDEX best_first ON scores (table_digest, points DESC, played)", games::MIGRATION],
};

/// More places keep their replays than are shown, since a ban or a removal can bring one up.
const BOUNDS: Bounds = Bounds { replays: 10, games: 200, places: 50, bytes: 1 << 30 };
const GUEST_BOUNDS: Bounds = Bounds { replays: 0, games: 0, ..BOUNDS };

/// The leaderboard has the lists of so many of the latest daily challenges.
const DAYS_SHOWN: u32 = 2;

/// Each score with its `owner`. Guests cannot prove who they are, so all who use one name count as
/// one player; otherwise each visit would take another place on the leaderboard.
const OWNED: &str = "SELECT scores.rowid AS id, *,
    iif(is_guest, 'guest ' || lower(coalesce(name, '')), player) AS owner
    FROM scores JOIN players USING (player) WHERE player NOT IN bans";

/// One table's scores from the best down. It walks an index, so the rows below the last place on
/// the list are neither read nor sorted.
fn best_first() -> String {
    format!(
        "SELECT id, table_name, table_digest, name, points, played, game, is_guest, owner FROM ({OWNED})
         WHERE table_digest = ?1 ORDER BY points DESC, played"
    )
}

/// What a returning player left here.
#[derive(Clone, Debug, Default)]
pub struct StoredPlayer {
    pub name: Option<String>,
    pub settings: Settings,
    pub records: Records,
    /// Why some of it could not be read, in which case that part has its usual values.
    pub trouble: Option<String>,
}

/// Something new about a player.
#[derive(Clone, Debug)]
pub enum Change {
    Keep(Entry),
    Game(Box<SavedGame>),
    Settings(SettingsEdit),
    Name(String),
}

impl Change {
    /// Of a guest, only scores, with their replays and the name on them, are kept.
    pub fn is_kept_for(&self, identity: &Identity) -> bool {
        match self {
            Self::Keep(Entry::Score(_)) | Self::Name(_) => true,
            Self::Game(game)
                if game.entry.list.is_some() && game.entry.state != GameState::Running =>
            {
                true
            }
            _ => !identity.is_guest(),
        }
    }

    /// Adds it to one player's changes, merged with any that it overlaps. However much they do,
    /// their list stays short.
    pub fn join(self, changes: &mut Vec<Self>) {
        for earlier in changes.iter_mut() {
            match (earlier, &self) {
                (Self::Settings(edit), Self::Settings(later)) => return edit.extend(later.clone()),
                (Self::Name(name), Self::Name(later)) => return name.clone_from(later),
                (Self::Keep(Entry::Score(best)), Self::Keep(Entry::Score(score)))
                    if best.version == score.version =>
                {
                    if score.points > best.points {
                        best.clone_from(score);
                    }
                    return;
                }
                (Self::Game(game), Self::Game(later)) if game.entry.id == later.entry.id => {
                    return game.clone_from(later);
                }
                (Self::Keep(entry), Self::Keep(later)) if entry == later => return,
                _ => {}
            }
        }
        let games = changes.iter().filter(|change| matches!(change, Self::Game(_))).count();
        if games < BOUNDS.replays as usize || !matches!(self, Self::Game(_)) {
            changes.push(self);
        }
    }
}

#[derive(Debug)]
pub struct ArcadeDatabase(Connection, ReplayFolder);

fn key_of(identity: &Identity) -> String {
    match identity {
        Identity::Key(fingerprint) => fingerprint.clone(),
        Identity::Guest(number) => format!("guest:{number:016x}"),
    }
}

fn name_and_settings(
    connection: &Connection,
    identity: &Identity,
) -> rusqlite::Result<(Option<String>, String)> {
    let query = "SELECT name, settings FROM players WHERE player = ?1";
    let row = connection.query_row(query, [key_of(identity)], |row| Ok((row.get(0)?, row.get(1)?)));
    Ok(row.optional()?.unwrap_or_default())
}

impl ArcadeDatabase {
    pub fn open(path: &Path) -> Result<Self, DatabaseError> {
        path.parent().map(std::fs::create_dir_all).transpose()?;
        let mut connection = open(path, OpenFlags::SQLITE_OPEN_CREATE, PATIENCE)?;
        SCHEMA.update(&mut connection)?;
        Ok(Self(connection, ReplayFolder::of_arcade(path)))
    }

    /// Sets how long to wait for another process that has the file locked.
    pub fn set_patience(&self, patience: Duration) -> Result<(), DatabaseError> {
        Ok(self.0.busy_timeout(patience)?)
    }

    /// Turns on SQLite's write-ahead log, with which readers and a writer never wait for each
    /// other. It fails while another process is in the middle of using the file without the log.
    pub fn share(&self) -> Result<(), DatabaseError> {
        // The log is copied back after every change, so that the file alone is up to date.
        self.0.pragma_update(None, "wal_autocheckpoint", 1)?;
        Ok(self.0.pragma_update(None, "journal_mode", "WAL")?)
    }

    /// Changes whenever another process has written to the file.
    pub fn outside_version(&self) -> Result<i64, DatabaseError> {
        Ok(self.0.query_row("PRAGMA data_version", [], |row| row.get(0))?)
    }

    /// A player as they will be once their `unsaved` changes are saved.
    pub fn stored_player(
        &self,
        identity: &Identity,
        unsaved: &[Change],
    ) -> Result<StoredPlayer, DatabaseError> {
        let (mut name, mut text) = name_and_settings(&self.0, identity)?;
        let mut levels = self.0.prepare("SELECT level FROM levels_won WHERE player = ?1")?;
        let levels_won =
            levels.query_map([key_of(identity)], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let games = games::read(&self.0, &key_of(identity))?;
        let mut records = Records { levels_won, games, ..Records::default() };
        for change in unsaved {
            match change {
                Change::Name(new) => name = Some(new.clone()),
                Change::Settings(edit) => text = edit.apply(&text).unwrap_or(text),
                Change::Keep(Entry::LevelWon(level)) => records.win(level),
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
        &mut self,
        changes: impl IntoIterator<Item = (&'c Identity, &'c Change)>,
    ) -> Result<(), DatabaseError> {
        let batch = self.0.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
        let mut ended = HashSet::new();
        for (identity, change) in changes {
            let player = key_of(identity);
            batch.execute(
                "INSERT OR IGNORE INTO players (player, is_guest) VALUES (?1, ?2)",
                params![player, identity.is_guest()],
            )?;
            match change {
                Change::Name(name) => batch.execute("UPDATE players SET name = ?2 WHERE player = ?1", [&player, name])?,
                Change::Settings(edit) => {
                    // Text that cannot be edited is left as it is. Its owner is told on arriving.
                    let (_, text) = name_and_settings(&batch, identity)?;
                    let text = edit.apply(&text).unwrap_or(text);
                    batch.execute("UPDATE players SET settings = ?2 WHERE player = ?1", [&player, &text])?
                }
                Change::Game(game) => {
                    // Everyone's scores are in this batch, and must not wait on one file.
                    match self.1.write(game) {
                        Ok(bytes) => games::put(&batch, &player, &game.entry, bytes)?,
                        Err(trouble) => tracing::error!(%trouble, "cannot save a replay"),
                    }
                    ended.extend((game.entry.state != GameState::Running).then_some(identity));
                    continue;
                }
                Change::Keep(Entry::LevelWon(level)) => batch.execute("INSERT OR IGNORE INTO levels_won VALUES (?1, ?2)", [&player, level])?,
                Change::Keep(Entry::Score(score)) => batch.execute(
                    "INSERT INTO scores (player, table_name, table_digest, points, game) VALUES (?1, ?2, ?3, ?4, ?5)
                     ON CONFLICT DO UPDATE SET points = ?4, game = ?5, played = excluded.played WHERE ?4 > points",
                    params![player, score.table, score.version.cast_signed(), i64::try_from(score.points).unwrap_or(i64::MAX), score.game.map(|game| game.0)],
                )?,
            };
        }
        let mut dropped = Vec::new();
        for identity in ended {
            let bounds = if identity.is_guest() { GUEST_BOUNDS } else { BOUNDS };
            dropped.extend(games::prune(&batch, &key_of(identity), bounds)?);
        }
        batch.commit()?;
        dropped.into_iter().for_each(|id| self.1.remove(id));
        Ok(())
    }

    pub fn replay(&self, id: GameId) -> Result<Vec<u8>, String> {
        self.1.read(id)
    }

    /// Moves scores to another list. A player who is on both keeps the better score.
    pub fn refile(&mut self, Refiling { from, to }: Refiling) -> Result<(), DatabaseError> {
        let batch = self.0.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
        for statement in [
            "INSERT INTO scores SELECT player, table_name, ?2, points, played, game FROM scores
             WHERE table_digest = ?1 ON CONFLICT DO UPDATE
             SET (points, played, game) = (excluded.points, excluded.played, excluded.game) WHERE excluded.points > points",
            "DELETE FROM scores WHERE table_digest = ?1 AND ?1 <> ?2",
        ] {
            batch.execute(statement, [from.cast_signed(), to.cast_signed()])?;
        }
        Ok(batch.commit()?)
    }

    /// The best players on each table, with their shown names for initials.
    pub fn leaderboard(&self) -> Result<Vec<Score>, DatabaseError> {
        let mut tables = self.0.prepare("SELECT DISTINCT table_digest FROM scores")?;
        let mut ranking = self.0.prepare(&best_first())?;
        let mut scores = Vec::new();
        let versions: Vec<i64> =
            tables.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let day = |version: &i64| Day::of_list(version.cast_unsigned());
        let latest = versions.iter().filter_map(day).max().unwrap_or_default();
        for version in
            versions.iter().filter(|it| day(it).is_none_or(|day| latest.0 - day.0 < DAYS_SHOWN))
        {
            let (mut rows, mut owners) = (ranking.query([version])?, HashSet::<String>::new());
            while owners.len() < LIST_LENGTH
                && let Some(row) = rows.next()?
            {
                if owners.insert(row.get("owner")?) {
                    let name: Option<String> = row.get("name")?;
                    scores.push(score_in(row, shown_name(name.as_deref(), row.get("is_guest")?))?);
                }
            }
        }
        scores.sort_by_cached_key(|score| (Reverse(score.points), score.played.clone()));
        Ok(scores)
    }

    /// The names that keys own, each with its fingerprint.
    pub fn names(&self) -> Result<Vec<(String, String)>, DatabaseError> {
        let mut names = self.0.prepare(
            "SELECT name, player FROM players WHERE NOT is_guest AND name NOT NULL ORDER BY name",
        )?;
        Ok(names.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?)
    }

    /// Whether anything is stored for this key.
    pub fn knows(&self, fingerprint: &str) -> Result<bool, DatabaseError> {
        Ok(self.0.prepare("SELECT 1 FROM players WHERE player = ?1")?.exists([fingerprint])?)
    }

    pub fn bans(&self) -> Result<Vec<String>, DatabaseError> {
        let mut bans = self.0.prepare("SELECT fingerprint FROM bans")?;
        Ok(bans.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    pub fn set_banned(&self, fingerprint: &str, banned: bool) -> Result<(), DatabaseError> {
        let statement = if banned {
            "INSERT OR IGNORE INTO bans VALUES (?1)"
        } else {
            "DELETE FROM bans WHERE fingerprint = ?1"
        };
        Ok(self.0.execute(statement, [fingerprint]).map(drop)?)
    }

    /// Removes one of the scores that [`Self::leaderboard`] gave, and any lower one behind it.
    pub fn remove_score(&self, score: &Score) -> Result<(), DatabaseError> {
        let statement = format!(
            "WITH owned AS ({OWNED}) DELETE FROM scores WHERE rowid IN (SELECT id FROM owned
                 WHERE (owner, table_digest) = (SELECT owner, table_digest FROM owned WHERE id = ?1))"
        );
        Ok(self.0.execute(&statement, [score.id]).map(drop)?)
    }
}

//! A server's players, their best scores and its bans, in a database apart from the operator's own.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;

use rusqlite::{Connection, OpenFlags, OptionalExtension, params};

use super::database::{DatabaseError, PATIENCE, Schema, open, score_in};
use super::settings::{edit_settings, parse_settings};
use crate::arcade::{Identity, shown_name};
use crate::profile::{Entry, LIST_LENGTH, Records, Refiling, Score, Settings};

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
    ", "CREATE INDEX best_first ON scores (table_digest, points DESC, played)"],
};

/// Each score with its `owner`. Guests cannot prove who they are, so all who use one name count as
/// one player; otherwise each visit would take another place on the leaderboard.
const OWNED: &str = "SELECT scores.rowid AS id, *,
    iif(is_guest, 'guest ' || lower(coalesce(name, '')), player) AS owner
    FROM scores JOIN players USING (player) WHERE player NOT IN bans";

/// One table's scores from the best down. It walks an index, so the rows below the last place on
/// the list are neither read nor sorted.
fn best_first() -> String {
    format!(
        "SELECT id, table_name, table_digest, name, points, played, is_guest, owner FROM ({OWNED})
         WHERE table_digest = ?1 ORDER BY points DESC, played"
    )
}

/// What a returning player left here.
#[derive(Clone, Debug, Default)]
pub struct StoredPlayer {
    pub name: Option<String>,
    pub settings: Settings,
    pub records: Records,
}

/// Something new about a player.
#[derive(Clone, Debug)]
pub enum Change {
    Keep(Entry),
    Settings(Box<Settings>),
    Name(String),
}

#[derive(Debug)]
pub struct ArcadeDatabase(Connection);

fn key_of(identity: &Identity) -> String {
    match identity {
        Identity::Key(fingerprint) => fingerprint.clone(),
        Identity::Guest(number) => format!("guest:{number:016x}"),
    }
}

impl ArcadeDatabase {
    pub fn open(path: &Path) -> Result<Self, DatabaseError> {
        path.parent().map(std::fs::create_dir_all).transpose()?;
        let mut connection = open(path, OpenFlags::SQLITE_OPEN_CREATE, PATIENCE)?;
        SCHEMA.begin_change(&mut connection)?.commit()?;
        Ok(Self(connection))
    }

    /// Changes whenever another process has written to the file.
    pub fn outside_version(&self) -> Result<i64, DatabaseError> {
        Ok(self.0.query_row("PRAGMA data_version", [], |row| row.get(0))?)
    }

    pub fn stored_player(&self, identity: &Identity) -> Result<StoredPlayer, DatabaseError> {
        let query = "SELECT name, settings FROM players WHERE player = ?1";
        let row = self.0.query_row(query, [key_of(identity)], |row| {
            Ok((row.get(0)?, row.get::<_, String>(1)?))
        });
        let (name, settings) = row.optional()?.unwrap_or_default();
        let mut levels = self.0.prepare("SELECT level FROM levels_won WHERE player = ?1")?;
        let levels_won =
            levels.query_map([key_of(identity)], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let settings = parse_settings("stored settings", settings.as_bytes()).unwrap_or_default();
        Ok(StoredPlayer { name, settings, records: Records { levels_won, ..Records::default() } })
    }

    /// Makes all of the changes, or none. Of a guest it keeps only scores and the name on them.
    pub fn change(&mut self, changes: &[(Identity, Change)]) -> Result<(), DatabaseError> {
        let batch = self.0.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
        for (identity, change) in changes {
            if identity.is_guest()
                && !matches!(change, Change::Keep(Entry::Score(_)) | Change::Name(_))
            {
                continue;
            }
            let player = key_of(identity);
            batch.execute(
                "INSERT OR IGNORE INTO players (player, is_guest) VALUES (?1, ?2)",
                params![player, identity.is_guest()],
            )?;
            match change {
                Change::Name(name) => batch.execute("UPDATE players SET name = ?2 WHERE player = ?1", [&player, name])?,
                Change::Settings(settings) => {
                    let text = edit_settings("", &Settings::default(), settings).unwrap_or_default();
                    batch.execute("UPDATE players SET settings = ?2 WHERE player = ?1", [&player, &text])?
                }
                Change::Keep(Entry::LevelWon(level)) => batch.execute("INSERT OR IGNORE INTO levels_won VALUES (?1, ?2)", [&player, level])?,
                Change::Keep(Entry::Score(score)) => batch.execute(
                    "INSERT INTO scores (player, table_name, table_digest, points) VALUES (?1, ?2, ?3, ?4)
                     ON CONFLICT DO UPDATE SET points = ?4, played = excluded.played WHERE ?4 > points",
                    params![player, score.table, score.version.cast_signed(), i64::try_from(score.points).unwrap_or(i64::MAX)],
                )?,
            };
        }
        Ok(batch.commit()?)
    }

    /// Moves scores to another list. A player who is on both keeps the better score.
    pub fn refile(&mut self, Refiling { from, to }: Refiling) -> Result<(), DatabaseError> {
        let batch = self.0.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
        for statement in [
            "INSERT INTO scores SELECT player, table_name, ?2, points, played FROM scores
             WHERE table_digest = ?1 ON CONFLICT DO UPDATE
             SET points = excluded.points, played = excluded.played WHERE excluded.points > points",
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
        for version in tables.query_map([], |row| row.get::<_, i64>(0))? {
            let (mut rows, mut owners) = (ranking.query([version?])?, HashSet::<String>::new());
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

#[cfg(test)]
mod tests {
    use super::*;

    fn record(
        database: &mut ArcadeDatabase,
        identity: &Identity,
        name: &str,
        version: u64,
        points: u64,
    ) {
        let (table, initials, played) = Default::default();
        let score = Score { id: 0, table, version, initials, points, played };
        let changes = [Change::Keep(Entry::Score(score)), Change::Name(name.into())];
        database.change(&changes.map(|change| (identity.clone(), change))).unwrap();
    }

    fn listed(database: &ArcadeDatabase) -> Vec<String> {
        let line = |score: Score| format!("{} {}", score.initials, score.points);
        database.leaderboard().unwrap().into_iter().map(line).collect()
    }

    #[test]
    fn guests_who_share_a_name_share_one_place_and_a_key_keeps_its_own() {
        let home = tempfile::tempdir().unwrap();
        let mut database = ArcadeDatabase::open(&home.path().join("arcade.db")).unwrap();
        record(&mut database, &Identity::Guest(1), "cy", 1, 10);
        record(&mut database, &Identity::Guest(2), "Cy", 1, 30);
        record(&mut database, &Identity::Guest(3), "Di", 1, 5);
        record(&mut database, &Identity::Key("SHA256:a".into()), "Cy", 1, 20);
        assert_eq!(listed(&database), ["Cy (guest) 30", "Cy 20", "Di (guest) 5"]);
        database.remove_score(&database.leaderboard().unwrap()[0]).unwrap();
        assert_eq!(listed(&database), ["Cy 20", "Di (guest) 5"]);
    }

    #[test]
    fn each_table_lists_its_own_best_and_finds_them_without_sorting_the_rest() {
        let mut database = ArcadeDatabase::open(Path::new(":memory:")).unwrap();
        for n in 1..=15 {
            record(&mut database, &Identity::Guest(n), &format!("G{n}"), 1, 100 + n);
        }
        record(&mut database, &Identity::Guest(1), "G1", 2, 7);
        let points: Vec<_> = database.leaderboard().unwrap().iter().map(|s| s.points).collect();
        assert_eq!(points, [115, 114, 113, 112, 111, 110, 109, 108, 107, 106, 7]);

        let mut ranking = database.0.prepare(&best_first()).unwrap();
        assert!(ranking.exists([1]).unwrap());
        assert_eq!(ranking.get_status(rusqlite::StatementStatus::Sort), 0);
    }

    #[test]
    fn refiling_keeps_each_players_better_score() {
        let mut database = ArcadeDatabase::open(Path::new(":memory:")).unwrap();
        for (name, version, points) in [("Cy", 1, 30), ("Cy", 2, 20), ("Di", 1, 5), ("Di", 2, 9)] {
            record(&mut database, &Identity::Key(name.into()), name, version, points);
        }
        database.refile(Refiling { from: 1, to: 2 }).unwrap();
        database.refile(Refiling { from: 2, to: 2 }).unwrap();
        assert_eq!(listed(&database), ["Cy 30", "Di 9"]);
        assert!(database.leaderboard().unwrap().iter().all(|score| score.version == 2));
    }

    #[test]
    fn a_file_of_the_first_schema_opens_whole() {
        let home = tempfile::tempdir().unwrap();
        let (path, key) = (home.path().join("arcade.db"), Identity::Key("SHA256:a".into()));
        let mut old = ArcadeDatabase(Connection::open(&path).unwrap());
        let first = Schema { migrations: &SCHEMA.migrations[..1], ..SCHEMA };
        first.begin_change(&mut old.0).unwrap().commit().unwrap();
        record(&mut old, &key, "Cy", 1, 20);
        old.change(&[(key.clone(), Change::Keep(Entry::LevelWon("one".into())))]).unwrap();
        old.set_banned("SHA256:b", true).unwrap();
        drop(old);

        let database = ArcadeDatabase::open(&path).unwrap();
        assert_eq!(listed(&database), ["Cy 20"]);
        assert_eq!(database.stored_player(&key).unwrap().records.levels_won, ["one"]);
        assert_eq!(database.bans().unwrap(), ["SHA256:b"]);
    }
}

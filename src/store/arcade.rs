//! A server's players, their best scores and its bans, in a database apart from the operator's own.

use std::path::Path;

use rusqlite::{Connection, OpenFlags, OptionalExtension, params};

use super::database::{DatabaseError, PATIENCE, Schema, open, score_in};
use super::settings::{edit_settings, parse_settings};
use crate::arcade::{Identity, shown_name};
use crate::profile::{Entry, LIST_LENGTH, Records, Score, Settings};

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
    "],
};

/// Each score with its `owner`. Guests cannot prove who they are, so all who use one name count as
/// one player; otherwise each visit would take another place on the leaderboard.
const OWNED: &str = "SELECT scores.rowid AS id, *,
    iif(is_guest, 'guest ' || lower(coalesce(name, '')), player) AS owner
    FROM scores JOIN players USING (player) WHERE player NOT IN bans";

/// What a returning player left here.
#[derive(Clone, Debug, Default)]
pub struct Belongings {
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
pub struct Register(Connection);

fn key_of(identity: &Identity) -> String {
    match identity {
        Identity::Key(fingerprint) => fingerprint.clone(),
        Identity::Guest(number) => format!("guest:{number:016x}"),
    }
}

impl Register {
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

    pub fn belongings(&self, identity: &Identity) -> Result<Belongings, DatabaseError> {
        let query = "SELECT name, settings FROM players WHERE player = ?1";
        let row = self.0.query_row(query, [key_of(identity)], |row| {
            Ok((row.get(0)?, row.get::<_, String>(1)?))
        });
        let (name, settings) = row.optional()?.unwrap_or_default();
        let mut levels = self.0.prepare("SELECT level FROM levels_won WHERE player = ?1")?;
        let levels_won =
            levels.query_map([key_of(identity)], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let settings = parse_settings("stored settings", settings.as_bytes()).unwrap_or_default();
        Ok(Belongings { name, settings, records: Records { levels_won, ..Records::default() } })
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
                    params![player, score.table, score.digest.cast_signed(), i64::try_from(score.points).unwrap_or(i64::MAX)],
                )?,
            };
        }
        Ok(batch.commit()?)
    }

    /// The best players on each table, with their shown names for initials.
    pub fn leaderboard(&self) -> Result<Vec<Score>, DatabaseError> {
        // SQLite takes a group's other columns from the row that has its `max`.
        let mut best = self.0.prepare(&format!(
            "SELECT id, table_name, table_digest, name, best, played, is_guest FROM (
                 SELECT *, row_number() OVER (PARTITION BY table_digest ORDER BY best DESC, played) AS place
                 FROM (SELECT *, max(points) AS best FROM ({OWNED}) GROUP BY owner, table_digest)
             ) WHERE place <= ?1 ORDER BY best DESC, played",
        ))?;
        let scores = best.query_map([LIST_LENGTH as i64], |row| {
            score_in(row, shown_name(row.get::<_, Option<String>>(3)?.as_deref(), row.get(6)?))
        })?;
        Ok(scores.collect::<Result<_, _>>()?)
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

    #[test]
    fn guests_who_share_a_name_share_one_place_and_a_key_keeps_its_own() {
        let home = tempfile::tempdir().unwrap();
        let mut register = Register::open(&home.path().join("arcade.db")).unwrap();
        for (identity, name, points) in [
            (Identity::Guest(1), "cy", 10),
            (Identity::Guest(2), "Cy", 30),
            (Identity::Guest(3), "Di", 5),
            (Identity::Key("SHA256:a".into()), "Cy", 20),
        ] {
            let (table, initials, played) = Default::default();
            let score = Score { id: 0, table, digest: 1, initials, points, played };
            let changes = [Change::Keep(Entry::Score(score)), Change::Name(name.into())];
            register.change(&changes.map(|change| (identity.clone(), change))).unwrap();
        }
        let listed = || -> Vec<String> {
            let line = |score: Score| format!("{} {}", score.initials, score.points);
            register.leaderboard().unwrap().into_iter().map(line).collect()
        };
        assert_eq!(listed(), ["Cy (guest) 30", "Cy 20", "Di (guest) 5"]);
        register.remove_score(&register.leaderboard().unwrap()[0]).unwrap();
        assert_eq!(listed(), ["Cy 20", "Di (guest) 5"]);
    }
}

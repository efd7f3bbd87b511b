//! What outlasts a match between visitors, or the server that it was on: ratings, and the matches
//! that a restart has interrupted.

use std::collections::HashMap;

use rusqlite::{Row, params};

use super::schema::{ArcadeDatabase, identity_of, key_of};
use crate::arcade::{Adjourned, Rating};
use crate::replay::Replay;
use crate::store::sqlite::DatabaseError;
use crate::table::Library;

impl ArcadeDatabase {
    /// By each key's fingerprint.
    pub fn ratings(&self) -> Result<HashMap<String, Rating>, DatabaseError> {
        let rating = |row: &Row<'_>| {
            Ok((
                row.get(0)?,
                Rating { rating: row.get(1)?, deviation: row.get(2)?, volatility: row.get(3)? },
            ))
        };
        let mut all = self.connection.prepare("SELECT * FROM ratings")?;
        Ok(all.query_map([], rating)?.collect::<Result<_, _>>()?)
    }

    pub fn rate(&self, ratings: &HashMap<String, Rating>) -> Result<(), DatabaseError> {
        let batch = self.begin()?;
        for (key, Rating { rating, deviation, volatility }) in ratings {
            let row = params![key, rating, deviation, volatility];
            batch.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?)", row)?;
        }
        Ok(batch.commit()?)
    }

    pub fn adjourn(&self, Adjourned { code, seats }: &Adjourned) -> Result<(), DatabaseError> {
        let batch = self.begin()?;
        for (identity, name, replay) in seats {
            let row = params![code, key_of(identity), name, replay.to_bytes()?];
            batch.execute("INSERT INTO adjourned VALUES (?, ?, ?, ?)", row)?;
        }
        Ok(batch.commit()?)
    }

    /// Gives each of them once. A seat whose game cannot be read is left out.
    pub fn take_adjourned(&self, library: &Library) -> Result<Vec<Adjourned>, DatabaseError> {
        let mut matches: Vec<Adjourned> = Vec::new();
        let mut seats = self.connection.prepare("SELECT * FROM adjourned ORDER BY room, rowid")?;
        let mut rows = seats.query([])?;
        while let Some(row) = rows.next()? {
            let code: String = row.get("room")?;
            if matches.last().is_none_or(|last| last.code != code) {
                matches.push(Adjourned { code, seats: Vec::new() });
            }
            let replay = Replay::parse(&row.get::<_, Vec<u8>>("replay")?, library);
            if let (Some(last), Ok(replay)) = (matches.last_mut(), replay) {
                last.seats.push((identity_of(row.get("player")?), row.get("name")?, replay));
            }
        }
        if !matches.is_empty() {
            self.connection.execute("DELETE FROM adjourned", [])?;
        }
        Ok(matches)
    }
}

//! The lists of scores, and what else is posted for all visitors to read.

use std::cmp::Reverse;
use std::collections::HashSet;

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::schema::{ArcadeDatabase, key_of};
use crate::arcade::{Bulletin, Identity, shown_name};
use crate::document::printable;
use crate::profile::{Day, LIST_LENGTH, Rank, Refiling, Score};
use crate::store::sqlite::{DatabaseError, score_in, signed};

/// The leaderboard has the lists of so many of the latest daily challenges.
const DAYS_SHOWN: u32 = 2;

/// The time in which each player's best is sought.
#[derive(Clone, Copy, Debug)]
pub(super) enum Period {
    Ever,
    Today,
}

impl Period {
    const BOTH: [Self; 2] = [Self::Ever, Self::Today];

    fn table(self) -> &'static str {
        match self {
            Self::Ever => "scores",
            Self::Today => "todays_scores",
        }
    }

    /// Each score with its `owner`. Guests cannot prove who they are, so all who use one name count
    /// as one player; otherwise each visit would take another place on the leaderboard.
    fn owned(self) -> String {
        let (table, since) = (
            self.table(),
            match self {
                Self::Ever => "",
                Self::Today => "AND played >= date()",
            },
        );
        format!(
            "SELECT {table}.rowid AS id, *, iif(is_guest, 'guest ' || lower(coalesce(name, '')), player) AS owner
             FROM {table} JOIN players USING (player)
             WHERE player NOT IN (SELECT target FROM bans_in_force) {since}"
        )
    }

    /// One list from the best down. It walks an index, so the rows below the last place that is
    /// wanted are neither read nor sorted.
    pub(super) fn best_first(self) -> String {
        format!(
            "SELECT id, table_name, table_digest, name, points, played, game, is_guest, owner FROM ({})
             WHERE table_digest = ?1 ORDER BY points DESC, played",
            self.owned()
        )
    }
}

/// Keeps a score if it is its player's best on its list, ever or today. Tells how many rows changed.
pub(super) fn put(batch: &Connection, player: &str, score: &Score) -> rusqlite::Result<usize> {
    batch.execute("DELETE FROM todays_scores WHERE played < date()", [])?;
    let points = signed(score.points);
    let put = |period: Period| {
        let statement = format!(
            "INSERT INTO {} (player, table_name, table_digest, points, game) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT DO UPDATE SET points = ?4, game = ?5, played = excluded.played WHERE ?4 > points",
            period.table()
        );
        let game = score.game.map(|game| game.0);
        batch.execute(
            &statement,
            params![player, score.table, score.version.cast_signed(), points, game],
        )
    };
    Period::BOTH.into_iter().map(put).sum()
}

impl ArcadeDatabase {
    pub fn bulletin(&self) -> Result<Bulletin, DatabaseError> {
        let mut leaders = self.best(Period::Today, 1)?;
        leaders.sort_by_key(|score| Reverse(score.day()));
        let (scores, ratings, message) = (self.leaderboard()?, self.best_rated()?, self.message()?);
        Ok(Bulletin { scores, leaders, ratings, message })
    }

    /// The best players on each table, with their shown names for initials.
    pub fn leaderboard(&self) -> Result<Vec<Score>, DatabaseError> {
        self.best(Period::Ever, LIST_LENGTH)
    }

    fn best(&self, period: Period, places: usize) -> Result<Vec<Score>, DatabaseError> {
        let mut tables = self
            .connection
            .prepare(&format!("SELECT DISTINCT table_digest FROM {}", period.table()))?;
        let mut ranking = self.connection.prepare(&period.best_first())?;
        let mut scores = Vec::new();
        let versions: Vec<i64> =
            tables.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let day = |version: &i64| Day::of_list(version.cast_unsigned());
        let latest = versions.iter().filter_map(day).max().unwrap_or_default();
        for version in
            versions.iter().filter(|it| day(it).is_none_or(|day| latest.0 - day.0 < DAYS_SHOWN))
        {
            let (mut rows, mut owners) = (ranking.query([version])?, HashSet::<String>::new());
            while owners.len() < places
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

    /// Where a player stands on a list, if they are on it.
    pub fn rank(&self, identity: &Identity, version: u64) -> Result<Option<Rank>, DatabaseError> {
        // A key has one score on a list, so only guests' need their names looked up. Those with no
        // name share a place, but one's best is not another's.
        let query = "WITH bests AS MATERIALIZED (
                SELECT points AS best, player = ?2 AS is_own FROM scores
                WHERE table_digest = ?1 AND player NOT GLOB 'guest:*' AND player NOT IN (SELECT target FROM bans_in_force)
                UNION ALL SELECT max(points), max(player = ?2) FROM scores CROSS JOIN players USING (player)
                WHERE table_digest = ?1 AND player GLOB 'guest:*'
                GROUP BY coalesce(lower(name), player = ?2)
            ) SELECT best, (SELECT 1 + count(*) FROM bests WHERE best > own.best), (SELECT count(*) FROM bests)
            FROM bests AS own WHERE is_own";
        let rank = |row: &Row<'_>| {
            let number = |column| row.get(column).map(i64::cast_unsigned);
            Ok(Rank { version, best: number(0)?, place: number(1)?, players: number(2)? })
        };
        let wanted = params![version.cast_signed(), key_of(identity)];
        Ok(self.connection.query_row(query, wanted, rank).optional()?)
    }

    fn best_rated(&self) -> Result<Vec<(String, i64)>, DatabaseError> {
        let mut best = self.connection.prepare(
            "SELECT name, CAST(round(rating) AS INTEGER) FROM ratings JOIN players USING (player)
             WHERE name NOT NULL AND player NOT IN (SELECT target FROM bans_in_force) ORDER BY rating DESC LIMIT ?1",
        )?;
        let rows = best.query_map([LIST_LENGTH as i64], |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub fn message(&self) -> Result<Option<String>, DatabaseError> {
        let words = self.connection.query_row("SELECT words FROM message", [], |row| row.get(0));
        Ok(words.optional()?.map(|words: String| printable(&words)))
    }

    pub fn set_message(&self, words: Option<&str>) -> Result<(), DatabaseError> {
        let batch = self.begin()?;
        batch.execute("DELETE FROM message", [])?;
        batch.execute("INSERT INTO message SELECT ?1 WHERE ?1 NOT NULL", [words])?;
        Ok(batch.commit()?)
    }

    /// Moves scores to another list. A player who is on both keeps the better score.
    pub fn refile(&self, Refiling { from, to }: Refiling) -> Result<(), DatabaseError> {
        let batch = self.begin()?;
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

    /// Removes one of the scores that [`Self::leaderboard`] gave, and its owner's others on that list.
    pub fn remove_score(&self, score: &Score) -> Result<(), DatabaseError> {
        let batch = self.begin()?;
        for period in [Period::Today, Period::Ever] {
            let statement = format!(
                "DELETE FROM {} WHERE rowid IN (SELECT id FROM ({})
                     WHERE (owner, table_digest) = (SELECT owner, table_digest FROM ({}) WHERE id = ?1))",
                period.table(),
                period.owned(),
                Period::Ever.owned()
            );
            batch.execute(&statement, [score.id])?;
        }
        Ok(batch.commit()?)
    }

    /// Each visit by a guest leaves scores of its own. This removes those that a better one under
    /// the same name hides for good. It spares the last day's, whose guest may yet take a name.
    pub fn drop_hidden_scores(&self) -> Result<(), DatabaseError> {
        let statement = format!(
            "DELETE FROM scores WHERE rowid IN (SELECT id FROM (
                 SELECT id, row_number() OVER (PARTITION BY table_digest, owner ORDER BY points DESC, played) AS place
                 FROM ({}) WHERE is_guest AND played < date('now', '-1 day')
             ) WHERE place > 1)",
            Period::Ever.owned()
        );
        Ok(self.connection.execute(&statement, []).map(drop)?)
    }
}

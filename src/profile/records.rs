//! High scores and campaign progress.

use std::collections::HashSet;

/// How many scores each table's list shows.
pub const LIST_LENGTH: usize = 10;

/// The most characters in a player's initials.
pub const INITIALS_LENGTH: usize = 3;

/// Stands for a player who has given no initials.
pub const NO_INITIALS: &str = "---";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// Chosen at random, so that a score can be saved at once and given its initials later.
    pub id: i64,
    /// The table's name, and its version. The version alone decides which list the score is on, so
    /// a table that plays differently has a list of its own.
    pub table: String,
    pub version: u64,
    pub initials: String,
    pub points: u64,
    /// When it was saved, as `2026-01-31T20:15:00Z`; empty until then.
    pub played: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    /// Best first, and among equals the earliest.
    pub scores: Vec<Score>,
    /// The ids of the campaign levels that have been won.
    pub levels_won: Vec<String>,
    /// The initials that were given last.
    pub initials: Option<String>,
}

impl Records {
    /// One table's list.
    pub fn list(&self, version: u64) -> impl Iterator<Item = &Score> {
        self.scores.iter().filter(move |score| score.version == version).take(LIST_LENGTH)
    }

    /// The version and the table's name of each list, in the order of their best scores.
    pub fn lists(&self) -> Vec<(u64, &str)> {
        let mut seen = HashSet::new();
        let bests = self.scores.iter().filter(|score| seen.insert(score.version));
        bests.map(|score| (score.version, score.table.as_str())).collect()
    }

    /// Moves scores to another list, and tells whether there were any.
    pub fn refile(&mut self, Refiling { from, to }: Refiling) -> bool {
        let moving = self.scores.iter_mut().filter(|score| score.version == from && from != to);
        moving.map(|score| score.version = to).count() > 0
    }

    /// Adds a score, or replaces the one with its id.
    pub fn put(&mut self, score: Score) {
        match self.scores.iter_mut().find(|known| known.id == score.id) {
            Some(known) => *known = score,
            None => self
                .scores
                .insert(self.scores.partition_point(|known| known.points >= score.points), score),
        }
    }

    pub fn has_won(&self, level: &str) -> bool {
        self.levels_won.iter().any(|won| won == level)
    }

    pub fn win(&mut self, level: &str) {
        if !self.has_won(level) {
            self.levels_won.push(level.to_owned());
        }
    }

    /// Takes in what was stored, and keeps what is newer here.
    pub fn merge(&mut self, stored: Self) {
        let newer = std::mem::replace(self, stored);
        self.initials = newer.initials.or(self.initials.take());
        newer.scores.into_iter().for_each(|score| self.put(score));
        newer.levels_won.iter().for_each(|level| self.win(level));
    }
}

/// The first release filed scores under the digest of a table's text. Once that text is seen again,
/// they move `from` there `to` the table's version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refiling {
    pub from: u64,
    pub to: u64,
}

/// Something for the store to keep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Score(Score),
    LevelWon(String),
}

/// What the store has to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Records(Records),
    /// Something could not be saved.
    Trouble(String),
}

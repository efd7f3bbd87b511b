//! High scores, progress, and the games that have been played.

use std::collections::HashSet;

use super::day::Day;
use super::games::{GameEntry, GameId, GameState};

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
    /// The game whose replay shows it, if that is kept.
    pub game: Option<GameId>,
}

impl Score {
    /// The day whose challenge it was, if it was one.
    pub fn day(&self) -> Option<Day> {
        Day::of_list(self.version)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    /// Best first, and among equals the earliest.
    pub scores: Vec<Score>,
    /// The ids of all that has been won: levels and their stars, rungs, lessons, medals, and each
    /// day's try at the challenge.
    pub achievements: Vec<String>,
    /// The initials that were given last.
    pub initials: Option<String>,
    /// The latest first.
    pub games: Vec<GameEntry>,
}

impl Records {
    /// One table's list.
    pub fn list(&self, version: u64) -> impl Iterator<Item = &Score> {
        self.scores.iter().filter(move |score| score.version == version).take(LIST_LENGTH)
    }

    /// The version and the table's name of each list, in the order of their best scores. Of the
    /// daily challenges' lists it gives only the latest.
    pub fn lists(&self) -> Vec<(u64, &str)> {
        let mut seen = HashSet::new();
        let latest = self.scores.iter().filter_map(Score::day).max();
        let shown =
            self.scores.iter().filter(|score| score.day().is_none_or(|it| Some(it) == latest));
        let bests = shown.filter(|score| seen.insert(score.version));
        bests.map(|score| (score.version, score.table.as_str())).collect()
    }

    /// Moves scores to another list, and tells whether there were any.
    pub fn refile(&mut self, Refiling { from, to }: Refiling) -> bool {
        let moving = self.scores.iter_mut().filter(|score| score.version == from && from != to);
        moving.map(|score| score.version = to).count() > 0
    }

    /// Adds a score, or replaces the one with its id.
    pub fn put(&mut self, score: Score) {
        let is_same = |known: &&mut Score| (known.id, known.points) == (score.id, score.points);
        if let Some(known) = self.scores.iter_mut().find(is_same) {
            *known = score;
        } else if !self
            .scores
            .iter()
            .any(|known| known.id == score.id && known.points > score.points)
        {
            self.scores.retain(|known| known.id != score.id);
            let place = self.scores.partition_point(|known| known.points >= score.points);
            self.scores.insert(place, score);
        }
    }

    /// Adds a game, or replaces the one with its id. One that is kept for later takes the place of
    /// any other that was kept on its table.
    pub fn put_game(&mut self, game: GameEntry) {
        self.games.retain(|known| known.id != game.id);
        let is_rival = |it: &&mut GameEntry| {
            [it.state, game.state] == [GameState::Kept; 2] && it.table == game.table
        };
        self.games.iter_mut().filter(is_rival).for_each(|it| it.state = GameState::Finished);
        self.games.insert(self.games.partition_point(|known| known.played > game.played), game);
    }

    /// The game that waits on each table, the latest first.
    pub fn waiting(&self) -> impl Iterator<Item = &GameEntry> {
        let mut seen = HashSet::new();
        self.games.iter().filter(move |game| game.waits() && seen.insert(&game.table))
    }

    /// For how many days running they have tried the challenge, up to `today` or the day before.
    pub fn streak(&self, today: Day) -> usize {
        let won: HashSet<&String> = self.achievements.iter().collect();
        let has_tried = |day: &u32| won.contains(&Day(*day).try_id());
        (0..today.0).rev().take_while(has_tried).count() + usize::from(has_tried(&today.0))
    }

    pub fn has_won(&self, level: &str) -> bool {
        self.achievements.iter().any(|won| won == level)
    }

    pub fn win(&mut self, level: &str) {
        if !self.has_won(level) {
            self.achievements.push(level.to_owned());
        }
    }

    /// Takes in what was stored, and keeps what is newer here.
    pub fn merge(&mut self, stored: Self) {
        let newer = std::mem::replace(self, stored);
        self.initials = newer.initials.or(self.initials.take());
        newer.scores.into_iter().for_each(|score| self.put(score));
        for game in newer.games.into_iter().rev() {
            let is_stored = |it: &GameEntry| {
                it.id == game.id && (it.ticks, it.state as u8) >= (game.ticks, game.state as u8)
            };
            if !self.games.iter().any(is_stored) {
                self.put_game(game);
            }
        }
        newer.achievements.iter().for_each(|level| self.win(level));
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
    Achievement(String),
}

/// Where a player's best score stands among all on a server's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank {
    pub version: u64,
    pub best: u64,
    /// Counts from 1.
    pub place: u64,
    pub players: u64,
}

/// What the store has to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Records(Records),
    /// The bytes of a replay that was asked for, or why there are none.
    Replay(GameId, Result<Vec<u8>, String>),
    /// It follows the saving of this score.
    Ranked(Box<Score>, Rank),
    /// Something could not be saved.
    Trouble(String),
}

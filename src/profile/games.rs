//! What is remembered of each game that has been played.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

/// Chosen at random. The game's replay is kept under it, and its first score has the same number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GameId(pub i64);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for GameId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text, 16).map(|number| Self(number.cast_signed()))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameState {
    /// It was last saved in the middle of play, which may still be going on.
    Running,
    /// Its player left it for later.
    Kept,
    #[default]
    Finished,
}

/// How a pinball player's shots and balls have ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shots {
    pub made: u32,
    pub missed: u32,
    /// The balls lost to the left of the flippers, between them, and to their right.
    pub drains: [u32; 3],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameEntry {
    pub id: GameId,
    /// The table's name, and what kind of game it was if not the usual.
    pub table: String,
    pub kind: String,
    /// The version of the list that it was played for, if it was ranked.
    pub list: Option<u64>,
    pub points: u64,
    pub ticks: u64,
    /// When it was last saved, in seconds since 1970 began.
    pub played: u64,
    pub state: GameState,
    pub shots: Shots,
    pub has_replay: bool,
}

impl GameEntry {
    /// Such as `Nova`, or `Squash, Easy`.
    pub fn title(&self) -> String {
        if self.kind.is_empty() {
            self.table.clone()
        } else {
            format!("{}, {}", self.table, self.kind)
        }
    }

    /// Whether it can be resumed.
    pub fn waits(&self) -> bool {
        self.state != GameState::Finished && self.has_replay
    }
}

//! What goes with a game while it is played, and what is stored of it.

use std::sync::Arc;

use super::model::Replay;
use super::tally::Tally;
use crate::profile::{Day, GameEntry, GameId};

/// Whether what the player achieves counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ranking {
    /// It is their own unaided work.
    Ranked,
    #[default]
    Unranked,
    /// It can be rewound, and nothing of it is kept.
    Practice,
}

/// It stays with a game from one sitting or connection to the next.
#[derive(Clone, Debug, Default)]
pub struct Diary {
    pub id: GameId,
    pub ranking: Ranking,
    /// The day whose challenge it is.
    pub day: Option<Day>,
    pub tally: Tally,
    /// The tick at which it was last saved, once it has been.
    pub saved: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct SavedGame {
    pub entry: GameEntry,
    /// Unset for a game that has been too long to keep.
    pub replay: Option<Arc<Replay>>,
}

impl PartialEq for SavedGame {
    fn eq(&self, other: &Self) -> bool {
        self.entry == other.entry
    }
}

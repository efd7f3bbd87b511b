//! What goes with a game while it is played, and what is stored of it.

use std::sync::Arc;

use super::model::Replay;
use super::tally::Tally;
use crate::profile::{Day, GameEntry, GameId};

/// It stays with a game from one sitting or connection to the next.
#[derive(Clone, Debug, Default)]
pub struct Diary {
    pub id: GameId,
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

//! What a server posts for all of its visitors to read.

use crate::profile::Score;

/// The most characters in a message of the day.
pub const MESSAGE_LENGTH: usize = 140;

/// Each score has its player's shown name for initials.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bulletin {
    /// The top of every list, best first.
    pub scores: Vec<Score>,
    /// Today's best score on each list, the daily challenge's first.
    pub leaders: Vec<Score>,
    /// The names with the best ratings at squash.
    pub ratings: Vec<(String, i64)>,
    pub message: Option<String>,
}

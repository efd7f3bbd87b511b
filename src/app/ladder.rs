//! How far up squash's ladder a player has come.

use crate::game::squash::Rival;
use crate::profile::Records;

/// What a win is stored as, among the campaign's levels.
pub fn id(rival: Rival) -> String {
    format!("squash-{}", rival.name().to_lowercase())
}

/// The lowest rung that is yet to be won.
pub fn next(records: &Records) -> Option<Rival> {
    Rival::ladder().find(|&rival| !records.has_won(&id(rival)))
}

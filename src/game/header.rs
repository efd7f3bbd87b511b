//! All that shapes a game, apart from its controls.

use std::sync::Arc;

use super::{pinball, squash};
use crate::physics::Ball;
use crate::table::Table;

#[derive(Clone, Debug)]
pub struct Header {
    pub table: Arc<Table>,
    pub options: Options,
    pub seed: u64,
}

/// How a game is to be played.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Whether the computer has the controls from the start.
    pub autopilot: bool,
    /// If there are any, these replace the table's balls, and none is served or searched for.
    pub loose_balls: Vec<Ball>,
    /// Whether pinball reports each rule that runs and each counter that changes.
    pub is_traced: bool,
    pub pinball: pinball::Format,
    pub twist: Option<pinball::Twist>,
    pub squash: squash::Format,
    /// Unset for the one that the opponent has today.
    pub handicap: Option<squash::Handicap>,
}

impl Options {
    /// A game that plays itself.
    pub fn demo() -> Self {
        Self { autopilot: true, ..Self::default() }
    }
}

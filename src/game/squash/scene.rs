//! The state of a match, for a view to show.

use glam::DVec2;

use super::score::Score;
use super::{Opponent, Phase, Runner, Seat};
use crate::table::Court;

#[derive(Clone, Debug)]
pub struct SquashScene {
    pub court: Court,
    pub opponent: Opponent,
    /// By seat, as are the runners.
    pub is_person: [bool; 2],
    pub runners: [Runner; 2],
    pub phase: Phase,
    /// Who is to strike the ball next. After a call that is the rally's winner.
    pub turn: Seat,
    /// The seconds until a serve would play itself, if it ever would.
    pub serve_seconds: Option<u32>,
    pub guide: Option<Guide>,
    pub score: Score,
    /// The shots in this rally, and in the longest so far.
    pub rally: u32,
    pub longest_rally: u32,
}

/// How the first seat should meet the ball, for a player who is to be shown.
#[derive(Clone, Copy, Debug)]
pub struct Guide {
    /// Where to stand.
    pub depth: f64,
    /// Where the ball will be struck.
    pub ball: DVec2,
    /// The seconds until the best moment to swing.
    pub wait: f64,
}

impl SquashScene {
    /// The seats that have a player.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::BOTH.into_iter().take(if self.opponent == Opponent::Nobody { 1 } else { 2 })
    }
}

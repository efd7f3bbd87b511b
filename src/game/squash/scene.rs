//! The state of a match, for a view to show.

use glam::DVec2;

use super::score::Score;
use super::{Miss, Opponent, Phase, Runner, Seat, SoloGame};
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
    /// Whether the ball in the air can be killed.
    pub is_loose: bool,
    /// Why the last swing at this ball missed it, if one has.
    pub miss: Option<Miss>,
    /// Whether a shot key would cut the call short.
    pub can_skip: bool,
    /// How each seat has ended rallies.
    pub winners: [u32; 2],
    pub errors: [u32; 2],
    pub solo: Option<SoloGame>,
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
    /// Whether a person has the chance to finish the rally.
    pub fn can_kill(&self) -> bool {
        self.is_loose && self.solo.is_none() && self.is_person[self.turn as usize]
    }

    /// The seats that have a player.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::BOTH.into_iter().take(if self.solo.is_some() { 1 } else { 2 })
    }
}

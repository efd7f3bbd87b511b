//! All that a game of pinball remembers. The files beside this one each work on a part of it.

use std::collections::VecDeque;

use glam::DVec2;

use super::control::{Hazard, Plunge};
use super::format::Twist;
use super::player::{Player, Remainder};
use crate::game::Random;
use crate::game::stage::Stage;
use crate::physics::{BallId, FieldId};
use crate::table::{GoalId, PartId, Trigger};

#[derive(Clone, Debug)]
pub struct Pinball {
    pub(super) stage: Stage,
    pub(super) rng: Random,
    /// What the rules draw from, so that a bounce more or less does not change a draw.
    pub(super) luck: Random,
    /// How many each player gets; unset if there is no end to them.
    pub(super) balls: Option<u32>,
    /// Whether the balls were given from outside, and so are not replaced.
    pub(super) loose: bool,
    /// Whether it reports each rule that runs and each counter that changes.
    pub(super) is_traced: bool,
    /// A rush or a clock counts its ticks down in here.
    pub(super) twist: Option<Twist>,
    pub(super) phase: Phase,
    pub(super) players: Vec<Player>,
    pub(super) turn: usize,
    /// Whether each [`Side`]'s button is down.
    pub(super) buttons: [bool; 2],
    pub(super) parts: Vec<Mechanism>,
    pub(super) serve: Serve,
    pub(super) tilt: Tilt,
    pub(super) hazards: [Threat; Hazard::ALL.len()],
    pub(super) stillness: Vec<Stillness>,
    pub(super) signals: VecDeque<Signal>,
    /// The captives' balls, oldest first.
    pub(super) captives: Vec<(BallId, PartId)>,
    /// The work that the game has taken so far, in the physics' measure.
    pub(super) effort: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    /// The bonus is on show until this tick.
    Bonus(u64),
    Over,
}

/// A part's state that belongs to the machine rather than to a player.
#[derive(Clone, Debug, Default)]
pub struct Mechanism {
    pub hit_at: Option<u64>,
    /// The last tick in which a ball touched it, whether or not that counted.
    pub touched_at: Option<u64>,
    pub completed_at: Option<u64>,
    /// A spinner's turns still to come.
    pub turns: u32,
    /// The tick of a spinner's next turn, or of a saucer's next kick.
    pub due: u64,
    /// The balls in a saucer, in order of arrival; those in a field, sorted; or a captive's own.
    pub balls: Vec<BallId>,
    /// A ball that a saucer has kicked and that has yet to get clear.
    pub leaving: Option<BallId>,
    /// The balls in a saucer's subway, each with the tick at which it set out.
    pub travelling: Vec<(BallId, u64)>,
}

/// The plunger, the ball save, and the balls that are on their way.
#[derive(Clone, Debug, Default)]
pub struct Serve {
    /// Balls that are yet to be put on the table, and the tick from which the next may be.
    pub owed: u32,
    pub due: u64,
    pub served: u32,
    pub hand: Plunge,
    /// From 0 to 1.
    pub pull: f64,
    /// Whether the ball has got clear of the plunger's lane.
    pub underway: bool,
    /// Whether anything has scored since then.
    pub has_scored: bool,
    /// Whether this turn's ball save is yet to start.
    pub save_owed: bool,
    pub saved_until: u64,
}

/// The plumb bob.
#[derive(Clone, Debug, Default)]
pub struct Tilt {
    pub swing: f64,
    pub warnings: u32,
    /// The flippers and the scoring are dead until the turn ends.
    pub tilted: bool,
    /// The tick at which the machine takes back the balls of a tilted turn.
    pub ends_at: u64,
    /// Whether the bob has touched the ring since the last tick.
    pub rang: bool,
}

/// One kind of hazard.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threat {
    /// Its warning is counted in these.
    pub ticks_left: u64,
    /// It is added to the world when it is first needed.
    pub field: Option<FieldId>,
}

/// Where a ball has been lingering, and since when.
#[derive(Clone, Debug)]
pub struct Stillness {
    pub ball: BallId,
    pub place: DVec2,
    pub since: u64,
    /// Where it last stuck, and how many kicks it has had there.
    pub trap: DVec2,
    pub kicks: u32,
}

/// Something that waits for the rules to act on it.
#[derive(Clone, Copy, Debug)]
pub enum Signal {
    Hit(PartId),
    /// Anything else that a rule can wait for, and the hit that led to it.
    Other(Trigger, Option<PartId>),
    /// Actions that were picked, or have waited.
    Resume(Remainder),
    /// A goal has begun, and its `during` is to be done.
    Hold(GoalId),
    /// The last goal that kept this one running has ended.
    Stop(GoalId),
}

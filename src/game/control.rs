//! Everything that can change a game from outside.

use glam::Vec2;

use super::moment::Moment;
use super::squash::Seat;
use super::{pinball, sandbox, squash};
use crate::table::GoalId;

/// Something that a player does. One that is meant for another kind of game does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Pinball(pinball::Control),
    Squash(Seat, squash::Control),
    Sandbox(sandbox::Control),
    /// Hands the controls to the computer, or takes them back with nothing held.
    Autopilot(bool),
    /// These two are for a table's author, and no replay has a word for them. The first takes the
    /// ball in play to a place and gives it a velocity. Single precision is enough for a hand, and
    /// keeps every log as small as it is without them.
    Throw {
        from: Vec2,
        velocity: Vec2,
    },
    StartGoal(GoalId),
}

/// Who worked a control. Within a tick, people go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Author {
    Person,
    Computer,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedControl {
    pub at: Moment,
    pub control: Control,
    pub author: Author,
}

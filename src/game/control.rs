//! Everything that can change a game from outside.

use super::moment::Moment;
use super::squash::Seat;
use super::{pinball, sandbox, squash};

/// Something that a player does. One that is meant for another kind of game does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Pinball(pinball::Control),
    Squash(Seat, squash::Control),
    Sandbox(sandbox::Control),
    /// Hands the controls to the computer, or takes them back with nothing held.
    Autopilot(bool),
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

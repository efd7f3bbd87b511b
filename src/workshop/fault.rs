//! What can be wrong with a table that loads, in words for its author.

use std::fmt;

use glam::DVec2;

use crate::table::Table;

/// A ball is trapped once none has touched a flipper, drained or stuck for this many seconds.
pub const LONGEST_ABSENCE: u64 = 120;

/// A place, with no more decimals than are of use on this table.
pub fn rounded(table: &Table, at: DVec2) -> DVec2 {
    let scale = (0..table.decimals()).fold(1.0, |scale, _| scale * 10.0);
    // Adding zero turns -0 into 0.
    (at * scale).round() / scale + 0.0
}

/// A place where something went wrong, and how often it did so there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub at: DVec2,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    OffPlunger,
    WeakPlunger,
    /// Balls left by the side or the top.
    Leak(Spot),
    Stuck(Spot),
    /// Balls stuck because a magnet or a wind kept them up.
    Held {
        spot: Spot,
        element: &'static str,
        line: usize,
    },
    /// Balls kept moving, but never came back to a flipper.
    Trapped(Spot),
    NeverHit {
        element: &'static str,
        line: usize,
        at: DVec2,
    },
    Endless {
        line: usize,
    },
    NeverStarted {
        goal: String,
        line: usize,
    },
}

impl Fault {
    /// Where on the table it is, if anywhere.
    pub fn place(&self, table: &Table) -> Option<DVec2> {
        match *self {
            Self::OffPlunger | Self::WeakPlunger => Some(table.ball.position),
            Self::Leak(spot) | Self::Stuck(spot) | Self::Trapped(spot) => Some(spot.at),
            Self::Held { spot, .. } => Some(spot.at),
            Self::NeverHit { at, .. } => Some(at),
            Self::Endless { .. } | Self::NeverStarted { .. } => None,
        }
    }

    /// The line of the file that it comes from, if that is known.
    pub fn line(&self) -> Option<usize> {
        match *self {
            Self::Held { line, .. }
            | Self::NeverHit { line, .. }
            | Self::Endless { line }
            | Self::NeverStarted { line, .. } => Some(line),
            _ => None,
        }
    }

    /// What kind it is, in the words that its message starts with.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::OffPlunger | Self::WeakPlunger => "plunger",
            Self::Leak(_) => "leak",
            Self::Stuck(_) | Self::Held { .. } => "stuck",
            Self::Trapped(_) => "trapped",
            Self::NeverHit { .. } => "never hit",
            Self::Endless { .. } => "endless",
            Self::NeverStarted { .. } => "never started",
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}) ({} seen)", self.at.x, self.at.y, self.count)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffPlunger => f.write_str(
                "plunger: the ball does not stay at its `start`; it needs a wall just under it",
            ),
            Self::WeakPlunger => f.write_str(
                "plunger: the strongest launch does not get the ball out of its lane; \
                 raise `speed`, or clear the way",
            ),
            Self::Leak(spot) => write!(f, "leak: a ball leaves the table at {spot}"),
            Self::Stuck(spot) => write!(f, "stuck: a ball comes to rest at {spot}"),
            Self::Held { spot, element, line } => write!(
                f,
                "stuck: the {element} on line {line} holds a ball up at {spot}; \
                 make it weaker than gravity, or give it a short `pulse`"
            ),
            Self::Trapped(spot) => write!(
                f,
                "trapped: a ball keeps away from the flippers for {LONGEST_ABSENCE} s, near {spot}"
            ),
            Self::NeverHit { element, line, at } => {
                write!(f, "never hit: the {element} at ({}, {}), on line {line}", at.x, at.y)
            }
            Self::Endless { line } => write!(
                f,
                "endless: the rule on line {line} is in a loop of rules that trigger each other, \
                 or does too much in one tick"
            ),
            Self::NeverStarted { goal, line } => write!(
                f,
                "never started: no chain of rules leads to the goal `{goal}`, on line {line}"
            ),
        }
    }
}

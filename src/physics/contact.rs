//! What a tick reports.

use glam::DVec2;

use super::{BallId, ColliderId, PaddleId};

/// Something that a ball can touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// A fixed part.
    Collider(ColliderId),
    /// A flipper or a rotor.
    Paddle(PaddleId),
    /// Another ball.
    Ball(BallId),
}

/// How a ball touched something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactKind {
    /// It bounced.
    Impact,
    /// It lay, rolled or slid on it.
    Rest,
    /// It crossed a tripwire or a portal.
    Crossing {
        /// Whether from back to front.
        forward: bool,
    },
}

/// One contact. A tick lists them in the order in which they happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The ball.
    pub ball: BallId,
    /// What it touched.
    pub with: Body,
    /// How.
    pub kind: ContactKind,
    /// Seconds since the start of the tick.
    pub time: f64,
    /// The ball's centre.
    pub position: DVec2,
    /// The speed at which it approached, in units/s.
    pub speed: f64,
}

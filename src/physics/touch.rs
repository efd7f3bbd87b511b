//! A ball at rest on a surface.

use super::impulse::{Joint, Motion};
use super::tolerance::{PUSH_OUT_FROM, PUSH_OUT_SHARE};
use super::{Body, DT};

/// A surface that a ball touches or nearly touches, and that it cannot move.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub body: Body,
    pub joint: Joint,
    pub surface: Motion,
    pub gap: f64,
    pub friction: f64,
    /// The least speed that the ball may have along the normal.
    pub floor: f64,
    /// What the solution adds to the ball's velocity along the normal.
    pub push: f64,
}

/// The speed at which a ball that has sunk in is pushed out.
pub fn push_out_speed(gap: f64, radius: f64) -> f64 {
    (-gap - radius * PUSH_OUT_FROM).clamp(0.0, radius) * PUSH_OUT_SHARE / DT
}

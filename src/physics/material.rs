//! What a surface does to a ball that hits it.

use super::Ball;

/// The properties of a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// The share of the approach speed that is returned. The ball has one too; the smaller applies.
    pub restitution: f64,
    /// Restitution is divided by `1 + falloff × approach speed`. The ball's applies if unset.
    pub falloff: Option<f64>,
    /// Coulomb friction, which trades speed and spin. The ball's applies if unset.
    pub friction: Option<f64>,
    /// After a bounce the whole velocity is scaled by `1 + boost`.
    pub boost: f64,
    /// Speed added along the normal after a bounce, in units/s.
    pub kick: f64,
}

impl Material {
    /// A surface that only bounces.
    pub const fn passive(restitution: f64) -> Self {
        Self { restitution, falloff: None, friction: None, boost: 0.0, kick: 0.0 }
    }

    /// The restitution for `ball` arriving at `speed`.
    pub(super) fn restitution_for(&self, ball: &Ball, speed: f64) -> f64 {
        let falloff = self.falloff.unwrap_or(ball.falloff);
        self.restitution.min(ball.restitution) / (1.0 + falloff * speed)
    }

    pub(super) fn friction_for(&self, ball: &Ball) -> f64 {
        self.friction.unwrap_or(ball.friction)
    }

    /// What `other` is like as a surface for `ball` to hit.
    pub(super) fn between(ball: &Ball, other: &Ball) -> Self {
        Self {
            falloff: Some(ball.falloff.max(other.falloff)),
            friction: Some(ball.friction.min(other.friction)),
            ..Self::passive(other.restitution)
        }
    }
}

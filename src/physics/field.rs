//! Forces that act within a region.

use glam::DVec2;

use super::{Aabb, Ball, Circle, Layer};

/// Within this share of its radius a magnet's pull fades to nothing at the centre, so that a
/// ball can settle there.
const MAGNET_CORE: f64 = 0.25;

/// A force and the region that it fills. It acts on a ball whose centre is inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Force {
    /// The same acceleration everywhere in a box.
    Wind {
        /// Where it blows.
        region: Aabb,
        /// In units/s².
        acceleration: DVec2,
    },
    /// A steady pull towards the centre of a circle.
    Magnet {
        /// Where it pulls.
        region: Circle,
        /// In units/s². Negative repels.
        strength: f64,
        /// Eddy-current braking, in 1/s: the deceleration for each unit of speed.
        grip: f64,
    },
}

/// A force with a switch. It acts on the floor layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// What it does, and where.
    pub force: Force,
    /// Whether it acts.
    pub on: bool,
}

impl Field {
    /// Whether it is acting on this ball.
    pub fn reaches(&self, ball: &Ball) -> bool {
        let inside = match self.force {
            Force::Wind { region, .. } => region.contains(ball.position),
            Force::Magnet { region, .. } => {
                region.center.distance_squared(ball.position) <= region.radius * region.radius
            }
        };
        self.on && ball.layer == Layer::Floor && inside
    }

    pub(super) fn acceleration(&self, ball: &Ball) -> DVec2 {
        match self.force {
            _ if !self.reaches(ball) => DVec2::ZERO,
            Force::Wind { acceleration, .. } => acceleration,
            Force::Magnet { region, strength, grip } => {
                let offset = region.center - ball.position;
                offset * (strength / offset.length().max(region.radius * MAGNET_CORE))
                    - ball.velocity * grip
            }
        }
    }
}

//! The shape of a flipper, and of each arm of a rotor.

use glam::DVec2;

use super::shape::Separation;

/// The outline of a blade: a circle at the pivot, one at the tip, and the tangents between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blade {
    /// From the pivot to the centre of the tip.
    pub length: f64,
    /// The radius at the pivot.
    pub base_radius: f64,
    /// The radius at the tip.
    pub tip_radius: f64,
}

impl Blade {
    /// How `offset` from the pivot lies relative to a blade that points along `direction`.
    #[inline]
    pub fn separation(&self, direction: DVec2, offset: DVec2) -> Separation {
        let taper = (self.base_radius - self.tip_radius) / self.length;
        let level = (1.0 - taper * taper).max(0.0).sqrt();
        let (along, across) = (offset.dot(direction), direction.perp_dot(offset));
        let along_face = along * level - across.abs() * taper;
        if along_face < 0.0 {
            Separation::from_circle(offset, self.base_radius)
        } else if along_face > self.length * level {
            Separation::from_circle(offset - direction * self.length, self.tip_radius)
        } else {
            let normal = direction * taper + direction.perp() * level.copysign(across);
            Separation { normal, distance: offset.dot(normal) - self.base_radius }
        }
    }

    /// How far it extends from the pivot.
    pub fn reach(&self) -> f64 {
        (self.length + self.tip_radius).max(self.base_radius)
    }
}

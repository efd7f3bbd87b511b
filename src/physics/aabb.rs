//! Axis-aligned boxes, for the broad phase.

use glam::DVec2;

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    /// The top left corner.
    pub min: DVec2,
    /// The bottom right corner.
    pub max: DVec2,
}

impl Aabb {
    /// The smallest box that holds both points.
    pub fn spanning(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The box around a circle.
    pub fn around(center: DVec2, radius: f64) -> Self {
        Self { min: center - radius, max: center + radius }
    }

    /// This box with a margin on every side.
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest box that holds both boxes.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether the boxes share a point.
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Whether `other` lies wholly inside.
    pub fn encloses(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// Whether the point lies inside or on the edge.
    pub fn contains(self, point: DVec2) -> bool {
        self.encloses(Self { min: point, max: point })
    }

    /// The part of the span `0..=duration` in which `from + velocity × t` is inside.
    pub fn clip(self, from: DVec2, velocity: DVec2, duration: f64) -> Option<(f64, f64)> {
        let (mut enter, mut leave) = (0.0_f64, duration);
        for axis in 0..2 {
            let (low, high) = (self.min[axis] - from[axis], self.max[axis] - from[axis]);
            if velocity[axis] != 0.0 {
                let (a, b) = (low / velocity[axis], high / velocity[axis]);
                enter = enter.max(a.min(b));
                leave = leave.min(a.max(b));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enter <= leave).then_some((enter, leave))
    }
}

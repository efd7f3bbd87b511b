//! Ellipses, made of circular arcs that meet without a corner. The solver is exact on those, and a
//! ball slides from each to the next as it does round any bend.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::physics::{Arc, Shape};

/// The most that an ellipse is longer than it is wide.
pub const MOST_STRETCH: f64 = 10.0;

/// A whole ellipse is cut into so many pieces, of two arcs each. Even the most stretched then
/// strays from the true curve by under a 400th of its longer radius.
const PIECES: f64 = 24.0;

#[derive(Clone, Copy, Debug)]
pub struct Ellipse {
    pub center: DVec2,
    pub radii: DVec2,
    /// The angle at which the first radius points.
    pub tilt: f64,
}

impl Ellipse {
    /// The arcs between two angles as seen from the centre, in clockwise order.
    pub fn arcs(&self, from: f64, to: f64) -> Vec<Shape> {
        let [from, to] = [from.min(to), from.max(to)].map(|angle| self.parameter(angle));
        let count = ((to - from) / TAU * PIECES - 1e-6).ceil().max(1.0);
        let at = |piece: u32| self.point(from + (to - from) * f64::from(piece) / count);
        (0..count as u32).flat_map(|piece| two_arcs(at(piece), at(piece + 1))).collect()
    }

    /// The angle on the unit circle that is stretched to the point at `angle`.
    fn parameter(&self, angle: f64) -> f64 {
        let direction = DVec2::from_angle(angle - self.tilt);
        angle - self.tilt + direction.angle_to(direction / self.radii)
    }

    /// A point, and the unit vector along the curve there.
    fn point(&self, parameter: f64) -> (DVec2, DVec2) {
        let (unit, axis) = (DVec2::from_angle(parameter), DVec2::from_angle(self.tilt));
        let tangent = axis.rotate(unit.perp() * self.radii).normalize_or_zero();
        (self.center + axis.rotate(unit * self.radii), tangent)
    }
}

/// The pair of arcs that leaves one point and reaches another along their tangents. The two meet
/// where they run parallel to the chord, and each turns twice as far as its own chord does.
fn two_arcs((start, leaving): (DVec2, DVec2), (end, arriving): (DVec2, DVec2)) -> [Shape; 2] {
    let along = (end - start).normalize_or_zero();
    let (first, second) = (leaving + along, along + arriving);
    let joint = start + first * (end - start).perp_dot(second) / first.perp_dot(second);
    [arc(start, leaving, joint, along), arc(joint, along, end, arriving)]
}

fn arc(start: DVec2, leaving: DVec2, end: DVec2, arriving: DVec2) -> Shape {
    let (chord, inward) = (end - start, leaving.perp());
    let radius = chord.length_squared() / (2.0 * chord.dot(inward));
    let from = (-inward).to_angle();
    let turn = DVec2::new(leaving.dot(arriving), leaving.perp_dot(arriving)).to_angle();
    Shape::Arc(Arc::new(start + inward * radius, radius, from, from + turn))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arcs_join_up_and_keep_close_to_the_true_curve() {
        for stretch in [1.0, 1.5, 3.0, MOST_STRETCH] {
            let (center, radii) = (DVec2::new(40.0, 70.0), DVec2::new(100.0, 100.0 / stretch));
            let ellipse = Ellipse { center, radii, tilt: 0.4 };
            let shapes = ellipse.arcs(1.0, 1.0 + TAU);
            for (this, next) in shapes.iter().zip(shapes.iter().cycle().skip(1)) {
                let (Shape::Arc(this), Shape::Arc(next)) = (this, next) else { panic!("no arc") };
                assert!(this.point(1.0).distance(next.point(0.0)) < 1e-9);
            }
            for step in 0..1000 {
                let point = ellipse.point(TAU * f64::from(step) / 1000.0).0;
                let gaps = shapes.iter().map(|shape| shape.separation(point).distance);
                assert!(gaps.fold(f64::INFINITY, f64::min) < 0.25, "{stretch} at {point}");
            }
        }
    }

    #[test]
    fn a_part_of_one_ends_at_the_angles_given() {
        let ellipse = Ellipse { center: DVec2::ZERO, radii: DVec2::new(90.0, 30.0), tilt: -1.0 };
        let shapes = ellipse.arcs(2.5, 0.3);
        let [Shape::Arc(first), .., Shape::Arc(last)] = shapes[..] else { panic!("no arcs") };
        assert!((first.point(0.0).to_angle() - 0.3).abs() < 1e-9);
        assert!((last.point(1.0).to_angle() - 2.5).abs() < 1e-9);
    }
}

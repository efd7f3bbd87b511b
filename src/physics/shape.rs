//! The shapes that do not move, and how far a point is from each.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::Aabb;

/// How a point lies relative to a surface.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// A unit vector from the nearest part of the surface towards the point.
    pub normal: DVec2,
    /// Negative inside a solid.
    pub distance: f64,
}

impl Separation {
    /// From a circle. At the very centre any direction is as good as another, so it is up.
    pub fn from_circle(offset: DVec2, radius: f64) -> Self {
        // This equals glam's `length`, whose square root is a call that is not inlined.
        let length = offset.length_squared().sqrt();
        let normal = if length > 0.0 { offset / length } else { DVec2::NEG_Y };
        Self { normal, distance: length - radius }
    }
}

/// A thin straight wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub(super) start: DVec2,
    pub(super) end: DVec2,
    pub(super) direction: DVec2,
    pub(super) length: f64,
}

impl Segment {
    /// From `start` to `end`, which may be the same point.
    pub fn new(start: DVec2, end: DVec2) -> Self {
        let direction = (end - start).normalize_or(DVec2::X);
        Self { start, end, direction, length: start.distance(end) }
    }

    /// Its start and its end.
    pub fn ends(&self) -> [DVec2; 2] {
        [self.start, self.end]
    }

    /// The normal on its front, which is on the left of someone who walks it on screen: up, for
    /// a segment drawn from left to right.
    pub fn front(&self) -> DVec2 {
        -self.direction.perp()
    }

    fn separation(&self, point: DVec2) -> Separation {
        let offset = point - self.start;
        let along = offset.dot(self.direction);
        if along < 0.0 {
            Separation::from_circle(offset, 0.0)
        } else if along > self.length {
            Separation::from_circle(point - self.end, 0.0)
        } else {
            let height = offset.dot(self.front());
            Separation { normal: self.front() * height.signum(), distance: height.abs() }
        }
    }
}

/// A solid disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// Its centre.
    pub center: DVec2,
    /// Its radius.
    pub radius: f64,
}

/// A thin wall along part of a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arc {
    pub(super) center: DVec2,
    pub(super) radius: f64,
    /// Unit vectors from the centre; the arc runs clockwise from the first to the second.
    pub(super) ends: [DVec2; 2],
    sweep: f64,
}

impl Arc {
    /// The arc between two angles. It runs clockwise if `to` is the greater.
    pub fn new(center: DVec2, radius: f64, from: f64, to: f64) -> Self {
        let ends = [from.min(to), from.max(to)].map(DVec2::from_angle);
        Self { center, radius, ends, sweep: (to - from).abs().min(TAU) }
    }

    /// The point a `share` of the way along it, clockwise.
    pub fn point(&self, share: f64) -> DVec2 {
        self.center + self.ends[0].rotate(DVec2::from_angle(self.sweep * share)) * self.radius
    }

    pub(super) fn tips(&self) -> [DVec2; 2] {
        self.ends.map(|end| self.center + end * self.radius)
    }

    /// Whether the ray from the centre along `offset` meets it.
    pub(super) fn spans(&self, offset: DVec2) -> bool {
        let after_start = self.ends[0].perp_dot(offset) >= 0.0;
        let before_end = offset.perp_dot(self.ends[1]) >= 0.0;
        match self.sweep {
            TAU.. => true,
            PI.. => after_start || before_end,
            _ => after_start && before_end && (self.sweep > 1.0 || offset.dot(self.ends[0]) > 0.0),
        }
    }

    fn separation(&self, point: DVec2) -> Separation {
        let offset = point - self.center;
        if self.spans(offset) {
            let Separation { normal, distance } = Separation::from_circle(offset, self.radius);
            return Separation { normal: normal * distance.signum(), distance: distance.abs() };
        }
        let [a, b] = self.tips().map(|tip| point - tip);
        Separation::from_circle(if a.length_squared() < b.length_squared() { a } else { b }, 0.0)
    }

    fn bounds(&self) -> Aabb {
        let [a, b] = self.tips();
        [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
            .into_iter()
            .filter(|&axis| self.spans(axis))
            .map(|axis| Aabb::around(self.center + axis * self.radius, 0.0))
            .fold(Aabb::spanning(a, b), Aabb::union)
    }
}

/// Any shape that does not move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A thin straight wall.
    Segment(Segment),
    /// A thin curved wall.
    Arc(Arc),
    /// A solid disc.
    Circle(Circle),
}

impl Shape {
    /// How `point` lies relative to the surface.
    pub fn separation(&self, point: DVec2) -> Separation {
        match self {
            Self::Segment(segment) => segment.separation(point),
            Self::Arc(arc) => arc.separation(point),
            Self::Circle(circle) => Separation::from_circle(point - circle.center, circle.radius),
        }
    }

    /// The smallest box around it.
    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Segment(segment) => Aabb::spanning(segment.start, segment.end),
            Self::Arc(arc) => arc.bounds(),
            Self::Circle(circle) => Aabb::around(circle.center, circle.radius),
        }
    }
}

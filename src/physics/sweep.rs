//! The exact time at which a ball on a straight path meets a shape.
//!
//! Two rules keep rounding from mattering. A path that overlaps by no more than a graze is not a
//! contact, so a ball slides along what it touches. A ball that starts in overlap and is heading
//! deeper makes contact at once, so none slips through.

use glam::DVec2;

use super::tolerance::GRAZE;
use super::{Aabb, Arc, Segment, Shape};

/// A ball moving in a straight line. Times count from its start.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    pub from: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
    pub duration: f64,
}

impl Sweep {
    pub fn at(&self, time: f64) -> DVec2 {
        self.from + self.velocity * time
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::spanning(self.from, self.at(self.duration)).grown(self.radius)
    }

    pub fn graze(&self) -> f64 {
        self.radius * GRAZE
    }

    pub fn meets(&self, shape: &Shape) -> Option<f64> {
        match shape {
            Shape::Segment(segment) => self.meets_segment(segment),
            Shape::Arc(arc) => self.meets_arc(arc),
            Shape::Circle(circle) => self.meets_circle(circle.center, circle.radius, self.graze()),
        }
    }

    /// When it touches a disc, if it would otherwise sink deeper than `allowed`.
    pub fn meets_circle(&self, center: DVec2, radius: f64, allowed: f64) -> Option<f64> {
        let offset = self.from - center;
        let closing = -offset.dot(self.velocity);
        if closing <= 0.0 {
            return None;
        }
        let reach = radius + self.radius;
        let speed_squared = self.velocity.length_squared();
        let nearest = offset + self.velocity * (closing / speed_squared).min(self.duration);
        let limit = reach - allowed;
        if nearest.length_squared() >= limit * limit {
            return None;
        }
        let excess = offset.length_squared() - reach * reach;
        if excess <= 0.0 {
            return (nearest.length() < offset.length() - self.graze()).then_some(0.0);
        }
        let root = (closing * closing - speed_squared * excess).max(0.0).sqrt();
        Some(excess / (closing + root))
    }

    fn meets_tips(&self, tips: [DVec2; 2]) -> Option<f64> {
        let [a, b] = tips.map(|tip| self.meets_circle(tip, 0.0, self.graze()));
        earliest(a, b)
    }

    fn meets_segment(&self, segment: &Segment) -> Option<f64> {
        let offset = self.from - segment.start;
        let height = offset.dot(segment.front());
        let approach = -self.velocity.dot(segment.front()) * height.signum();
        let (height, fall) = (height.abs(), approach * self.duration);
        if height - fall.max(0.0) >= self.radius - self.graze() {
            return None;
        }
        let face = (fall > self.graze())
            .then(|| {
                let level = ((height - self.radius) / approach).max(0.0);
                let along = offset.dot(segment.direction);
                let pace = self.velocity.dot(segment.direction);
                // A path that is low enough before it is alongside meets the face where it starts.
                let wait = |place: f64| (place.clamp(0.0, segment.length) - place) / pace;
                let place = along + pace * level;
                let alongside = (0.0..=segment.length).contains(&place);
                let time = if alongside { level } else { level + wait(place) };
                (time >= level && time <= self.duration && approach * time < height).then_some(time)
            })
            .flatten();
        earliest(face, self.meets_tips(segment.ends()))
    }

    fn meets_arc(&self, arc: &Arc) -> Option<f64> {
        let on_arc = |time: &f64| arc.spans(self.at(*time) - arc.center);
        let outside = (self.from.distance_squared(arc.center) > arc.radius * arc.radius)
            .then(|| self.meets_circle(arc.center, arc.radius, self.graze()))
            .flatten();
        let face = earliest(outside.filter(on_arc), self.leaves_bowl(arc).filter(on_arc));
        earliest(face, self.meets_tips(arc.tips()))
    }

    /// When it meets the hollow side of the arc's whole circle.
    fn leaves_bowl(&self, arc: &Arc) -> Option<f64> {
        let speed_squared = self.velocity.length_squared();
        if speed_squared == 0.0 || arc.radius <= self.radius {
            return None;
        }
        let offset = self.from - arc.center;
        let nearest_time = -offset.dot(self.velocity) / speed_squared;
        let nearest = self.at(nearest_time.max(0.0)).distance(arc.center);
        if nearest >= arc.radius {
            return None;
        }
        // Aiming a little deep puts the contact safely on the arc, not at its very end, for a
        // ball that arrives along a tangent wall.
        let track = (arc.radius - self.radius).max(nearest) + 4.0 * self.graze();
        let miss_squared = (offset + self.velocity * nearest_time).length_squared();
        let time = nearest_time + ((track * track - miss_squared).max(0.0) / speed_squared).sqrt();
        (time <= self.duration).then_some(time.max(0.0))
    }

    /// When the ball's centre crosses a segment, and whether it is heading for the front.
    pub fn crosses(&self, segment: &Segment) -> Option<(f64, bool)> {
        let rate = self.velocity.dot(segment.front());
        let short = -(self.from - segment.start).dot(segment.front()) * rate.signum();
        if short < -self.graze() || short >= rate.abs() * self.duration {
            return None;
        }
        let time = short.max(0.0) / rate.abs();
        let along = (self.at(time) - segment.start).dot(segment.direction);
        (rate != 0.0 && (0.0..=segment.length).contains(&along)).then_some((time, rate > 0.0))
    }
}

fn earliest(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.min(b)),
        _ => a.or(b),
    }
}

/// The share of the way from `from` to `to` at which a circle first touches a box.
pub fn circle_meets_box(from: DVec2, to: DVec2, radius: f64, target: Aabb) -> Option<f64> {
    let sweep = Sweep { from, velocity: to - from, radius, duration: 1.0 };
    if from.distance_squared(from.clamp(target.min, target.max)) <= radius * radius {
        return Some(0.0);
    }
    // The box grown by the radius is a wide box, a tall box and a disc on each corner.
    let boxes = [DVec2::X, DVec2::Y].map(|axis| {
        let grown = Aabb { min: target.min - axis * radius, max: target.max + axis * radius };
        grown.clip(from, sweep.velocity, 1.0).map(|(enter, _)| enter)
    });
    let (min, max) = (target.min, target.max);
    let corners = [[min, max], [min.with_x(max.x), min.with_y(max.y)]];
    boxes.into_iter().chain(corners.map(|pair| sweep.meets_tips(pair))).fold(None, earliest)
}

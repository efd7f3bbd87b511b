//! The racket: a box around the player, swept against each straight leg of the ball's path.

use glam::DVec2;

use crate::physics::{Aabb, circle_meets_box};
use crate::table::Court;

/// A shot stays armed for this many seconds.
pub const ARMED: f64 = 0.3;

/// A swing is at its best this many seconds after the key.
pub const SWEET_TIME: f64 = ARMED / 2.0;

/// The best height for the ball, as a share of the highest that can be reached.
const SWEET_HEIGHT: f64 = 0.42;

/// A ball this share of the way to the edge of the player's reach is still no stretch.
const COMFORT: f64 = 0.4;

/// How well a ball was met.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Touch {
    /// From -1, as late as can be, to 1, as early.
    pub timing: f64,
    /// From 0, in comfort, to 1, at full stretch.
    pub stretch: f64,
    /// Whether it had not yet bounced.
    pub is_volley: bool,
}

/// The ball's centre between two contacts.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub from: DVec2,
    pub to: DVec2,
    /// Whether there will be no chance after this one.
    pub is_last: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Racket {
    pub bounds: Aabb,
    sweet_spot: DVec2,
    /// From the sweet spot to full stretch.
    span: DVec2,
}

impl Racket {
    /// The racket of a player who stands at `depth`.
    pub fn at(court: &Court, depth: f64) -> Self {
        let reach = court.reach;
        Self {
            bounds: Aabb::spanning(
                court.place(depth - reach.x, reach.y),
                court.place(depth + reach.x, 0.0),
            ),
            sweet_spot: court.place(depth, reach.y * SWEET_HEIGHT),
            span: reach.with_y(reach.y * (1.0 - SWEET_HEIGHT)),
        }
    }

    /// How far a ball is from the sweet spot, where 1 is about the edge of the box.
    pub fn distance(&self, ball: DVec2) -> f64 {
        ((ball - self.sweet_spot) / self.span).length()
    }

    /// How a ball is met at `ball`, `age` seconds after the key.
    pub fn touch(&self, ball: DVec2, age: f64, is_volley: bool) -> Touch {
        Touch {
            timing: (age / SWEET_TIME - 1.0).clamp(-1.0, 1.0),
            stretch: ((self.distance(ball) - COMFORT) / (1.0 - COMFORT)).clamp(0.0, 1.0),
            is_volley,
        }
    }

    /// The share of the way along `leg` at which it strikes a ball that may not be played to the
    /// left of `least_x`. It lets a ball come on while a better chance will follow.
    pub fn meets(&self, leg: Leg, radius: f64, least_x: f64) -> Option<f64> {
        let min = self.bounds.min.with_x(self.bounds.min.x.max(least_x + radius));
        if min.x > self.bounds.max.x {
            return None;
        }
        let bounds = Aabb { min, ..self.bounds };
        let enters = circle_meets_box(leg.from, leg.to, radius, bounds)?;
        let leaves = 1.0 - circle_meets_box(leg.to, leg.from, radius, bounds).unwrap_or(1.0);
        let (start, path) =
            ((leg.from - self.sweet_spot) / self.span, (leg.to - leg.from) / self.span);
        let nearest = -start.dot(path) / path.length_squared().max(f64::MIN_POSITIVE);
        let share = nearest.min(leaves).max(enters);
        (share < 1.0 || leg.is_last).then_some(share)
    }
}

//! A ball, and its progress through the current tick.

use glam::DVec2;

use super::sweep::Sweep;
use super::{BallId, ColliderId, DT};

/// The level that something is on. Only things on the same level meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layer {
    /// The playfield.
    #[default]
    Floor,
    /// Ramps above it.
    Raised,
    /// Out of play, as in a saucer. A ball here meets nothing and feels no force.
    Parked,
    /// An upper playfield. Ramps pass over it.
    Deck,
}

/// A solid sphere, seen from above or from the side.
#[derive(Clone, Copy, Debug)]
pub struct Ball {
    /// Set by the world when the ball is added.
    pub id: BallId,
    /// Its centre.
    pub position: DVec2,
    /// In units/s.
    pub velocity: DVec2,
    /// In rad/s, clockwise on screen.
    pub spin: f64,
    /// Its radius.
    pub radius: f64,
    /// Matters against other balls and free rotors.
    pub mass: f64,
    /// The most that any surface returns of its approach speed.
    pub restitution: f64,
    /// The share of its whole velocity that it keeps in a bounce off a surface. Between two balls
    /// it scales the restitution instead, which conserves momentum.
    pub damping: f64,
    /// For surfaces that name none: see [`super::Material::falloff`].
    pub falloff: f64,
    /// For surfaces that name none: see [`super::Material::friction`].
    pub friction: f64,
    /// The level that it is on.
    pub layer: Layer,
    pub(super) track: Track,
}

/// One chord of a slide along the inside of an arc.
#[derive(Clone, Copy, Debug)]
pub struct Ride {
    pub arc: ColliderId,
    /// The moment at which the ball is back on the arc.
    pub until: f64,
    pub(super) center: DVec2,
    /// The most that friction can do over this chord, as an impulse.
    pub(super) friction_limit: f64,
}

/// The solver's notes on one ball.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Track {
    /// The moment within the tick at which `position` holds. Balls are only moved when needed.
    pub time: f64,
    /// Contacts left in this tick. At zero the ball waits where it is.
    pub budget: u32,
    /// The tests made for it in this tick.
    pub effort: u32,
    /// When in the tick it last moved, and how long it waited in the tick before.
    pub waiting_since: f64,
    pub idle: f64,
    /// Changes with the ball's course, which outdates the events foreseen for it.
    pub course: u32,
    /// Its acceleration in this tick.
    pub pull: DVec2,
    /// Contacts slower than this are rests.
    pub rest_speed: f64,
    /// Whether it has rested on something since the start of the tick.
    pub resting: bool,
    pub ride: Option<Ride>,
    /// The tripwire that it crossed last, and whether towards its front.
    pub crossed: Option<(ColliderId, bool)>,
    /// Where it was when the world last began to look still.
    pub anchor: DVec2,
}

impl Ball {
    /// A perfectly elastic, frictionless ball of mass 1, at rest.
    pub fn new(position: DVec2, radius: f64) -> Self {
        Self {
            id: BallId::default(),
            position,
            velocity: DVec2::ZERO,
            spin: 0.0,
            radius,
            mass: 1.0,
            restitution: 1.0,
            damping: 1.0,
            falloff: 0.0,
            friction: 0.0,
            layer: Layer::Floor,
            track: Track::default(),
        }
    }

    /// A ball like this one, somewhere else and with another velocity.
    pub fn launched(self, position: DVec2, velocity: DVec2) -> Self {
        Self { position, velocity, ..self }
    }

    /// Its moment of inertia.
    pub(super) fn inertia(&self) -> f64 {
        0.4 * self.mass * self.radius * self.radius
    }

    pub(super) fn can_meet(&self, other: &Self) -> bool {
        self.layer == other.layer && self.layer != Layer::Parked
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.track.budget == 0
    }

    /// Its path from `now` to the end of the tick.
    pub(super) fn sweep(&self, now: f64) -> Sweep {
        let velocity = if self.is_waiting() { DVec2::ZERO } else { self.velocity };
        let from = self.position + velocity * (now - self.track.time);
        Sweep { from, velocity, radius: self.radius, duration: DT - now }
    }

    /// A sweep that goes nowhere.
    pub(super) fn still(&self) -> Sweep {
        Sweep { from: self.position, velocity: DVec2::ZERO, radius: self.radius, duration: 0.0 }
    }

    pub(super) fn advance(&mut self, now: f64) {
        self.position = self.sweep(now).from;
        self.track.time = now;
    }

    /// Books a contact at `now`, which ends the course that it was on.
    pub(super) fn interrupt(&mut self, now: f64, cost: u32) {
        self.advance(now);
        if !self.is_waiting() {
            self.track.waiting_since = now;
        }
        self.track.budget = self.track.budget.saturating_sub(cost);
        self.track.course = self.track.course.wrapping_add(1);
        if let Some(ride) = self.track.ride.take().filter(|ride| ride.is_over(self, now)) {
            ride.finish(self);
        }
    }
}

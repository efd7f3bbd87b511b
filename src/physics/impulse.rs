//! Impulses between a ball and whatever it touches.

use glam::DVec2;

use super::{Ball, Paddle};

/// How a body moves and how easily that changes. The default is an immovable wall.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    pub velocity: DVec2,
    pub spin: f64,
    inverse_mass: f64,
    inverse_inertia: f64,
}

impl Motion {
    pub fn of_ball(ball: &Ball) -> Self {
        let (inverse_mass, inverse_inertia) = (ball.mass.recip(), ball.inertia().recip());
        Self { velocity: ball.velocity, spin: ball.spin, inverse_mass, inverse_inertia }
    }

    pub fn of_paddle(paddle: &Paddle) -> Self {
        let (velocity, spin) = (paddle.velocity(), paddle.rate());
        Self { velocity, spin, inverse_mass: 0.0, inverse_inertia: paddle.inverse_inertia() }
    }

    pub fn store(&self, ball: &mut Ball) {
        (ball.velocity, ball.spin) = (self.velocity, self.spin);
    }
}

/// The geometry of a contact between a ball and another body.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// From the other body towards the ball.
    pub normal: DVec2,
    /// The ball's radius.
    radius: f64,
    /// The other body's surface speed for each rad/s of its spin: along the normal, and across.
    lever: DVec2,
}

impl Joint {
    /// `arm` runs from what the other body turns about to the point of contact.
    pub fn new(normal: DVec2, radius: f64, arm: DVec2) -> Self {
        Self { normal, radius, lever: DVec2::new(arm.perp_dot(normal), arm.dot(normal)) }
    }

    /// The speed of the other body's surface along the normal.
    pub fn surface_speed(&self, other: &Motion) -> f64 {
        other.velocity.dot(self.normal) + other.spin * self.lever.x
    }

    /// The speed at which the gap opens.
    pub fn opening(&self, ball: &Motion, other: &Motion) -> f64 {
        ball.velocity.dot(self.normal) - self.surface_speed(other)
    }

    /// The impulse along the normal that changes the opening speed by one.
    pub fn push_mass(&self, ball: &Motion, other: &Motion) -> f64 {
        let turning = other.inverse_inertia * self.lever.x * self.lever.x;
        (ball.inverse_mass + other.inverse_mass + turning).recip()
    }

    pub fn push(&self, ball: &mut Motion, other: &mut Motion, impulse: f64) {
        ball.velocity += self.normal * (impulse * ball.inverse_mass);
        other.velocity -= self.normal * (impulse * other.inverse_mass);
        other.spin -= self.lever.x * impulse * other.inverse_inertia;
    }

    /// The impulse across the normal that would stop the surfaces from slipping.
    pub fn grip(&self, ball: &Motion, other: &Motion) -> f64 {
        let slip = (ball.velocity - other.velocity).dot(self.normal.perp())
            - ball.spin * self.radius
            - other.spin * self.lever.y;
        let turning = ball.inverse_inertia * self.radius * self.radius
            + other.inverse_inertia * self.lever.y * self.lever.y;
        -slip / (ball.inverse_mass + other.inverse_mass + turning)
    }

    /// Applies an impulse across the normal.
    pub fn drag(&self, ball: &mut Motion, other: &mut Motion, impulse: f64) {
        ball.velocity += self.normal.perp() * (impulse * ball.inverse_mass);
        ball.spin -= self.radius * impulse * ball.inverse_inertia;
        other.velocity -= self.normal.perp() * (impulse * other.inverse_mass);
        other.spin -= self.lever.y * impulse * other.inverse_inertia;
    }

    /// Coulomb friction: stops the slip, with an impulse of at most `limit`.
    pub fn rub(&self, ball: &mut Motion, other: &mut Motion, limit: f64) {
        if limit > 0.0 {
            self.drag(ball, other, self.grip(ball, other).clamp(-limit, limit));
        }
    }
}

//! Slow contacts between one ball and the surfaces that it lies on, solved together and exactly.

use glam::DVec2;

use super::ball::Ride;
use super::effort::BOXES_PER_TEST;
use super::impulse::{Joint, Motion};
use super::shape::Separation;
use super::tolerance::{PARALLEL, ROUNDING, SQUEEZE_RATIO, TOUCH};
use super::touch::{Touch, push_out_speed};
use super::{Aabb, Ball, Body, ContactKind, PaddleId, Shape, World};

/// The most surfaces that one ball rests on at once. Solving takes time cubic in this.
const MAX_TOUCHES: usize = 8;

impl World {
    /// Lists in `self.touches` the walls and driven blades within `margin` of a ball.
    pub(super) fn find_touches(&mut self, index: usize, margin: f64, now: f64) {
        self.touches.clear();
        if self.is_exhausted() {
            return;
        }
        let ball = &self.balls[index];
        let (list, mut tests) = (self.grid.list(ball.position), 0);
        let boxes = (list.len() + self.paddles.len()) as u64;
        let bounds = Aabb::around(ball.position, ball.radius + margin);
        let touches = &mut self.touches;
        let mut add =
            |body, Separation { normal, distance }, pivot: DVec2, surface, friction, lift: f64| {
                tests += 1;
                let gap = distance - ball.radius;
                let joint =
                    Joint::new(normal, ball.radius, ball.position - normal * distance - pivot);
                let floor = joint.surface_speed(&surface) + lift + push_out_speed(gap, ball.radius);
                let is_twin = |touch: &Touch| touch.joint.normal == normal && touch.floor == floor;
                if gap <= margin && touches.len() < MAX_TOUCHES && !touches.iter().any(is_twin) {
                    touches.push(Touch { body, joint, surface, gap, friction, floor, push: 0.0 });
                }
            };
        for (id, collider) in self.grid.among(list, bounds).filter(|(id, _)| self.enabled[id.0]) {
            if let Some(material) = collider.blocks(&ball.still(), ball.layer) {
                let (separation, friction) =
                    (collider.shape.separation(ball.position), material.friction_for(ball));
                add(
                    Body::Collider(id),
                    separation,
                    ball.position,
                    Motion::default(),
                    friction,
                    0.0,
                );
            }
        }
        for (place, paddle) in self.paddles.iter().enumerate() {
            if paddle.layer == ball.layer
                && paddle.inverse_inertia() == 0.0
                && paddle.bounds().overlaps(bounds)
            {
                let (body, friction) =
                    (Body::Paddle(PaddleId(place)), paddle.material.friction_for(ball));
                for blade in paddle.blades() {
                    let separation = paddle.separation(blade, ball.position, now);
                    add(
                        body,
                        separation,
                        paddle.pivot,
                        Motion::of_paddle(paddle),
                        friction,
                        paddle.lift(ball, separation.normal),
                    );
                }
            }
        }
        self.charge(index, tests + boxes / BOXES_PER_TEST);
    }

    /// Whether the surfaces around a ball close in on it and leave it no fair way out.
    pub(super) fn is_squeezed(&mut self, index: usize, now: f64) -> bool {
        self.find_touches(index, self.balls[index].radius * TOUCH, now);
        let fastest = self.touches.iter().map(|touch| touch.floor).fold(0.0, f64::max);
        nearest_allowed(DVec2::ZERO, &mut self.touches)
            .is_none_or(|escape| escape.length() > SQUEEZE_RATIO * fastest)
    }

    /// Takes away a ball's speed into the surfaces that it rests on.
    pub(super) fn rest(&mut self, index: usize, now: f64) {
        self.find_touches(index, self.balls[index].radius * TOUCH, now);
        let ball = &mut self.balls[index];
        // A fast contact at the same moment is left to bounce.
        self.touches.retain(|touch| {
            let rest_speed = match touch.body {
                Body::Collider(id) => self.grid.colliders[id.0].rest_speed(ball),
                _ => ball.track.rest_speed,
            };
            -touch.joint.opening(&Motion::of_ball(ball), &touch.surface) <= rest_speed
        });
        if !lay_on(ball, &mut self.touches) {
            return;
        }
        for touch in &self.touches {
            if let Body::Collider(id) = touch.body
                && let Shape::Arc(arc) = &self.grid.colliders[id.0].shape
                && ball.track.ride.is_none()
                && !ball.is_waiting()
            {
                ball.track.ride = Ride::begin(ball, id, arc, touch, now);
            }
        }
        ball.track.resting |= !self.touches.is_empty();
        for touch in 0..self.touches.len() {
            let Touch { body, push, .. } = self.touches[touch];
            if push > 0.0 {
                self.report(index, body, ContactKind::Rest, push);
            }
        }
    }
}

/// Applies the pushes and friction of `touches`. Fails if they leave the ball no way to move.
fn lay_on(ball: &mut Ball, touches: &mut [Touch]) -> bool {
    let Some(velocity) = nearest_allowed(ball.velocity, touches) else {
        ball.velocity = DVec2::ZERO;
        return false;
    };
    let is_nested = is_nested(ball, touches);
    ball.velocity = velocity;
    if touches.iter().any(|touch| touch.friction * touch.push > 0.0) {
        let mut motion = Motion::of_ball(ball);
        for touch in &mut *touches {
            touch.joint.rub(
                &mut motion,
                &mut touch.surface,
                touch.friction * touch.push * ball.mass,
            );
        }
        motion.store(ball);
        // Friction on one surface may have driven the ball into another.
        if touches.len() > 1 {
            ball.velocity = nearest_allowed(ball.velocity, touches).unwrap_or(velocity);
        }
    }
    if is_nested {
        ball.velocity = DVec2::ZERO;
    }
    true
}

/// Whether a slow ball has reached a hollow that holds it. It stops there at once: gravity comes a
/// tick at a time, which would otherwise keep it rocking from side to side.
fn is_nested(ball: &Ball, touches: &[Touch]) -> bool {
    let holds = |a: &Touch, b: &Touch| {
        let (a, b) = (a.joint.normal, b.joint.normal);
        a.perp_dot(b) > PARALLEL
            && a.perp_dot(ball.track.pull) < 0.0
            && b.perp_dot(ball.track.pull) > 0.0
    };
    touches.len() > 1
        && ball.velocity.length() <= ball.track.rest_speed
        && touches.iter().all(|touch| touch.floor == 0.0)
        && touches.iter().any(|a| touches.iter().any(|b| holds(a, b)))
}

/// The velocity nearest to `velocity` that keeps every touch's floor. It adds to their pushes.
///
/// In a plane the answer is held by no surface, by one or by two, so trying each case is exact,
/// where iterating would crawl in a narrow wedge.
fn nearest_allowed(velocity: DVec2, touches: &mut [Touch]) -> Option<DVec2> {
    let lack = |touch: &Touch, velocity: DVec2| touch.floor - velocity.dot(touch.joint.normal);
    let allows = |touches: &[Touch], candidate: DVec2| {
        let rounding = ROUNDING * (velocity.abs() + candidate.abs()).element_sum();
        touches.iter().all(|touch| lack(touch, candidate) <= rounding)
    };
    if allows(touches, velocity) {
        return Some(velocity);
    }
    for one in 0..touches.len() {
        let push = lack(&touches[one], velocity);
        let candidate = velocity + touches[one].joint.normal * push;
        if push > 0.0 && allows(touches, candidate) {
            touches[one].push += push;
            return Some(candidate);
        }
    }
    for one in 0..touches.len() {
        for two in one + 1..touches.len() {
            let (a, b) = (touches[one].joint.normal, touches[two].joint.normal);
            let cross = a.perp_dot(b);
            if cross.abs() < PARALLEL {
                continue;
            }
            let candidate = (a.perp() * touches[two].floor - b.perp() * touches[one].floor) / cross;
            let change = candidate - velocity;
            let pushes = [change.perp_dot(b) / cross, a.perp_dot(change) / cross];
            if pushes[0] >= 0.0 && pushes[1] >= 0.0 && allows(touches, candidate) {
                touches[one].push += pushes[0];
                touches[two].push += pushes[1];
                return Some(candidate);
            }
        }
    }
    None
}

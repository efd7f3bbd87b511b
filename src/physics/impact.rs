//! What happens at the moment of a contact: a bounce if it is fast, a rest if it is slow.

use glam::DVec2;

use super::impulse::{Joint, Motion};
use super::shape::Separation;
use super::tolerance::TOUCH;
use super::{Ball, Body, ColliderId, ContactKind, DT, MAX_SPEED, Material, PaddleId, World};

/// What a slow contact between two balls takes from each one's budget. A pile passes them back
/// and forth to little effect, and the next tick solves it as a whole.
const JOSTLE_COST: u32 = 16;

impl World {
    pub(super) fn hit_collider(&mut self, index: usize, id: ColliderId, now: f64) {
        let ball = &mut self.balls[index];
        ball.interrupt(now, 1);
        let collider = &self.grid.colliders[id.0];
        let Some(material) = collider.blocks(&ball.still(), ball.layer) else { return };
        let normal = collider.shape.separation(ball.position).normal;
        let mut surface = self.jolt.carry(Motion::default(), normal);
        let approach = (surface.velocity - ball.velocity).dot(normal);
        if approach <= collider.rest_speed(ball) {
            return self.rest(index, now);
        }
        let joint = Joint::new(normal, ball.radius, DVec2::ZERO);
        bounce(ball, &mut surface, &joint, material, self.medium.gravity);
        self.report(index, Body::Collider(id), ContactKind::Impact, approach);
    }

    pub(super) fn hit_blade(&mut self, index: usize, place: usize, blade: u8, now: f64) {
        let ball = &mut self.balls[index];
        ball.interrupt(now, 1);
        let paddle = self.paddles[place];
        let Separation { normal, distance } = paddle.separation(blade, ball.position, now);
        let joint =
            Joint::new(normal, ball.radius, ball.position - normal * distance - paddle.pivot);
        let mut surface = self.jolt.carry(Motion::of_paddle(&paddle), normal);
        let approach = -joint.opening(&Motion::of_ball(ball), &surface);
        let touching = distance <= ball.radius * (1.0 + TOUCH);
        let (moving, free) = (paddle.is_moving(), paddle.inverse_inertia() > 0.0);
        if moving && (ball.is_waiting() || (touching && !free && self.is_squeezed(index, now))) {
            self.paddles[place].stall(now);
            return self.replan_near(place, Some(index), now);
        }
        let ball = &mut self.balls[index];
        let kind = if !touching {
            // The search ran out of steps short of the blade; it goes on from here.
            return;
        } else if approach > ball.track.rest_speed {
            bounce(ball, &mut surface, &joint, &paddle.material, self.medium.gravity);
            ContactKind::Impact
        } else if free {
            let lift = paddle.lift(ball, normal);
            exchange(ball, &mut surface, &joint, &paddle.material, approach + lift);
            ContactKind::Rest
        } else {
            return self.rest(index, now);
        };
        self.report(index, Body::Paddle(PaddleId(place)), kind, approach);
        if free {
            self.paddles[place].set_rate(now, surface.spin);
            self.replan_near(place, Some(index), now);
        }
    }

    pub(super) fn hit_ball(&mut self, index: usize, other_index: usize, now: f64) {
        let Ok([ball, other]) = self.balls.get_disjoint_mut([index, other_index]) else { return };
        let offset = ball.sweep(now).from - other.sweep(now).from;
        let normal = Separation::from_circle(offset, 0.0).normal;
        let approach = (other.velocity - ball.velocity).dot(normal);
        let slow = approach <= ball.track.rest_speed.max(other.track.rest_speed);
        // A waiting ball cannot make way, so one that runs into it waits too.
        let cost = if ball.is_waiting() || other.is_waiting() {
            u32::MAX
        } else if slow {
            JOSTLE_COST
        } else {
            1
        };
        for each in [&mut *ball, &mut *other] {
            each.interrupt(now, cost);
            each.track.resting |= slow;
        }
        let material = Material::between(ball, other);
        let damping = ball.damping.min(other.damping);
        let restitution =
            if slow { 0.0 } else { material.restitution_for(ball, approach) * damping };
        let joint = Joint::new(normal, ball.radius, normal * other.radius);
        let mut motion = Motion::of_ball(other);
        exchange(ball, &mut motion, &joint, &material, (1.0 + restitution) * approach);
        motion.store(other);
        for each in [&mut *ball, &mut *other] {
            each.velocity = each.velocity.clamp_length_max(MAX_SPEED);
        }
        if !slow {
            let with = Body::Ball(other.id);
            self.report(index, with, ContactKind::Impact, approach);
        }
    }
}

/// Raises the opening speed by `change`, with the friction that goes with it.
fn exchange(ball: &mut Ball, other: &mut Motion, joint: &Joint, material: &Material, change: f64) {
    let mut motion = Motion::of_ball(ball);
    let impulse = change.max(0.0) * joint.push_mass(&motion, other);
    joint.push(&mut motion, other, impulse);
    joint.rub(&mut motion, other, material.friction_for(ball) * impulse);
    motion.store(ball);
}

/// Bounces a ball off a wall, a bumper or a blade.
pub fn bounce(
    ball: &mut Ball,
    surface: &mut Motion,
    joint: &Joint,
    material: &Material,
    gravity: f64,
) {
    let approach = -joint.opening(&Motion::of_ball(ball), surface);
    let scale = ball.damping * (1.0 + material.boost);
    let mut rebound = approach * material.restitution_for(ball, approach);
    let is_fixed = surface.spin == 0.0 && surface.velocity == DVec2::ZERO;
    if is_fixed && rebound > 0.0 && scale > 0.0 {
        let head_start = -gravity * joint.normal.y * (DT / 2.0 - ball.track.time);
        rebound = rebound.min(highest_rebound(approach, rebound * scale, head_start) / scale);
    }
    exchange(ball, surface, joint, material, approach + rebound);
    let carried = joint.normal * joint.surface_speed(surface);
    let velocity = carried + (ball.velocity - carried) * scale + joint.normal * material.kick;
    ball.velocity = velocity.clamp_length_max(MAX_SPEED);
}

/// Limits a low bounce so that it always loses height.
///
/// Gravity is applied for the whole tick at its start. A ball that lands early in the tick
/// therefore rebounds with speed that it has not yet fallen for, its `head_start`, and there are
/// small hops on which that makes up for the restitution for ever. The limit keeps the energy
/// after the bounce under the restitution's share of the energy before. It only binds on an
/// approach slower than `2·g·dt / (1 − restitution)`.
fn highest_rebound(approach: f64, rebound: f64, head_start: f64) -> f64 {
    if head_start <= 0.0 || rebound >= approach * (1.0 - TOUCH) {
        return f64::INFINITY;
    }
    let twice_energy = rebound * (approach - 2.0 * head_start).max(0.0);
    (head_start * head_start + twice_energy).sqrt() - head_start
}

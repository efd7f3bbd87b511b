//! Sliding along the inside of an arc.
//!
//! A tangent leads straight back into the wall, so a ball there would graze it without end.
//! Instead it crosses short chords at constant speed. Chords are straight, so every other contact
//! stays exact.

use glam::DVec2;

use super::ball::Ride;
use super::impulse::{Joint, Motion};
use super::tolerance::{ARRIVAL, TOUCH};
use super::touch::Touch;
use super::{Arc, Ball, ColliderId, DT, World};

/// The most that one chord turns through, in radians. It strays from the arc by 0.1% of its radius.
const MAX_TURN: f64 = 0.09;

impl Ride {
    /// Sends a ball along the next chord, if it is sliding on the inside of `arc`.
    pub fn begin(
        ball: &mut Ball,
        id: ColliderId,
        arc: &Arc,
        touch: &Touch,
        now: f64,
    ) -> Option<Self> {
        let (offset, inward) = (ball.position - arc.center, touch.joint.normal);
        let (track, speed) = (offset.length(), ball.velocity.length());
        if speed == 0.0 || track >= arc.radius || !arc.spans(offset) {
            return None;
        }
        let [start, end] = arc.ends;
        let is_clockwise = offset.perp_dot(ball.velocity) > 0.0;
        let exit = if is_clockwise { end } else { start } * track;
        let room = exit.distance(offset);
        let whole = speed * (DT - now);
        let length = whole.min(track * MAX_TURN).min(room);
        let sine = length / (2.0 * track);
        let rise = ball.velocity.dot(inward);
        // A ball that is already heading further in than the chord has left the wall.
        if room < ball.radius * TOUCH || rise > speed * sine {
            return None;
        }
        let tangent = (ball.velocity - inward * rise).normalize_or_zero();
        ball.velocity = (tangent * (1.0 - sine * sine).sqrt() + inward * sine) * speed;
        let until = if length == whole { DT } else { now + length / speed };
        let friction_limit = touch.friction * ball.mass * speed * length / track;
        Some(Self { arc: id, until, center: arc.center, friction_limit })
    }

    /// Whether the ball is back on the arc. The wall that continues it may be met a hair early.
    pub fn is_over(&self, ball: &Ball, now: f64) -> bool {
        (self.until - now) * ball.velocity.length() <= ball.radius * ARRIVAL
    }

    /// Turns a ball at the end of the chord along the tangent again.
    pub fn finish(&self, ball: &mut Ball) {
        let inward = (self.center - ball.position).normalize_or_zero();
        let tangent = inward.perp() * inward.perp_dot(ball.velocity).signum();
        ball.velocity = tangent * ball.velocity.length();
        let mut motion = Motion::of_ball(ball);
        Joint::new(inward, ball.radius, DVec2::ZERO).rub(
            &mut motion,
            &mut Motion::default(),
            self.friction_limit,
        );
        motion.store(ball);
    }
}

impl World {
    /// Ends one chord and begins the next.
    pub(super) fn ride_on(&mut self, index: usize, now: f64) {
        self.balls[index].interrupt(now, 1);
        self.rest(index, now);
    }
}

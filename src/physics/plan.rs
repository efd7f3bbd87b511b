//! Foresees each ball's next event.

use glam::DVec2;

use super::agenda::{Event, Meeting};
use super::effort::{BLADE_EFFORT, BOXES_PER_TEST};
use super::sweep::Sweep;
use super::tolerance::{GRAZE, PILE_SINK, TOUCH};
use super::{Ball, Body, Collider, ColliderId, Contact, ContactKind, DT, Shape, World};

/// The earliest meeting offered so far.
struct Earliest {
    after: f64,
    meeting: Option<Meeting>,
}

impl Earliest {
    fn offer(&mut self, after: Option<f64>, meeting: Meeting) {
        if let Some(after) = after.filter(|&after| after < self.after) {
            *self = Self { after, meeting: Some(meeting) };
        }
    }
}

impl World {
    /// Books every ball's first event. It is enough for one ball of each pair to look out for the
    /// other, since a ball looks at all its neighbours again after any event.
    pub(super) fn plan_all(&mut self) {
        for ball in 0..self.balls.len() {
            self.plan_among(ball, ball, 0.0);
        }
    }

    /// Books the first event on a ball's course from `now`.
    pub(super) fn plan(&mut self, ball: usize, now: f64) {
        self.plan_among(ball, self.balls.len(), now);
    }

    /// As [`Self::plan`], heeding only the balls before `among`.
    pub(super) fn plan_among(&mut self, index: usize, among: usize, now: f64) {
        if self.is_exhausted() {
            return;
        }
        let (mut tests, mut boxes) = (1, self.paddles.len() as u64);
        let ball = &self.balls[index];
        let sweep = ball.sweep(now);
        let bounds = sweep.bounds();
        let mut first = Earliest { after: f64::INFINITY, meeting: None };
        if let Some(ride) = ball.track.ride.filter(|ride| ride.until < DT) {
            first.offer(Some((ride.until - now).max(0.0)), Meeting::ChordEnd);
        }
        if sweep.velocity != DVec2::ZERO {
            boxes += self.grid.walk(&sweep, bounds, |id, collider| {
                tests += 1;
                if self.enabled[id.0] {
                    offer_collider(&mut first, ball, &sweep, id, collider, &self.contacts);
                }
                first.after
            });
        }
        for (place, paddle) in self.paddles.iter().enumerate() {
            if paddle.layer == ball.layer && paddle.bounds().overlaps(bounds) {
                for blade in paddle.blades() {
                    tests += BLADE_EFFORT;
                    first.offer(
                        paddle.meets(blade, &sweep, now),
                        Meeting::Blade { paddle: place, blade },
                    );
                }
            }
        }
        if self.balls.len() > 1 {
            self.crowd.extend(index, bounds);
        }
        if self.balls.len() > 1 && among > 0 {
            for other in self.crowd.neighbours(index).filter(|&other| other < among) {
                tests += 1;
                if let after @ Some(_) = balls_meet(ball, &sweep, &self.balls[other], now) {
                    let course = self.balls[other].track.course;
                    first.offer(after, Meeting::Ball { other, course });
                }
            }
        }
        if let Some(meeting) = first.meeting {
            let time = (now + first.after).min(DT);
            self.agenda.0.push(Event { time, ball: index, course: ball.track.course, meeting });
        }
        self.charge(index, tests + boxes / BOXES_PER_TEST);
    }

    /// Plans anew for the balls that a paddle's change of speed may concern.
    pub(super) fn replan_near(&mut self, paddle: usize, except: Option<usize>, now: f64) {
        if self.is_exhausted() {
            return;
        }
        self.effort += self.balls.len() as u64 / BOXES_PER_TEST;
        let bounds = self.paddles[paddle].bounds();
        for index in (0..self.balls.len()).filter(|&index| Some(index) != except) {
            let ball = &mut self.balls[index];
            if ball.sweep(now).bounds().overlaps(bounds) {
                ball.track.course = ball.track.course.wrapping_add(1);
                self.plan(index, now);
            }
        }
    }
}

fn offer_collider(
    first: &mut Earliest,
    ball: &Ball,
    sweep: &Sweep,
    id: ColliderId,
    collider: &Collider,
    so_far: &[Contact],
) {
    if collider.blocks(sweep, ball.layer).is_some() {
        if ball.track.ride.is_none_or(|ride| ride.arc != id) {
            first.offer(sweep.meets(&collider.shape), Meeting::Collider(id));
        }
    } else if let Shape::Segment(wire) = &collider.shape
        && let Some((after, forward)) = sweep.crosses(wire)
        && collider.leads_to(ball.layer, forward).is_some()
    {
        // Where two wires meet, a ball crosses both in one place, and must cross each only once.
        let crossing = (ball.id, Body::Collider(id), ContactKind::Crossing { forward });
        let just_crossed = collider.shape.separation(sweep.from).distance < ball.radius * TOUCH
            && (ball.track.crossed == Some((id, forward))
                || so_far.iter().rev().any(|it| (it.ball, it.with, it.kind) == crossing));
        if !just_crossed {
            first.offer(Some(after), Meeting::Wire { wire: id, forward });
        }
    }
}

#[inline]
fn balls_meet(ball: &Ball, sweep: &Sweep, other: &Ball, now: f64) -> Option<f64> {
    if !ball.can_meet(other) {
        return None;
    }
    let theirs = other.sweep(now);
    let relative = Sweep { velocity: sweep.velocity - theirs.velocity, ..*sweep };
    let allowed = if ball.track.resting && other.track.resting { PILE_SINK } else { GRAZE };
    relative.meets_circle(theirs.from, other.radius, allowed * ball.radius.min(other.radius))
}

//! Slow contacts among balls that lean on each other, solved together at the start of a tick.
//!
//! The method is sequential impulses. Each contact starts from the impulse that it ended the last
//! tick with, so a pile that has found its balance needs almost no work. Whatever is left over is
//! caught by the sweep, like any other contact.

use glam::DVec2;

use super::impulse::{Joint, Motion};
use super::shape::Separation;
use super::tolerance::{PILE_GAP, TOUCH};
use super::touch::push_out_speed;
use super::{Ball, Body, DT};

/// Passes over the contacts in one tick, at most.
pub const PASSES: u32 = 12;

/// Contacts to make room for with each ball, so that a steady tick does not allocate.
const TYPICAL_CONTACTS: usize = 6;

/// The two lists of rows.
pub const BETWEEN_BALLS: usize = 0;
pub const WITH_SURFACES: usize = 1;

/// One contact, as the solver sees it.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Indices into the pile's motions.
    pub pair: [usize; 2],
    pub with: Body,
    pub joint: Joint,
    pub push_mass: f64,
    /// The least opening speed. It is negative across a gap, which may close within the tick.
    pub least_opening: f64,
    pub friction: f64,
    /// The impulses so far, along the normal and across it.
    pub push: f64,
    pub drag: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Pile {
    /// One for each ball, then one for each surface that a row names.
    pub motions: Vec<Motion>,
    pub members: Vec<bool>,
    /// Rows between balls, then rows with surfaces; each in the order of their first ball.
    pub rows: [Vec<Row>; 2],
    pub last_rows: [Vec<Row>; 2],
}

impl Pile {
    pub fn resize(&mut self, balls: usize) {
        self.members.clear();
        self.members.resize(balls, false);
        self.motions.clear();
        self.motions.reserve(balls * TYPICAL_CONTACTS);
        for rows in self.rows.iter_mut().chain(&mut self.last_rows) {
            rows.clear();
            rows.reserve(balls * TYPICAL_CONTACTS);
        }
    }

    /// Whether this ball leans on another.
    pub fn holds(&self, ball: usize) -> bool {
        self.members[ball]
    }

    /// Tells whether it converged, to well within the speed `still`.
    pub fn solve(&mut self, still: f64) -> bool {
        for (rows, last_rows) in self.rows.iter_mut().zip(&self.last_rows) {
            recall(rows, last_rows);
            for row in rows {
                let Ok([ball, other]) = self.motions.get_disjoint_mut(row.pair) else { continue };
                row.push_mass = row.joint.push_mass(ball, other);
                row.joint.push(ball, other, row.push);
                row.joint.drag(ball, other, row.drag);
            }
        }
        for _ in 0..PASSES {
            let mut largest_change = 0.0_f64;
            for rows in &mut self.rows {
                for row in rows {
                    let Ok([ball, other]) = self.motions.get_disjoint_mut(row.pair) else {
                        continue;
                    };
                    largest_change = largest_change.max(row.relax(ball, other));
                }
            }
            if largest_change < still / 4.0 {
                return true;
            }
        }
        false
    }
}

/// Starts each row from its impulses of the last tick.
fn recall(rows: &mut [Row], mut last_rows: &[Row]) {
    for row in rows {
        while last_rows.first().is_some_and(|last| last.pair[0] < row.pair[0]) {
            last_rows = &last_rows[1..];
        }
        let mut same_ball = last_rows.iter().take_while(|last| last.pair[0] == row.pair[0]);
        if let Some(last) = same_ball.find(|last| last.with == row.with) {
            (row.push, row.drag) = (last.push, last.drag);
        }
    }
}

impl Row {
    pub fn new(
        pair: [usize; 2],
        with: Body,
        joint: Joint,
        least_opening: f64,
        friction: f64,
    ) -> Self {
        Self { pair, with, joint, push_mass: 0.0, least_opening, friction, push: 0.0, drag: 0.0 }
    }

    /// The row between two balls, if they lean on each other or are about to, across a gap of at
    /// most `widest` radii.
    pub fn between(pair: [usize; 2], ball: &Ball, other: &Ball, widest: f64) -> Option<Self> {
        let rest_speed = ball.track.rest_speed.max(other.track.rest_speed);
        let (offset, reach) = (ball.position - other.position, ball.radius + other.radius);
        let near = reach + (rest_speed * DT).min(widest * ball.radius);
        if offset.length_squared() > near * near || !ball.can_meet(other) {
            return None;
        }
        let Separation { normal, distance: gap } = Separation::from_circle(offset, reach);
        let radius = ball.radius.min(other.radius);
        is_slow(ball.velocity - other.velocity, normal, gap / radius, rest_speed).then(|| {
            let joint = Joint::new(normal, ball.radius, normal * other.radius);
            let least_opening = push_out_speed(gap, radius) - closing_speed(gap, radius);
            Self::new(
                pair,
                Body::Ball(other.id),
                joint,
                least_opening,
                ball.friction.min(other.friction),
            )
        })
    }

    /// Improves the impulses, and tells how much that changed the opening speed.
    fn relax(&mut self, ball: &mut Motion, other: &mut Motion) -> f64 {
        if self.friction > 0.0 {
            let limit = self.friction * self.push;
            let drag = (self.drag + self.joint.grip(ball, other)).clamp(-limit, limit);
            self.joint.drag(ball, other, drag - self.drag);
            self.drag = drag;
        }
        let lack = self.least_opening - self.joint.opening(ball, other);
        let change = (lack * self.push_mass).max(-self.push);
        self.joint.push(ball, other, change);
        self.push += change;
        if change == 0.0 { 0.0 } else { lack.abs() }
    }
}

/// The speed at which a gap may close. The last sliver is left open: chasing it would set a stiff
/// pile ringing.
pub fn closing_speed(gap: f64, radius: f64) -> f64 {
    (gap - radius * PILE_GAP).max(0.0) / DT
}

/// Whether a contact belongs in the pile. One with a `gap`, in radii, is taken as flat, which is
/// only fair while the ball does not pass it quickly.
pub fn is_slow(velocity: DVec2, normal: DVec2, gap: f64, rest_speed: f64) -> bool {
    let passing = gap > TOUCH && velocity.perp_dot(normal).abs() > 4.0 * rest_speed;
    -velocity.dot(normal) <= rest_speed && !passing
}

//! Bounds the work of one tick, whatever the table.
//!
//! Effort is counted in tests of a ball against a shape or another ball, each some tens of
//! nanoseconds. It is a count and not a time, so that play is the same on every machine.

use super::{Ball, World};

/// The effort of testing a ball against one blade, which takes trigonometry and a search.
pub(super) const BLADE_EFFORT: u64 = 8;

/// So many boxes are ruled out for the effort of one test.
pub(super) const BOXES_PER_TEST: u64 = 8;

/// The effort that the balls of a tick share, and what each ball adds to that.
const SHARED_EFFORT: u64 = 30_000;
const EFFORT_PER_BALL: u64 = 96;

/// So few balls are never rationed, however fast they go. A full sandbox holds fewer.
const FEW_BALLS: usize = 48;

/// A tick is cut short at so many times the effort that its balls share.
const OVERRUN: u64 = 12;

impl World {
    /// The effort of the last tick. Whoever runs many ticks ahead can bound their work with it.
    pub fn effort(&self) -> u64 {
        let (balls, paddles) = (self.balls.len() as u64, self.paddles.len() as u64);
        self.effort + (1 + balls) * (1 + self.fields.len() as u64 / BOXES_PER_TEST) + paddles
    }

    pub(super) fn charge(&mut self, ball: usize, effort: u64) {
        self.effort += effort;
        self.balls[ball].track.effort += effort as u32;
    }

    /// The widest gap across which balls lean on each other, in radii. Under a great pull every two
    /// balls of a crowd would otherwise be about to touch.
    pub(super) fn widest_lean(&self) -> f64 {
        if self.balls.len() <= FEW_BALLS { f64::INFINITY } else { 0.5 }
    }

    fn shared_effort(&self) -> u64 {
        SHARED_EFFORT + EFFORT_PER_BALL * self.balls.len() as u64
    }

    /// Whether the tick is near enough to any limit to need watching.
    pub(super) fn is_busy(&self) -> bool {
        self.effort > SHARED_EFFORT
    }

    /// Once the shared effort is spent, the balls that have had more than their share wait from
    /// `now` until the next tick. So a crush slows down, and a ball that is clear of it does not.
    /// `latest` is the ball whose event has just been handled.
    #[cold]
    pub(super) fn ration(&mut self, latest: usize, now: f64) {
        let (shared, count) = (self.shared_effort(), self.balls.len());
        if self.effort <= shared || count <= FEW_BALLS {
            return;
        }
        // Stopping the whole crush at once saves each ball from planning anew as each other stops.
        let is_over =
            |ball: &Ball, share| u64::from(ball.track.effort) > share && !ball.is_waiting();
        let share = shared / count as u64;
        if !is_over(&self.balls[latest], share) {
            return;
        }
        for (index, ball) in self.balls.iter_mut().enumerate() {
            let next_plan = self.crowd.neighbours(index).take(share as usize).count() as u64;
            if is_over(ball, share - next_plan) || ball.is_waiting() {
                ball.interrupt(now, u32::MAX);
            } else {
                ball.track.course = ball.track.course.wrapping_add(1);
            }
        }
        for ball in 0..count {
            // It is enough for the balls that move to look out for those that wait.
            let among = if self.balls[ball].is_waiting() { 0 } else { count };
            self.plan_among(ball, among, now);
        }
    }

    /// Whether the tick must be cut short. Nothing more is foreseen in it from then on.
    pub(super) fn is_exhausted(&self) -> bool {
        self.is_busy() && self.effort > OVERRUN * self.shared_effort()
    }

    /// Makes everything wait from `now` until the next tick.
    #[cold]
    pub(super) fn cut_short(&mut self, now: f64) {
        self.agenda.0.clear();
        for ball in &mut self.balls {
            ball.interrupt(now, u32::MAX);
        }
        for paddle in self.paddles.iter_mut().filter(|paddle| !paddle.is_still()) {
            paddle.stall(now);
        }
    }
}

//! Puts a world to sleep once its pile has settled, which ends the last tremor of iteration.

use glam::DVec2;

use super::tolerance::{CALM_RANGE, CALM_TICKS};
use super::{Ball, Paddle, World};

impl World {
    pub(super) fn wake(&mut self) {
        self.calm_ticks = 0;
    }

    pub(super) fn is_asleep(&mut self) -> bool {
        if self.calm_ticks > 0 && !self.paddles.iter().all(Paddle::is_still) {
            self.wake();
        }
        self.calm_ticks >= CALM_TICKS
    }

    pub(super) fn watch_for_calm(&mut self) {
        // A ball on its own is solved exactly, so it is calm only when it has truly stopped.
        let is_calm = |(index, ball): (usize, &Ball)| {
            let pressed = self.pile.holds(index) && ball.track.rest_speed > self.still;
            let turning = ball.friction > 0.0
                && (ball.spin * ball.radius).abs() > ball.track.rest_speed / 8.0;
            let strayed = self.calm_ticks > 0
                && ball.position.distance(ball.track.anchor) > ball.radius * CALM_RANGE;
            let stopped = ball.velocity == DVec2::ZERO && ball.spin == 0.0;
            (stopped || (pressed && !turning)) && !strayed
        };
        if !self.balls.iter().enumerate().all(is_calm) {
            return self.wake();
        }
        self.calm_ticks += 1;
        for ball in &mut self.balls {
            match self.calm_ticks {
                1 => ball.track.anchor = ball.position,
                CALM_TICKS => (ball.velocity, ball.spin) = (DVec2::ZERO, 0.0),
                _ => {}
            }
        }
    }
}

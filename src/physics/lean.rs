//! Finds the balls that lean on each other, and has their [`Pile`](super::pile::Pile) solved.

use super::impulse::Motion;
use super::pile::{BETWEEN_BALLS, PASSES, Row, WITH_SURFACES, closing_speed, is_slow};
use super::tolerance::TOUCH;
use super::{DT, World};

/// Where the passes do not suffice, slow balls keep only this share of their velocity. Much of it
/// is then the solver's error, which would otherwise rock a large pile for ever.
const UNSOLVED_DAMPING: f64 = 0.6;

impl World {
    pub(super) fn solve_piles(&mut self) {
        let widest = self.widest_lean();
        let pile = &mut self.pile;
        std::mem::swap(&mut pile.rows, &mut pile.last_rows);
        pile.rows.iter_mut().for_each(Vec::clear);
        pile.members.fill(false);
        if !self.balls.iter().any(|ball| ball.track.resting) {
            return;
        }
        for (index, ball) in self.balls.iter().enumerate() {
            for other in self.crowd.neighbours(index).filter(|&other| other > index) {
                if (ball.track.resting || self.balls[other].track.resting)
                    && let Some(row) =
                        Row::between([index, other], ball, &self.balls[other], widest)
                {
                    pile.rows[BETWEEN_BALLS].push(row);
                    (pile.members[index], pile.members[other]) = (true, true);
                }
            }
        }
        if pile.rows[BETWEEN_BALLS].is_empty() {
            return;
        }
        pile.motions.clear();
        pile.motions.extend(self.balls.iter().map(Motion::of_ball));
        for index in 0..self.balls.len() {
            if self.pile.holds(index) {
                self.add_surface_rows(index);
            }
        }
        let converged = self.pile.solve(self.still);
        let rows = self.pile.rows.iter().map(Vec::len).sum::<usize>() as u64;
        self.effort += rows * if converged { 2 } else { u64::from(PASSES) };
        for (index, ball) in self.balls.iter_mut().enumerate() {
            if self.pile.holds(index) {
                self.pile.motions[index].store(ball);
                ball.track.resting = true;
                if !converged && ball.velocity.length() < ball.track.rest_speed {
                    ball.velocity *= UNSOLVED_DAMPING;
                }
            }
        }
    }

    fn add_surface_rows(&mut self, index: usize) {
        let (radius, rest_speed) = (self.balls[index].radius, self.balls[index].track.rest_speed);
        self.find_touches(index, (rest_speed * DT).clamp(radius * TOUCH, radius / 2.0), 0.0);
        for touch in &self.touches {
            let carried = touch.joint.surface_speed(&touch.surface);
            let velocity = self.balls[index].velocity - touch.joint.normal * carried;
            if is_slow(velocity, touch.joint.normal, touch.gap / radius, rest_speed) {
                let pair = [index, self.pile.motions.len()];
                let least_opening = touch.floor - carried - closing_speed(touch.gap, radius);
                self.pile.motions.push(touch.surface);
                self.pile.rows[WITH_SURFACES].push(Row::new(
                    pair,
                    touch.body,
                    touch.joint,
                    least_opening,
                    touch.friction,
                ));
            }
        }
    }
}

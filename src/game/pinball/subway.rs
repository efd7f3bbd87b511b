//! Subways, which carry a ball from one saucer to another without its meeting anything.

use super::state::Pinball;
use crate::physics::ticks;
use crate::table::{PartId, Table};

/// A ball travels at so many of its diameters a second, but for no less or more than these seconds.
const SPEED: f64 = 16.0;
const SHORTEST: f64 = 0.3;
const LONGEST: f64 = 1.5;

/// Seconds between two balls that enter one subway.
const HEADWAY: f64 = 0.7;

impl Pinball {
    /// Takes in the ball that is due to leave `entrance`, moves those on their way, and has `exit`
    /// kick out the first that has arrived.
    pub(super) fn run_subway(&mut self, table: &Table, entrance: PartId, exit: PartId) {
        let (state, world) = (&mut self.parts[entrance.0], &mut self.stage.world);
        let tick = self.stage.tick;
        if !state.balls.is_empty() && tick >= state.due {
            state.travelling.push((state.balls.remove(0), tick));
            state.due = tick + ticks(HEADWAY);
        }
        // A tilt takes balls back from anywhere.
        state.travelling.retain(|&(ball, _)| world.ball(ball).is_some());
        let Some(&(first, set_out)) = state.travelling.first() else { return };
        let (from, to) = (table.part(entrance).center, table.part(exit).center);
        let journey =
            ticks((from.distance(to) / table.ball_size() / SPEED).clamp(SHORTEST, LONGEST));
        for &(ball, set_out) in &state.travelling {
            if let Some(ball) = world.ball_mut(ball) {
                ball.position =
                    from.lerp(to, (tick - set_out).min(journey) as f64 / journey as f64);
            }
        }
        if tick >= set_out + journey && self.kick_out(exit, table.part(exit), first) {
            self.parts[entrance.0].travelling.remove(0);
        }
    }
}

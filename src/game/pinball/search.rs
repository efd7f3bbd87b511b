//! The ball search, which frees a ball that has stopped where nothing can reach it.

use glam::DVec2;

use super::state::{Pinball, Stillness};
use crate::game::EventKind;
use crate::physics::{Ball, Layer, ticks};
use crate::table::PartKind;

/// A ball is stuck once it has stayed within a diameter of one place for this many seconds.
const PATIENCE: f64 = 4.0;

/// The first kick, in diameters a second. Each later one is that much harder.
const KICK: f64 = 8.0;

/// After this many kicks the ball is taken off and served again.
const KICKS: u32 = 3;

impl Pinball {
    pub(super) fn search_for_balls(&mut self) {
        let (tick, size) = (self.stage.tick, self.stage.table.ball_size());
        let mut stillness = std::mem::take(&mut self.stillness);
        stillness.retain(|watch| self.stage.world.ball(watch.ball).is_some());
        let mut stuck = None;
        for ball in self.live_balls() {
            let place = ball.position;
            let Some(watch) = stillness.iter_mut().find(|watch| watch.ball == ball.id) else {
                stillness.push(Stillness {
                    ball: ball.id,
                    place,
                    since: tick,
                    trap: place,
                    kicks: 0,
                });
                continue;
            };
            if place.distance_squared(watch.place) > size * size || self.is_meant_to_wait(ball) {
                watch.place = place;
                watch.since = tick;
            } else if stuck.is_none() && tick >= watch.since + ticks(PATIENCE) {
                watch.kicks =
                    if place.distance(watch.trap) < 4.0 * size { watch.kicks + 1 } else { 1 };
                watch.trap = place;
                watch.since = tick;
                stuck = Some(watch.clone());
            }
        }
        self.stillness = stillness;
        let Some(Stillness { ball, trap, kicks, .. }) = stuck else { return };
        self.stage.report_at(EventKind::BallSearch, trap, 0.0);
        if kicks > KICKS {
            self.stage.world.remove_ball(ball);
            self.serve_again();
        } else if let Some(ball) = self.stage.world.ball_mut(ball) {
            let direction = DVec2::from_angle(self.rng.fraction() * 2.0 - 1.0).rotate(DVec2::NEG_Y);
            ball.velocity = direction * KICK * size * f64::from(kicks);
        }
    }

    /// In a saucer, on the plunger, or cradled: on a held flipper or in the queue behind one.
    fn is_meant_to_wait(&self, ball: &Ball) -> bool {
        let (table, world) = (&self.stage.table, &self.stage.world);
        let queue = table.ball_size() * f64::from(self.balls_in_play());
        let cradled = || {
            table.flippers.iter().any(|&flipper| match table.part(flipper).kind {
                PartKind::Flipper { paddle, .. } => {
                    let paddle = &world.paddles()[paddle.0];
                    paddle.is_powered()
                        && ball.position.distance(paddle.pivot) < paddle.blade.reach() + queue
                }
                _ => false,
            })
        };
        ball.layer == Layer::Parked
            || self.is_on_plunger(ball)
            || (self.buttons != [false; 2] && cradled())
    }
}

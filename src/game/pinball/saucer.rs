//! Saucers: catching a ball, kicking it out, and locking it for a multiball.

use glam::DVec2;

use super::parts::GLANCES_PER_TEST;
use super::state::Pinball;
use crate::game::EventKind;
use crate::physics::{Ball, BallId, DT, Layer, Segment, Shape, ticks};
use crate::table::{Part, PartId, PartKind};

/// Seconds between two balls that leave one saucer.
const EJECT_GAP: f64 = 0.7;

/// The range over which a kick varies, both in radians and as a share of its speed. No two are
/// quite alike, so none repeats for ever.
const SCATTER: f64 = 0.04;

/// Whether a ball's path over the last tick led into this saucer.
pub fn falls_into(saucer: &Part, ball: &Ball) -> bool {
    let PartKind::Saucer { radius, .. } = saucer.kind else { return false };
    let step = ball.velocity * DT;
    // A quick test that rules out nearly every ball.
    let range_squared = 2.0 * (radius * radius + step.length_squared());
    if ball.layer != saucer.layer || ball.position.distance_squared(saucer.center) > range_squared {
        return false;
    }
    let path = Segment::new(ball.position - step.clamp_length_max(2.0 * radius), ball.position);
    Shape::Segment(path).separation(saucer.center).distance < radius
}

impl Pinball {
    /// Parks a ball that has fallen in, for `hold` seconds.
    pub(super) fn catch_ball(&mut self, id: PartId, saucer: &Part, hold: f64) {
        let world = &self.stage.world;
        self.effort += world.balls().len() as u64 / GLANCES_PER_TEST;
        let is_inside = |ball: &Ball| falls_into(saucer, ball);
        let leaving =
            self.parts[id.0].leaving.filter(|&ball| world.ball(ball).is_some_and(is_inside));
        self.parts[id.0].leaving = leaving;
        let fallen = world.balls().iter().find(|ball| is_inside(ball) && Some(ball.id) != leaving);
        if let Some(ball) = fallen
            && self.player().on[id.0]
            && self.captive_part(ball.id).is_none()
        {
            self.park(id, ball.id, self.stage.tick + ticks(hold));
            self.hit(id, 0.0);
            // A rule may lock the ball, and must do so before it is kicked out.
            self.run_rules();
        }
    }

    /// Kicks out the ball that has waited longest, once it is due and the way is clear.
    pub(super) fn eject_ball(&mut self, id: PartId, saucer: &Part) {
        let state = &self.parts[id.0];
        if let Some(&ball) = state.balls.first()
            && self.stage.tick >= state.due
            && self.kick_out(id, saucer, ball)
        {
            self.parts[id.0].balls.remove(0);
            self.parts[id.0].due = self.stage.tick + ticks(EJECT_GAP);
        }
    }

    /// Puts a parked ball back in play from a saucer. It fails if something is in the way.
    pub(super) fn kick_out(&mut self, id: PartId, saucer: &Part, ball: BallId) -> bool {
        let world = &mut self.stage.world;
        let (PartKind::Saucer { eject, .. }, Some(ball)) = (&saucer.kind, world.ball(ball)) else {
            return false;
        };
        let turn = (self.rng.fraction() - 0.5) * SCATTER;
        let pace = 1.0 - SCATTER / 2.0 + self.rng.fraction() * SCATTER;
        let mut kicked =
            ball.launched(saucer.center, (DVec2::from_angle(turn) * pace).rotate(*eject));
        kicked.layer = saucer.layer;
        let is_clear = world.obstacle(&kicked).is_none();
        if is_clear && let Some(ball) = world.ball_mut(kicked.id) {
            *ball = kicked;
            self.parts[id.0].leaving = Some(kicked.id);
            self.stage.report_at(EventKind::Ejected(id), kicked.position, eject.length());
        }
        is_clear
    }

    fn park(&mut self, saucer: PartId, id: BallId, until: u64) {
        if let Some(ball) = self.stage.world.ball_mut(id) {
            *ball = ball.launched(self.stage.table.part(saucer).center, DVec2::ZERO);
            ball.spin = 0.0;
            ball.layer = Layer::Parked;
        }
        let state = &mut self.parts[saucer.0];
        state.balls.push(id);
        state.due = state.due.max(until);
    }

    /// Locks belong to the player, so the ball leaves the table and is only counted.
    pub(super) fn lock_ball(&mut self, saucer: PartId) {
        if self.stage.table.part(saucer).is_saucer()
            && !self.loose
            && let Some(ball) = self.parts[saucer.0].balls.pop()
        {
            self.stage.world.remove_ball(ball);
            self.player_mut().locked[saucer.0] += 1;
            self.replace_locked_ball();
        }
    }

    pub(super) fn release_balls(&mut self, saucer: PartId) {
        let locked = std::mem::take(&mut self.player_mut().locked[saucer.0]);
        if locked == 0 {
            return;
        }
        for _ in 0..locked.min(self.room_for_balls()) {
            let ball = self.stage.world.add_ball(self.stage.table.ball);
            self.park(saucer, ball, self.stage.tick + ticks(EJECT_GAP));
        }
    }
}

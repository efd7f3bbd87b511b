//! Getting balls into play: the plunger, the ball save and multiball.

use glam::DVec2;

use super::state::{Phase, Pinball};
use super::{Plunge, Twist};
use crate::game::EventKind;
use crate::physics::{Ball, BallId, DT, ticks};
use crate::table::{MOST_BALLS, Trigger};

/// Seconds to pull the plunger all the way.
pub const PULL_SECONDS: f64 = 1.1;

/// Seconds between two balls that the machine serves.
const SERVE_GAP: f64 = 0.6;

impl Pinball {
    /// The player's balls, with those that are on their way.
    pub(super) fn balls_in_play(&self) -> u32 {
        self.live_balls().count() as u32 + self.serve.owed
    }

    pub(super) fn room_for_balls(&self) -> u32 {
        if self.loose || self.phase != Phase::Playing {
            0
        } else {
            MOST_BALLS.saturating_sub(self.balls_in_play())
        }
    }

    pub(super) fn add_balls(&mut self, count: u32) {
        self.serve.owed += count.min(self.room_for_balls());
    }

    /// Reports a multiball, if there is one now and `before` there was no more than one ball.
    pub(super) fn report_multiball(&mut self, before: u32) {
        if before <= 1 && self.balls_in_play() > 1 {
            self.stage.report(EventKind::Multiball);
        }
    }

    pub(super) fn serve_first_ball(&mut self) {
        self.serve.save_owed = true;
        self.serve.saved_until = 0;
        self.serve.underway = self.loose;
        self.serve.has_scored = false;
        self.add_balls(1);
    }

    /// A lone ball's replacement is the player's to launch.
    pub(super) fn replace_locked_ball(&mut self) {
        if self.balls_in_play() == 0 {
            self.serve.underway = false;
            self.serve.has_scored = false;
        }
        self.serve.due = self.stage.tick + ticks(SERVE_GAP);
        self.add_balls(1);
    }

    pub(super) fn save_ball_for(&mut self, seconds: f64) {
        self.serve.saved_until = self.serve.saved_until.max(self.stage.tick + ticks(seconds));
    }

    /// Whether a ball that drained now would come back.
    pub(super) fn is_saving(&self) -> bool {
        !self.loose
            && !self.tilt.tilted
            && (!self.serve.underway || self.stage.tick < self.serve.saved_until)
    }

    /// Puts a ball that was lost through no fault of the player's back in play.
    pub(super) fn serve_again(&mut self) {
        self.serve.due = self.serve.due.max(self.stage.tick + ticks(SERVE_GAP));
        self.add_balls(1);
    }

    pub fn is_on_plunger(&self, ball: &Ball) -> bool {
        let (table, size) = (&self.stage.table, self.stage.table.ball_size());
        table.plunger.is_some()
            && ball.position.distance(table.ball.position) < size
            && ball.velocity.length() < 6.0 * size
    }

    fn ball_on_plunger(&self) -> Option<BallId> {
        self.live_balls().find(|ball| self.is_on_plunger(ball)).map(|ball| ball.id)
    }

    /// Whether a ball waits for the player to launch it.
    pub fn awaits_launch(&self) -> bool {
        !self.serve.underway && self.ball_on_plunger().is_some()
    }

    pub(super) fn work_plunger(&mut self, hand: Plunge) {
        let was_drawn = matches!(self.serve.hand, Plunge::Pull | Plunge::Hold);
        self.serve.hand = hand;
        if was_drawn && hand == Plunge::Release {
            self.launch(self.serve.pull);
        }
        if matches!(hand, Plunge::Release | Plunge::Ease) {
            self.serve.pull = 0.0;
        }
    }

    fn launch(&mut self, pull: f64) {
        let boost = self.launch_boost();
        if let Some(plunger) = self.stage.table.plunger
            && let Some(ball) = self.ball_on_plunger().and_then(|id| self.stage.world.ball_mut(id))
        {
            let speed = (plunger.weakest + (plunger.strongest - plunger.weakest) * pull) * boost;
            ball.velocity = DVec2::NEG_Y * speed;
            self.stage.report_at(EventKind::Plunged, self.stage.table.ball.position, speed);
        }
    }

    pub(super) fn pull_plunger(&mut self) {
        if self.serve.hand == Plunge::Pull {
            self.serve.pull = (self.serve.pull + DT / PULL_SECONDS).min(1.0);
        }
    }

    pub(super) fn tend_plunger(&mut self) {
        let tick = self.stage.tick;
        // Once play is under way the machine launches whatever reaches the plunger, so that
        // multiball cannot jam there.
        let automatic = self.serve.underway || self.balls_in_play() > 1;
        if automatic && tick >= self.serve.due && self.ball_on_plunger().is_some() {
            let pull = 0.8 + 0.2 * self.rng.fraction();
            self.launch(pull);
            self.serve.due = tick + ticks(SERVE_GAP);
        }
        if self.serve.owed > 0 && tick >= self.serve.due && self.put_ball_on_table() {
            self.serve.owed -= 1;
            self.serve.served += 1;
            self.serve.due = tick + ticks(SERVE_GAP) / 2;
        }
        let table = &self.stage.table;
        let is_clear = |ball: &Ball| {
            table.plunger.is_none()
                || (ball.position.x - table.ball.position.x).abs() > 1.5 * table.ball_size()
        };
        if !self.serve.underway && self.live_balls().any(is_clear) {
            self.serve.underway = true;
            if std::mem::take(&mut self.serve.save_owed) {
                self.save_ball_for(self.stage.table.ball_save);
                self.add_balls((self.twist == Some(Twist::TwoBalls)).into());
            }
            self.stage.report(EventKind::Launched);
            self.raise(Trigger::Launch);
        }
    }

    fn put_ball_on_table(&mut self) -> bool {
        let mut ball = self.stage.table.ball;
        if let Some(spread) = self.stage.table.serve_spread.filter(|_| self.serve.served > 0) {
            ball.velocity.x = (self.rng.fraction() * 2.0 - 1.0) * spread;
        }
        let lane_is_full =
            self.stage.table.plunger.is_some() && self.stage.world.obstacle(&ball).is_some();
        if lane_is_full {
            return false;
        }
        // A search that finds no room is a long one, so the next must wait.
        self.serve.due = self.stage.tick + ticks(SERVE_GAP);
        self.stage.place(ball).is_some()
    }
}

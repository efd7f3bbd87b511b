//! What a table's author can do to a game, and a player cannot.

use glam::DVec2;

use super::state::{Phase, Pinball};
use crate::game::EventKind;
use crate::physics::Layer;
use crate::table::GoalId;

impl Pinball {
    /// Reports something that only an author wants to know.
    pub(super) fn trace(&mut self, kind: EventKind) {
        if self.is_traced {
            self.stage.report(kind);
        }
    }

    /// Ends any pause between turns, and tells whether a turn is then under way.
    fn hurry_on(&mut self) -> bool {
        if let Phase::Bonus(_) = self.phase {
            self.phase = Phase::Bonus(0);
            self.advance_turn();
            self.run_rules();
        }
        self.phase == Phase::Playing
    }

    /// Throws the ball in play, or the one that is about to be served. A saucer keeps what it holds,
    /// so that then makes one more.
    pub fn throw_from(&mut self, from: DVec2, velocity: DVec2) {
        if !self.hurry_on() {
            return;
        }
        let ball = self.live_balls().find(|ball| ball.layer != Layer::Parked).map(|ball| ball.id);
        let is_to_hand = ball.is_some() || self.serve.owed > 0 || self.room_for_balls() > 0;
        if is_to_hand && self.stage.throw(ball, from, velocity) && ball.is_none() {
            self.serve.owed = self.serve.owed.saturating_sub(1);
        }
    }

    /// Starts a goal as a rule would, and from its beginning if it is running.
    pub fn force_goal(&mut self, goal: GoalId) {
        let table = std::sync::Arc::clone(&self.stage.table);
        if self.hurry_on() && goal.0 < table.rulebook.goals.len() {
            self.end_goal(goal, None);
            self.run_rules();
            self.start_goal(&table, goal);
        }
    }
}

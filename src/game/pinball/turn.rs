//! A turn from its first ball to its bonus, and the order of turns.

use super::state::{Phase, Pinball};
use crate::game::EventKind;
use crate::physics::{Sixteenth, ticks};
use crate::table::{CounterId, Trigger};

/// The pause between two turns, in seconds, without a bonus to show and with one.
const PAUSE: f64 = 1.0;
const BONUS_PAUSE: f64 = 2.0;

/// What is left of it after a tilt, or once the player has asked to go on.
const SHORT_PAUSE: f64 = 0.4;

impl Pinball {
    pub(super) fn begin_turn(&mut self) {
        let player = &mut self.players[self.turn];
        let first = player.ball == 0;
        player.score_before_ball = player.score;
        if player.extra_balls > 0 {
            player.extra_balls -= 1;
        } else {
            player.ball += 1;
        }
        for (value, counter) in player.counters.iter_mut().zip(&self.stage.table.rulebook.counters)
        {
            if counter.per_ball {
                *value = counter.start;
            }
        }
        self.renew_additions();
        self.phase = Phase::Playing;
        self.tilt = Default::default();
        for part in &mut self.parts {
            part.hit_at = None;
            part.turns = 0;
        }
        self.power_flippers(Sixteenth::FIRST);
        self.serve_first_ball();
        if first {
            self.raise(Trigger::Game);
        }
        self.raise(Trigger::Ball);
    }

    pub(super) fn collect_lost_balls(&mut self) {
        while let Some(ball) = self.stage.take_lost_ball() {
            if self.captive_part(ball.id).is_some() {
                continue;
            }
            let is_last = self.live_balls().next().is_none();
            self.stage.report_at(EventKind::BallLost { is_last }, ball.position, 0.0);
            if self.is_saving() {
                self.serve_again();
                self.stage.report(EventKind::BallSaved);
            } else if self.balls_in_play() == 1 {
                self.raise(Trigger::Single);
            }
        }
    }

    pub(super) fn advance_turn(&mut self) {
        match self.phase {
            Phase::Playing if !self.loose && self.balls_in_play() == 0 => self.end_turn(),
            Phase::Bonus(until) if self.stage.tick >= until => self.next_turn(),
            _ => {}
        }
    }

    fn end_turn(&mut self) {
        // From here on no rule can put a ball in play.
        self.phase = Phase::Bonus(0);
        self.serve.underway = false;
        self.run_out_clocks();
        self.raise(Trigger::Drain);
        self.run_rules();
        let tilted = self.tilt.tilted;
        let player = self.player_mut();
        let bonus = if tilted { 0 } else { player.counter(CounterId::BONUS) };
        let times = player.counter(CounterId::BONUS_MULTIPLIER);
        player.score = player.score.saturating_add(bonus.saturating_mul(times));
        player.best_ball = player.best_ball.max(player.score - player.score_before_ball);
        self.stage.report(EventKind::TurnOver { bonus, times });
        let pause = match bonus {
            _ if tilted => SHORT_PAUSE,
            0 => PAUSE,
            _ => BONUS_PAUSE,
        };
        self.phase = Phase::Bonus(self.stage.tick + ticks(pause));
    }

    /// Both flippers together cut the pause between two turns short.
    pub(super) fn skip_bonus(&mut self) {
        if let Phase::Bonus(until) = &mut self.phase {
            *until = (*until).min(self.stage.tick + ticks(SHORT_PAUSE));
        }
    }

    fn next_turn(&mut self) {
        if self.player().extra_balls > 0 {
            self.stage.report(EventKind::ShootAgain);
            return self.begin_turn();
        }
        let next = (self.turn + 1) % self.players.len();
        if self.balls.is_some_and(|balls| self.players[next].ball >= balls) {
            self.phase = Phase::Over;
            self.stage.report(EventKind::GameOver);
            return self.power_flippers(Sixteenth::FIRST);
        }
        self.turn = next;
        self.begin_turn();
        let player = (self.players.len() > 1).then_some(next);
        self.stage.report(EventKind::NextTurn { player, ball: self.player().ball });
    }
}

//! All that the rules count down: timed goals, timers, and actions that wait.

use super::player::Remainder;
use super::state::{Pinball, Signal};
use crate::physics::ticks;
use crate::table::{Clock, GoalEvent, LONGEST_TIME, TimerId, Trigger};

/// The most lists of actions that can wait at once, for each player.
const MOST_WAITS: usize = 256;

impl Pinball {
    /// The clocks stop while the ball waits to be launched.
    pub(super) fn run_clocks(&mut self) {
        if self.serve.underway {
            self.spend_goal_time(1);
            self.spend_timer_time(1);
            self.spend_waiting_time(1);
        }
    }

    /// At the end of a turn everything runs out, so that nothing is left half done. Only a timer
    /// that repeats keeps its time.
    pub(super) fn run_out_clocks(&mut self) {
        self.spend_goal_time(u64::MAX);
        self.spend_timer_time(u64::MAX);
        self.spend_waiting_time(u64::MAX);
    }

    fn spend_goal_time(&mut self, spent: u64) {
        let goals = self.player_mut().active_goals.iter_mut();
        for left in goals.filter_map(|active| active.ticks_left.as_mut()) {
            *left = left.saturating_sub(spent);
        }
        while let Some(active) =
            self.player().active_goals.iter().find(|active| active.ticks_left == Some(0))
        {
            self.end_goal(active.goal, Some(GoalEvent::Timeout));
        }
    }

    fn spend_timer_time(&mut self, spent: u64) {
        let (book, signals) = (&self.stage.table.rulebook, &mut self.signals);
        self.players[self.turn].timers.retain_mut(|(id, left)| {
            let timer = &book.timers[id.0];
            if timer.repeats && spent == u64::MAX {
                return true;
            }
            *left = left.saturating_sub(spent);
            if *left == 0 {
                signals.push_back(Signal::Other(Trigger::Timeout(*id), None));
                *left = if timer.repeats { ticks(timer.seconds) } else { 0 };
            }
            *left > 0
        });
    }

    fn spend_waiting_time(&mut self, spent: u64) {
        let signals = &mut self.signals;
        self.players[self.turn].waits.retain_mut(|(rest, left)| {
            *left = left.saturating_sub(spent);
            if *left == 0 {
                let is_hurried = spent == u64::MAX;
                signals.push_back(Signal::Resume(Remainder { is_hurried, ..*rest }));
            }
            *left > 0
        });
    }

    /// Starts a timer, or sets one that is running back to its full time.
    pub(super) fn start_timer(&mut self, id: TimerId) {
        self.stop_timer(id);
        let time = ticks(self.stage.table.rulebook.timers[id.0].seconds);
        self.player_mut().timers.push((id, time));
    }

    pub(super) fn stop_timer(&mut self, id: TimerId) {
        self.player_mut().timers.retain(|running| running.0 != id);
    }

    pub(super) fn extend(&mut self, clock: Clock, seconds: f64) {
        let player = self.player_mut();
        let left = match clock {
            Clock::Goal(goal) => (player.active_goals.iter_mut().find(|it| it.goal == goal))
                .and_then(|active| active.ticks_left.as_mut()),
            Clock::Timer(id) => player.timers.iter_mut().find(|it| it.0 == id).map(|it| &mut it.1),
        };
        if let Some(left) = left {
            *left = (*left + ticks(seconds)).min(ticks(LONGEST_TIME));
        }
    }

    /// Puts actions off. `None` if too many are waiting already.
    pub(super) fn put_off(&mut self, rest: Remainder, seconds: f64) -> Option<()> {
        let waits = &mut self.player_mut().waits;
        (waits.len() < MOST_WAITS).then(|| waits.push((rest, ticks(seconds))))
    }
}

//! The life of a goal: it starts, collects shots, and is won, stopped or runs out of time.

use super::player::ActiveGoal;
use super::state::{Pinball, Signal, ticks};
use crate::game::EventKind;
use crate::table::{GoalEvent, GoalId, GroupId, Need, PartId, Table, Trigger};

/// A finale takes over the screen as it begins and as it is won, so no ball is lost for this many
/// seconds.
const FINALE_SAVE: f64 = 4.0;

impl Pinball {
    pub(super) fn start_goal(&mut self, table: &Table, id: GoalId) {
        if self.player().is_active(id) {
            return;
        }
        let goal = &table.rulebook.goals[id.0];
        let mut shots: Vec<PartId> =
            goal.shots.iter().flat_map(|&group| table.members(group)).copied().collect();
        self.effort += shots.len() as u64;
        shots.sort();
        shots.dedup();
        self.player_mut().active_goals.push(ActiveGoal {
            goal: id,
            hits: 0,
            shots,
            ticks_left: goal.seconds.map(ticks),
        });
        self.save_ball_in_finale(id);
        self.stage.report(EventKind::GoalBegan(id));
        self.raise(Trigger::Goal(id, GoalEvent::Begin));
    }

    /// Ends a goal, if it is running, with or without an `outcome`.
    pub(super) fn end_goal(&mut self, goal: GoalId, outcome: Option<GoalEvent>) {
        let player = self.player_mut();
        let Some(index) = player.active_goals.iter().position(|active| active.goal == goal) else {
            return;
        };
        player.active_goals.remove(index);
        if outcome == Some(GoalEvent::Won) {
            player.wins[goal.0] += 1;
            self.save_ball_in_finale(goal);
        }
        self.stage.report(EventKind::GoalEnded(goal, outcome));
        if let Some(outcome) = outcome {
            self.raise(Trigger::Goal(goal, outcome));
        }
        self.raise(Trigger::Goal(goal, GoalEvent::End));
    }

    fn save_ball_in_finale(&mut self, goal: GoalId) {
        if self.stage.table.rulebook.goals[goal.0].is_finale {
            self.save_ball_for(FINALE_SAVE);
        }
    }

    /// Credits a hit to the goals that want it.
    pub(super) fn count_shot(&mut self, table: &Table, part: PartId) {
        let was_lit = self.player().lit[part.0];
        self.effort += self.player().active_goals.len() as u64;
        let mut won = Vec::new();
        for active in &mut self.players[self.turn].active_goals {
            let need = table.rulebook.goals[active.goal.0].need;
            let Ok(index) = active.shots.binary_search(&part) else { continue };
            match need {
                Need::Bank(_) if was_lit => continue,
                Need::Each => _ = active.shots.remove(index),
                _ => {}
            }
            active.hits += 1;
            self.signals
                .push_back(Signal::Other(Trigger::Goal(active.goal, GoalEvent::Each), Some(part)));
            if need == Need::Hits(active.hits) || active.shots.is_empty() {
                won.push(active.goal);
            }
        }
        for goal in won {
            self.end_goal(goal, Some(GoalEvent::Won));
        }
    }

    /// Wins the goals that were waiting for this bank to be complete.
    pub(super) fn win_bank_goals(&mut self, table: &Table, bank: GroupId) {
        let wants_it = |goal: &GoalId| table.rulebook.goals[goal.0].need == Need::Bank(bank);
        let won: Vec<GoalId> = self.player().goals().filter(wants_it).collect();
        for goal in won {
            self.end_goal(goal, Some(GoalEvent::Won));
        }
    }

    /// The clocks stop while the ball waits to be launched.
    pub(super) fn run_goal_timers(&mut self) {
        if self.serve.underway {
            self.spend_goal_time(1);
        }
    }

    /// Takes time from every timed goal, and ends those that run out.
    pub(super) fn spend_goal_time(&mut self, spent: u64) {
        for left in self
            .player_mut()
            .active_goals
            .iter_mut()
            .filter_map(|active| active.ticks_left.as_mut())
        {
            *left = left.saturating_sub(spent);
        }
        while let Some(active) =
            self.player().active_goals.iter().find(|active| active.ticks_left == Some(0))
        {
            self.end_goal(active.goal, Some(GoalEvent::Timeout));
        }
    }
}

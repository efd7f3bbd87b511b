//! The life of a goal: it starts, collects shots, and is won, stopped or runs out of time.

use super::player::Pursuit;
use super::rules::Event;
use super::{Happening, Pinball, ticks};
use crate::table::{GoalEvent, GoalId, GroupId, Need, PartId, Table, Trigger};

impl Pinball {
    pub(super) fn start_goal(&mut self, table: &Table, id: GoalId) {
        if self.player().is_pursuing(id) {
            return;
        }
        let goal = &table.rulebook.goals[id.0];
        let mut shots: Vec<PartId> =
            goal.shots.iter().flat_map(|&group| table.members(group)).copied().collect();
        shots.sort();
        shots.dedup();
        self.player_mut().pursuits.push(Pursuit {
            goal: id,
            hits: 0,
            shots,
            ticks_left: goal.seconds.map(ticks),
        });
        self.happenings.push(Happening::GoalBegan(id));
        self.raise(Trigger::Goal(id, GoalEvent::Begin));
    }

    /// Ends a goal, if it is running, with or without an `outcome`.
    pub(super) fn end_goal(&mut self, goal: GoalId, outcome: Option<GoalEvent>) {
        let player = self.player_mut();
        let Some(index) = player.pursuits.iter().position(|pursuit| pursuit.goal == goal) else {
            return;
        };
        player.pursuits.remove(index);
        if outcome == Some(GoalEvent::Won) {
            player.wins[goal.0] += 1;
        }
        if let Some(outcome) = outcome {
            self.raise(Trigger::Goal(goal, outcome));
        }
        self.raise(Trigger::Goal(goal, GoalEvent::End));
    }

    /// Credits a hit to the goals that want it.
    pub(super) fn count_shot(&mut self, table: &Table, part: PartId) {
        let was_lit = self.player().lit[part.0];
        let mut won = Vec::new();
        for pursuit in &mut self.players[self.turn].pursuits {
            let need = table.rulebook.goals[pursuit.goal.0].need;
            let Ok(index) = pursuit.shots.binary_search(&part) else { continue };
            match need {
                Need::Bank(_) if was_lit => continue,
                Need::Each => _ = pursuit.shots.remove(index),
                _ => {}
            }
            pursuit.hits += 1;
            self.events
                .push_back(Event::Other(Trigger::Goal(pursuit.goal, GoalEvent::Each), Some(part)));
            if need == Need::Hits(pursuit.hits) || pursuit.shots.is_empty() {
                won.push(pursuit.goal);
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
        for left in
            self.player_mut().pursuits.iter_mut().filter_map(|pursuit| pursuit.ticks_left.as_mut())
        {
            *left = left.saturating_sub(spent);
        }
        while let Some(pursuit) =
            self.player().pursuits.iter().find(|pursuit| pursuit.ticks_left == Some(0))
        {
            self.end_goal(pursuit.goal, Some(GoalEvent::Timeout));
        }
    }
}

//! The life of a goal: it starts, collects shots, and is won, stopped or runs out of time.

use super::player::ActiveGoal;
use super::state::{Pinball, Signal};
use crate::game::EventKind;
use crate::physics::ticks;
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
        let groups = if goal.need == Need::InOrder { &goal.shots[..1] } else { &goal.shots };
        let mut shots: Vec<PartId> =
            groups.iter().flat_map(|&group| table.members(group)).copied().collect();
        self.effort += shots.len() as u64;
        shots.sort();
        shots.dedup();
        self.player_mut().active_goals.push(ActiveGoal {
            goal: id,
            hits: 0,
            shots,
            ticks_left: goal.seconds.map(ticks),
            added: Vec::new(),
        });
        self.save_ball_in_finale(id);
        self.stage.report(EventKind::GoalBegan(id));
        if !goal.during.is_empty() {
            self.signals.push_back(Signal::Hold(id));
        }
        self.raise(Trigger::Goal(id, GoalEvent::Begin));
    }

    /// Ends a goal, if it is running, with or without an `outcome`.
    pub(super) fn end_goal(&mut self, goal: GoalId, outcome: Option<GoalEvent>) {
        let value = self.value_of(goal);
        let player = self.player_mut();
        let Some(index) = player.active_goals.iter().position(|active| active.goal == goal) else {
            return;
        };
        let added = player.active_goals.remove(index).added;
        player.last_values[goal.0] = value;
        if outcome == Some(GoalEvent::Won) {
            player.wins[goal.0] += 1;
            player.is_won[goal.0] = true;
            self.save_ball_in_finale(goal);
        }
        self.stage.report(EventKind::GoalEnded(goal, outcome));
        self.undo_during(goal, &added);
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
            if need == Need::InOrder {
                let next = table.rulebook.goals[active.goal.0].shots.get(active.hits as usize);
                active.shots = next.map_or(&[][..], |&group| table.members(group)).to_vec();
            }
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

    /// What a hurry-up is worth now, or was as it last ended. It counts in round hundreds where its
    /// two values allow.
    pub(super) fn value_of(&self, id: GoalId) -> u64 {
        let (goal, player) = (&self.stage.table.rulebook.goals[id.0], self.player());
        let active = player.active_goals.iter().find(|active| active.goal == id);
        let (Some([first, last]), Some(whole), Some(left)) =
            (goal.value, goal.seconds.map(ticks), active.and_then(|active| active.ticks_left))
        else {
            return player.last_values[id.0];
        };
        let left = left.min(whole);
        let value = (first * left + last * (whole - left)) / whole;
        if first % 100 == 0 && last % 100 == 0 { value - value % 100 } else { value }
    }
}

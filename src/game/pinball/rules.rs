//! Runs the rulebook. Signals wait in a queue, and each may add more.

use std::sync::Arc;

use super::player::Remainder;
use super::state::{Pinball, Signal};
use crate::game::EventKind;
use crate::table::{Action, ChoiceId, GoalId, MOST_ACTIONS, PartId, Rule, Table, Trigger};

/// The effort that the rules may take in one tick. Each condition and action takes one, and one
/// more for each part, goal or ball that it goes through.
const MOST_EFFORT: u64 = 250_000;

/// What the rules may still do before they are taken to be without end.
struct Allowance {
    actions: usize,
    /// The game's effort at which they are cut short.
    until: u64,
}

impl Pinball {
    pub(super) fn raise(&mut self, trigger: Trigger) {
        self.signals.push_back(Signal::Other(trigger, None));
    }

    /// Sets off a trigger again and again. Gives the line of a rule that has run without end, if
    /// one has.
    pub fn provoke(&mut self, trigger: Trigger) -> Option<usize> {
        const TIMES: usize = 12;
        (0..TIMES).find_map(|round| {
            match trigger {
                Trigger::Hit(group) => {
                    let parts = self.stage.table.members(group);
                    self.signals.push_back(Signal::Hit(parts[round % parts.len()]));
                }
                _ => self.raise(trigger),
            }
            self.run_rules();
            self.take_events().find_map(|event| match event.kind {
                EventKind::Runaway(line) => Some(line),
                _ => None,
            })
        })
    }

    pub(super) fn run_rules(&mut self) {
        if self.signals.is_empty() {
            return;
        }
        let table = Arc::clone(&self.stage.table);
        let allowance = &mut Allowance { actions: MOST_ACTIONS, until: self.effort + MOST_EFFORT };
        while let Some(signal) = self.signals.pop_front() {
            match signal {
                Signal::Hit(id) => {
                    let part = table.part(id);
                    self.add_score(part.score.into(), Some(id));
                    self.count_shot(&table, id);
                    // The rules see the lamps and the clock as they were before the hit.
                    let triggers = [part.group, part.own_group].map(|it| it.map(Trigger::Hit));
                    self.apply_rules(&table, triggers, Some(id), allowance);
                    self.parts[id.0].hit_at = Some(self.stage.tick);
                    self.serve.has_scored |= part.score > 0;
                    if part.lights_itself() {
                        self.light(&table, id);
                    }
                }
                Signal::Other(trigger, it) => {
                    self.apply_rules(&table, [Some(trigger), None], it, allowance);
                }
                Signal::Resume(rest) => {
                    if self.run_actions(&table, rest, allowance).is_none() {
                        self.cut_short(table.rulebook.rule(rest.rule).line);
                    }
                }
                Signal::Hold(goal) => {
                    if self.run_during(&table, goal, allowance).is_none() {
                        self.cut_short(table.rulebook.goals[goal.0].line);
                    }
                }
                Signal::Stop(goal) => self.end_goal(goal, None),
            }
        }
    }

    fn cut_short(&mut self, line: usize) {
        self.stage.report(EventKind::Runaway(line));
        self.signals.clear();
    }

    fn apply_rules(
        &mut self,
        table: &Table,
        triggers: [Option<Trigger>; 2],
        it: Option<PartId>,
        allowance: &mut Allowance,
    ) {
        for id in table.rulebook.waiting_for(triggers) {
            let (rule, whole) = (table.rulebook.rule(id), Remainder::whole(id, it));
            let outcome = self.applies(table, rule, it, allowance).and_then(|applies| {
                if applies { self.run_actions(table, whole, allowance) } else { Some(()) }
            });
            if outcome.is_none() {
                return self.cut_short(rule.line);
            }
        }
    }

    /// Whether a rule's conditions hold. Here and below, `None` if the allowance runs out.
    fn applies(
        &mut self,
        table: &Table,
        rule: &Rule,
        it: Option<PartId>,
        allowance: &Allowance,
    ) -> Option<bool> {
        for condition in &rule.conditions {
            self.charge(self.reach_of_test(table, &condition.test), allowance)?;
            if !self.holds(table, condition, it) {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Runs actions up to the first that waits.
    fn run_actions(
        &mut self,
        table: &Table,
        rest: Remainder,
        allowance: &mut Allowance,
    ) -> Option<()> {
        self.trace(EventKind::Fired(rest.rule));
        let actions = &table.rulebook.rule(rest.rule).actions[rest.from..];
        let wait = actions.iter().position(|action| action.is_wait() && !rest.is_hurried);
        allowance.actions = allowance.actions.checked_sub(wait.unwrap_or(actions.len()))?;
        for (action, from) in actions.iter().zip(rest.from + 1..) {
            self.charge(self.reach_of_action(table, action), allowance)?;
            match *action {
                Action::Wait(seconds) if !rest.is_hurried => {
                    return self.put_off(Remainder { from, ..rest }, seconds);
                }
                Action::Pick(choice) => self.pick(table, choice, allowance)?,
                _ => self.act(table, action, rest.it),
            }
        }
        Some(())
    }

    fn run_during(&mut self, table: &Table, goal: GoalId, allowance: &mut Allowance) -> Option<()> {
        // It may have been stopped since it began, or stopped and started again.
        let is_again = |signal: &Signal| matches!(*signal, Signal::Hold(other) if other == goal);
        self.charge(self.signals.len() + self.player().active_goals.len(), allowance)?;
        if !self.player().is_active(goal) || self.signals.iter().any(is_again) {
            return Some(());
        }
        let during = &table.rulebook.goals[goal.0].during;
        allowance.actions = allowance.actions.checked_sub(during.len())?;
        for action in during {
            self.charge(2 * self.reach_of_action(table, action), allowance)?;
            self.hold(table, goal, action);
            self.act(table, action, None);
        }
        Some(())
    }

    /// Draws one of the options whose conditions hold, by weight.
    fn pick(&mut self, table: &Table, choice: ChoiceId, allowance: &Allowance) -> Option<()> {
        let (mut open, mut total) = (Vec::new(), 0);
        for &(rule, weight) in &table.rulebook.choices[choice.0].options {
            self.charge(0, allowance)?;
            if self.applies(table, table.rulebook.rule(rule), None, allowance)? {
                total += u64::from(weight);
                open.push((rule, total));
            }
        }
        if total > 0 {
            let draw = self.luck.within(0..total);
            let (rule, _) = open[open.partition_point(|option| option.1 <= draw)];
            self.signals.push_back(Signal::Resume(Remainder::whole(rule, None)));
        }
        Some(())
    }

    fn charge(&mut self, reach: usize, allowance: &Allowance) -> Option<()> {
        self.effort += 1 + reach as u64;
        (self.effort <= allowance.until).then_some(())
    }
}

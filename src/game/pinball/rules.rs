//! Runs the rulebook. Signals wait in a queue, and each may add more.

use std::sync::Arc;

use super::state::{Pinball, Signal, ticks};
use crate::game::EventKind;
use crate::physics::Sixteenth;
use crate::table::{
    Action, Amount, Condition, CounterId, MOST_ACTIONS, PartId, Rule, Subject, Table, Test, Trigger,
};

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
        let mut allowance = Allowance { actions: MOST_ACTIONS, until: self.effort + MOST_EFFORT };
        while let Some(signal) = self.signals.pop_front() {
            match signal {
                Signal::Hit(part) => {
                    let score = table.part(part).score;
                    self.add_score(score.into(), Some(part));
                    self.count_shot(&table, part);
                    // The rules see the lamps and the clock as they were before the hit.
                    self.apply_rules(&table, signal, Some(part), &mut allowance);
                    self.parts[part.0].hit_at = Some(self.stage.tick);
                    self.serve.has_scored |= score > 0;
                    if table.part(part).lights_itself() {
                        self.light(&table, part);
                    }
                }
                Signal::Other(_, it) => self.apply_rules(&table, signal, it, &mut allowance),
            }
        }
    }

    fn apply_rules(
        &mut self,
        table: &Table,
        signal: Signal,
        it: Option<PartId>,
        allowance: &mut Allowance,
    ) {
        let triggers = match signal {
            Signal::Hit(part) => {
                [table.part(part).group, table.part(part).own_group].map(|it| it.map(Trigger::Hit))
            }
            Signal::Other(trigger, _) => [Some(trigger), None],
        };
        for rule in table.rulebook.waiting_for(triggers) {
            if self.apply_rule(table, rule, it, allowance).is_none() {
                self.stage.report(EventKind::Runaway(rule.line));
                return self.signals.clear();
            }
        }
    }

    /// Runs a rule if its conditions hold. `None` if the allowance runs out.
    fn apply_rule(
        &mut self,
        table: &Table,
        rule: &Rule,
        it: Option<PartId>,
        allowance: &mut Allowance,
    ) -> Option<()> {
        for condition in &rule.conditions {
            self.charge(self.reach_of_test(table, condition.test), allowance)?;
            if !self.holds(table, condition, it) {
                return Some(());
            }
        }
        allowance.actions = allowance.actions.checked_sub(rule.actions.len())?;
        for action in &rule.actions {
            self.charge(self.reach_of_action(table, action), allowance)?;
            self.act(table, action, it);
        }
        Some(())
    }

    fn charge(&mut self, reach: usize, allowance: &Allowance) -> Option<()> {
        self.effort += 1 + reach as u64;
        (self.effort <= allowance.until).then_some(())
    }

    /// How many parts, goals or balls a test goes through.
    fn reach_of_test(&self, table: &Table, test: Test) -> usize {
        match test {
            Test::Lit(Subject::Group(group)) | Test::After(group, _) => table.members(group).len(),
            Test::Running(_) => self.player().active_goals.len(),
            Test::Multiball => self.stage.world.balls().len(),
            _ => 0,
        }
    }

    fn reach_of_action(&self, table: &Table, action: &Action) -> usize {
        let parts = |subject| parts_of(table, subject, &None).len();
        match *action {
            Action::Light(subject) | Action::Unlight(subject) => parts(subject),
            Action::Switch { subject, .. } => parts(subject) + table.flippers.len(),
            Action::Release(group) => table.members(group).len() + self.stage.world.balls().len(),
            Action::Start(_) | Action::Stop(_) => self.player().active_goals.len(),
            Action::Multiball(_) => self.stage.world.balls().len(),
            _ => 0,
        }
    }

    fn holds(&self, table: &Table, condition: &Condition, it: Option<PartId>) -> bool {
        let player = self.player();
        let recent = |part: &PartId, seconds| {
            self.parts[part.0].hit_at.is_some_and(|at| self.stage.tick - at <= ticks(seconds))
        };
        let passes = match condition.test {
            Test::Lit(subject) => {
                parts_of(table, subject, &it).iter().all(|part| player.lit[part.0])
            }
            Test::Running(goal) => player.is_active(goal),
            Test::Multiball => self.balls_in_play() > 1,
            Test::First => !self.serve.has_scored,
            Test::After(group, seconds) => {
                table.members(group).iter().any(|part| recent(part, seconds))
            }
            Test::Between(counter, low, high) => (low..=high).contains(&player.counter(counter)),
        };
        passes != condition.negated
    }

    fn act(&mut self, table: &Table, action: &Action, it: Option<PartId>) {
        match *action {
            // A tilt forfeits every reward. The other actions go on, or a goal that ended now would
            // never start the next.
            Action::Score(_) | Action::Award(..) | Action::ExtraBall | Action::Multiball(_)
                if self.tilt.tilted => {}
            Action::Score(amount) => _ = self.add_score(self.worth(amount), it),
            Action::Award(amount, ref words) => {
                let points = self.add_score(self.worth(amount), it);
                self.stage.report(EventKind::Awarded { words: Arc::clone(words), points });
            }
            Action::Say(ref words) => self.stage.report(EventKind::Said(Arc::clone(words))),
            Action::Cue(cue) => self.stage.report(EventKind::Cued(cue)),
            Action::Light(subject) => {
                for &part in parts_of(table, subject, &it) {
                    self.light(table, part);
                }
            }
            Action::Unlight(subject) => {
                for part in parts_of(table, subject, &it) {
                    self.player_mut().lit[part.0] = false;
                }
            }
            Action::Switch { subject, on } => {
                for part in parts_of(table, subject, &it) {
                    self.player_mut().on[part.0] = on;
                }
                self.power_flippers(Sixteenth::FIRST);
            }
            Action::Start(goal) => self.start_goal(table, goal),
            Action::Stop(goal) => self.end_goal(goal, None),
            Action::Add(counter, change) => {
                let value = self.player().counter(counter).saturating_add_signed(change);
                self.set_counter(table, counter, value);
            }
            Action::Set(counter, value) => self.set_counter(table, counter, value),
            Action::Multiball(balls) => {
                let before = self.balls_in_play();
                self.add_balls(balls.saturating_sub(before));
                self.report_multiball(before);
            }
            Action::Lock => {
                if let Some(saucer) = it {
                    self.lock_ball(saucer);
                }
            }
            Action::Release(group) => {
                let before = self.balls_in_play();
                for &saucer in table.members(group) {
                    self.release_balls(saucer);
                }
                self.report_multiball(before);
            }
            Action::Save(seconds) => self.save_ball_for(seconds),
            Action::ExtraBall => {
                self.player_mut().extra_balls = self.player().extra_balls.saturating_add(1);
                self.stage.report(EventKind::ExtraBall);
            }
        }
    }

    fn worth(&self, amount: Amount) -> u64 {
        amount
            .points
            .saturating_mul(amount.times.map_or(1, |counter| self.player().counter(counter)))
    }

    /// Adds points, multiplied, and tells how many that came to.
    fn add_score(&mut self, points: u64, at: Option<PartId>) -> u64 {
        let player = self.player_mut();
        let points = points.saturating_mul(player.counter(CounterId::MULTIPLIER));
        player.score = player.score.saturating_add(points);
        if points > 0 {
            let table = &self.stage.table;
            let place = at.map_or(table.size / 2.0, |part| table.part(part).center);
            self.stage.report_at(EventKind::Scored { points, part: at }, place, 0.0);
        }
        points
    }

    fn set_counter(&mut self, table: &Table, counter: CounterId, value: u64) {
        let value = value.min(table.rulebook.counters[counter.0].max);
        if std::mem::replace(&mut self.player_mut().counters[counter.0], value) != value {
            self.raise(Trigger::Change(counter));
        }
    }

    /// Lights a part's lamp, which may complete its bank.
    fn light(&mut self, table: &Table, part: PartId) {
        let lit = &mut self.players[self.turn].lit;
        if std::mem::replace(&mut lit[part.0], true) {
            return;
        }
        let Some(bank) = table.part(part).group.filter(|group| table.groups[group.0].is_bank)
        else {
            return;
        };
        // Looking on from this part keeps the lighting of a whole bank linear.
        let members = table.members(bank);
        let (earlier, later) = members.split_at(members.partition_point(|&member| member < part));
        let run = later.iter().chain(earlier).take_while(|member| lit[member.0]).count();
        self.effort += run as u64;
        if run < members.len() {
            return;
        }
        for member in table.members(bank) {
            lit[member.0] = false;
            self.parts[member.0].completed_at = Some(self.stage.tick);
        }
        self.stage.report_at(EventKind::BankCompleted(bank), table.part(part).center, 0.0);
        self.raise(Trigger::Complete(bank));
        self.win_bank_goals(table, bank);
    }
}

fn parts_of<'a>(table: &'a Table, subject: Subject, it: &'a Option<PartId>) -> &'a [PartId] {
    match subject {
        Subject::It => it.as_slice(),
        Subject::Group(group) => table.members(group),
    }
}

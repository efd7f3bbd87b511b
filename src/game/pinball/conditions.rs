//! Tells whether a rule's conditions hold, and works out its sums.

use super::state::Pinball;
use crate::physics::ticks;
use crate::table::{Amount, Condition, PartId, Reading, Sign, Subject, Table, Test};

pub fn parts_of<'a>(table: &'a Table, subject: Subject, it: &'a Option<PartId>) -> &'a [PartId] {
    match subject {
        Subject::It => it.as_slice(),
        Subject::Group(group) => table.members(group),
    }
}

impl Pinball {
    pub(super) fn holds(&mut self, table: &Table, of: &Condition, it: Option<PartId>) -> bool {
        let player = &self.players[self.turn];
        let all = |subject, set: &[bool]| parts_of(table, subject, &it).iter().all(|id| set[id.0]);
        let passes = match of.test {
            Test::Lit(subject) => all(subject, &player.lit),
            Test::On(subject) => all(subject, &player.on),
            Test::Running(goal) => player.is_active(goal),
            Test::Timing(timer) => player.is_timing(timer),
            Test::Won(goal) => player.is_won[goal.0],
            Test::Multiball => self.balls_in_play() > 1,
            Test::First => !self.serve.has_scored,
            Test::After(group, seconds) => table.members(group).iter().any(|part| {
                self.parts[part.0].hit_at.is_some_and(|at| self.stage.tick - at <= ticks(seconds))
            }),
            Test::Chance(share) => self.luck.fraction() < share,
            Test::Compare(ref left, passes, ref right) => {
                passes.contains(&self.work_out(left).cmp(&self.work_out(right)))
            }
        };
        passes != of.negated
    }

    /// How many parts, goals or balls a test goes through.
    pub(super) fn reach_of_test(&self, table: &Table, test: &Test) -> usize {
        match *test {
            Test::Lit(Subject::Group(group))
            | Test::On(Subject::Group(group))
            | Test::After(group, _) => table.members(group).len(),
            Test::Running(_) => self.player().active_goals.len(),
            Test::Timing(_) => self.player().timers.len(),
            Test::Multiball => self.stage.world.balls().len(),
            Test::Compare(ref left, _, ref right) => self.reach_of(left) + self.reach_of(right),
            _ => 0,
        }
    }

    /// How many steps it takes to work out an amount, beyond the one of a plain one.
    pub(super) fn reach_of(&self, amount: &Amount) -> usize {
        match amount {
            Amount::Reading(Reading::Balls) => self.stage.world.balls().len(),
            Amount::Reading(Reading::Value(_)) => self.player().active_goals.len(),
            Amount::Sum(_, terms) if amount.as_plain().is_none() => {
                1 + terms.iter().map(|term| self.reach_of(term)).sum::<usize>()
            }
            _ => 0,
        }
    }

    /// Division rounds down, and gives 0 where there is nothing to divide by.
    pub(super) fn work_out(&self, amount: &Amount) -> i128 {
        match *amount {
            Amount::Number(number) => number.into(),
            Amount::Counter(counter) => self.player().counter(counter).into(),
            Amount::Reading(Reading::Score) => self.player().score.into(),
            Amount::Reading(Reading::Ball) => self.player().ball.into(),
            Amount::Reading(Reading::Balls) => self.balls_in_play().into(),
            Amount::Reading(Reading::Value(goal)) => self.value_of(goal).into(),
            Amount::Sum(sign, ref terms) => {
                let (left, right) = (self.work_out(&terms[0]), self.work_out(&terms[1]));
                match sign {
                    Sign::Plus => left.saturating_add(right),
                    Sign::Minus => left.saturating_sub(right),
                    Sign::Times => left.saturating_mul(right),
                    Sign::Over => left.checked_div_euclid(right).unwrap_or(0),
                    Sign::Remainder => left.checked_rem_euclid(right).unwrap_or(0),
                }
            }
        }
    }
}

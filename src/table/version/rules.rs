//! Hashes a table's rules, by the parts that they name and not by those names.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::hasher::Hasher;
use crate::table::rulebook::*;
use crate::table::{GroupId, Table};

/// Whether a rule takes part in a draw, which changes every later one.
pub fn draws(rule: &Rule) -> bool {
    rule.when.is_empty() || rule.conditions.iter().any(|it| matches!(it.test, Test::Chance(_)))
}

/// For each group, a hash of which of the parts that matter it holds; unset if it holds none.
pub struct Groups(Vec<Option<Hasher>>);

impl Groups {
    pub fn new(table: &Table, matters: &[bool]) -> Self {
        let count = |count: &mut u64, &matters: &bool| {
            *count += u64::from(matters);
            Some(matters.then_some(*count))
        };
        let places: Vec<Option<u64>> = matters.iter().scan(0, count).collect();
        let hashes = table.groups.iter().map(|group| {
            let members = group.parts.iter().filter_map(|part| places[part.0]);
            members.fold(None, |hash, place| Some(hash.unwrap_or(Hasher::EMPTY).whole(place)))
        });
        Self(hashes.collect())
    }

    pub fn hash(&self, group: GroupId) -> u64 {
        self.0[group.0].map_or(0, |hash| hash.0)
    }

    fn subject(&self, subject: Subject) -> Option<u64> {
        match subject {
            Subject::It => Some(1),
            Subject::Group(group) => self.0[group.0].map(|hash| hash.0),
        }
    }

    pub fn rulebook(&self, mut hash: Hasher, book: &Rulebook) -> Hasher {
        for counter in &book.counters {
            hash = hash.word("counter").whole(counter.start).whole(counter.max);
            hash = hash.flag(counter.per_ball);
        }
        for goal in &book.goals {
            let shots = goal.shots.iter().map(|&group| self.hash(group));
            hash = shots.fold(hash.word("goal"), Hasher::whole).optional(goal.seconds);
            hash = match goal.need {
                Need::Hits(hits) => hash.word("hits").whole(hits.into()),
                Need::Each => hash.word("each"),
                Need::Bank(_) => hash.word("bank"),
                Need::InOrder => hash.word("in order"),
            };
            hash = goal.value.iter().flatten().fold(hash, |hash, &it| hash.word("value").whole(it));
            hash = if goal.is_finale { hash.word("finale") } else { hash };
            let during = goal.during.iter().filter_map(|it| self.action(it));
            hash = during.fold(hash, |hash, it| hash.word("during").whole(it.0));
        }
        for timer in &book.timers {
            hash = hash.word("timer").numbers([timer.seconds]).flag(timer.repeats);
        }
        for choice in &book.choices {
            hash = choice.options.iter().fold(hash.word("choice"), |hash, &(rule, weight)| {
                hash.whole(weight.into()).whole(self.body(book.rule(rule)).map_or(0, |it| it.0))
            });
        }
        for rule in &book.rules {
            let Some(body) = self.body(rule) else { continue };
            // A list of events plays as one rule for each.
            for &trigger in &rule.when {
                hash = hash.word("rule").whole(self.trigger(trigger).0).whole(body.0);
            }
        }
        hash
    }

    /// A rule's conditions and actions. None if it is only for show.
    fn body(&self, rule: &Rule) -> Option<Hasher> {
        let acts = |action: &Action| !action.is_wait() && self.action(action).is_some();
        let count = rule.actions.iter().rposition(acts).map_or(0, |last| last + 1);
        let actions = rule.actions[..count].iter().filter_map(|it| self.action(it));
        let conditions = rule.conditions.iter().map(|it| self.condition(it));
        (count > 0 || draws(rule))
            .then(|| conditions.chain(actions).fold(Hasher::EMPTY, |body, it| body.whole(it.0)))
    }

    fn trigger(&self, trigger: Trigger) -> Hasher {
        let word = |word| Hasher::EMPTY.word(word);
        match trigger {
            Trigger::Game => word("game"),
            Trigger::Ball => word("ball"),
            Trigger::Launch => word("launch"),
            Trigger::Drain => word("drain"),
            Trigger::Single => word("single"),
            Trigger::Hit(group) => word("hit").whole(self.hash(group)),
            Trigger::Complete(group) => word("complete").whole(self.hash(group)),
            Trigger::Change(counter) => word("change").whole(counter.0 as u64),
            Trigger::Goal(goal, event) => word("goal").whole(goal.0 as u64).whole(event as u64),
            Trigger::Timeout(timer) => word("timeout").whole(timer.0 as u64),
            Trigger::Press(Button::Flipper(side)) => word("press").whole(side as u64),
            Trigger::Press(Button::Plunger) => word("press plunger"),
        }
    }

    fn condition(&self, condition: &Condition) -> Hasher {
        let word = |word| Hasher::EMPTY.flag(condition.negated).word(word);
        match condition.test {
            Test::Lit(subject) => word("lit").whole(self.subject(subject).unwrap_or(0)),
            Test::Running(goal) => word("running").whole(goal.0 as u64),
            Test::Multiball => word("multiball"),
            Test::First => word("first"),
            Test::After(group, time) => word("after").whole(self.hash(group)).numbers([time]),
            Test::On(subject) => word("on").whole(self.subject(subject).unwrap_or(0)),
            Test::Timing(timer) => word("timing").whole(timer.0 as u64),
            Test::Won(goal) => word("won").whole(goal.0 as u64),
            Test::Chance(share) => word("chance").numbers([share]),
            Test::Compare(Amount::Counter(counter), passes, Amount::Number(number))
                if passes != [Less, Greater] =>
            {
                let (number, is_strict) = (number as u64, u64::from(!passes.contains(&Equal)));
                let low = if passes.contains(&Less) { 0 } else { number + is_strict };
                let high = if passes.contains(&Greater) { u64::MAX } else { number - is_strict };
                word("between").whole(counter.0 as u64).whole(low).whole(high)
            }
            Test::Compare(ref left, passes, ref right) => {
                let hash = word("compare").amount(left).amount(right);
                hash.bytes(passes.iter().map(|&way| way as u8))
            }
        }
    }

    /// None for an action that is only for show.
    fn action(&self, action: &Action) -> Option<Hasher> {
        let word = |word| Hasher::EMPTY.word(word);
        Some(match *action {
            Action::Say(_) | Action::Cue(_) => return None,
            Action::Score(ref amount) | Action::Award(ref amount, _) => match amount.as_plain() {
                Some((points, times)) => {
                    word("score").whole(points as u64).whole(times.map_or(0, |it| it.0 as u64 + 1))
                }
                None => word("score a sum").amount(amount),
            },
            Action::Light(subject) => word("light").whole(self.subject(subject)?),
            Action::Unlight(subject) => word("unlight").whole(self.subject(subject)?),
            Action::Switch { subject, on } => word("switch").whole(self.subject(subject)?).flag(on),
            Action::Start(goal) => word("start").whole(goal.0 as u64),
            Action::Stop(goal) => word("stop").whole(goal.0 as u64),
            Action::Add(counter, ref by) => word("add").whole(counter.0 as u64).amount(by),
            Action::Set(counter, ref to) => word("set").whole(counter.0 as u64).amount(to),
            Action::Toggle(subject) => word("toggle").whole(self.subject(subject)?),
            Action::ToggleLamp(subject) => word("toggle lamp").whole(self.subject(subject)?),
            Action::Win(goal) => word("win").whole(goal.0 as u64),
            Action::Reset(goal) => word("reset").whole(goal.0 as u64),
            Action::StartTimer(timer) => word("start timer").whole(timer.0 as u64),
            Action::StopTimer(timer) => word("stop timer").whole(timer.0 as u64),
            Action::Extend(Clock::Goal(goal), time) => {
                word("extend").whole(goal.0 as u64).numbers([time])
            }
            Action::Extend(Clock::Timer(timer), time) => {
                word("extend timer").whole(timer.0 as u64).numbers([time])
            }
            Action::Wait(seconds) => word("wait").numbers([seconds]),
            Action::Pick(choice) => word("pick").whole(choice.0 as u64),
            Action::AddBall => word("add ball"),
            Action::Hold(group, time) => word("hold").whole(self.hash(group)).numbers([time]),
            Action::Multiball(balls) => word("multiball").whole(balls.into()),
            Action::Lock => word("lock"),
            Action::Release(group) => word("release").whole(self.hash(group)),
            Action::Save(seconds) => word("save").numbers([seconds]),
            Action::ExtraBall => word("extra ball"),
        })
    }
}

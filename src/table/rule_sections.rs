//! Reads the `[[counter]]`, `[[goal]]`, `[[timer]]`, `[[choice]]` and `[[rule]]` sections into a rulebook.

use std::collections::BTreeSet;

use super::group::read_name;
use super::names::Names;
use super::rulebook::*;
use super::sentence::{GOAL_EVENTS, TESTS};
use super::words::{LARGEST, Scope, sentences};
use super::{Decor, Group, GroupId, Part, Voice, color};
use crate::document::Fault;
use crate::document::Lines;
use crate::document::{Section, Within};

/// The most parts that all the goals together may shoot. A running goal keeps a list of its own.
const MAX_SHOTS: usize = 100_000;

/// Each with its start and its most, in the order of [`CounterId`]'s constants.
const BUILT_IN_COUNTERS: [(&str, u64, u64); 3] =
    [("multiplier", 1, 100), ("bonus", 0, LARGEST as u64), ("bonus_multiplier", 1, 100)];

/// The sections of a file that make its rulebook.
pub struct RuleSections<'a> {
    counters: Vec<Section<'a>>,
    goals: Vec<Section<'a>>,
    timers: Vec<Section<'a>>,
    choices: Vec<Section<'a>>,
    rules: Vec<Section<'a>>,
}

impl<'a> RuleSections<'a> {
    pub fn of(top: &mut Section<'a>) -> Self {
        let [counters, goals, timers, choices, rules] =
            ["counter", "goal", "timer", "choice", "rule"].map(|word| top.sections(word));
        Self { counters, goals, timers, choices, rules }
    }

    pub fn len(&self) -> usize {
        let kinds = [&self.counters, &self.goals, &self.timers, &self.choices, &self.rules];
        kinds.into_iter().map(Vec::len).sum()
    }

    pub fn read(
        mut self,
        parts: &[Part],
        groups: &[Group],
        decor: &Decor,
        voice: &Voice,
        lines: &Lines,
    ) -> Result<Rulebook, Fault> {
        let counters = read_counters(&mut self.counters)?;
        // Everything is named before anything is read, since one may start a later one.
        let mut names = Names::new(parts, groups, &counters, decor, voice);
        let mut clocks = Vec::new();
        for keys in self.goals.iter_mut().chain(&mut self.timers) {
            clocks.push(new_name(keys, clocks.iter().copied()));
        }
        let (goal_names, timer_names) = clocks.split_at(self.goals.len());
        names.goals = goal_names.iter().copied().zip(0..).collect();
        names.timers = timer_names.iter().copied().zip(0..).collect();
        names.is_timed = self.goals.iter_mut().map(|keys| keys.get("seconds").is_some()).collect();
        let mut choice_places = Vec::new();
        for keys in &mut self.choices {
            let (name, next) = (new_name(keys, std::iter::empty()), names.choices.len());
            choice_places.push(*names.choices.entry(name).or_insert(next));
        }

        let mut reader = Reader { names: &names, lines, book: Rulebook::default() };
        let mut shots = 0;
        for (keys, name) in self.goals.iter_mut().zip(goal_names) {
            let goal = reader.goal(keys, name);
            shots += goal.shots.iter().map(|group| groups[group.0].parts.len()).sum::<usize>();
            if shots > MAX_SHOTS {
                let cause = format!("names too many parts: the limit for all goals is {MAX_SHOTS}");
                keys.reject("shoot", cause);
            }
            reader.goal_rules(keys, &goal);
            reader.book.goals.push(goal);
            keys.finish()?;
        }
        for (keys, name) in self.timers.iter_mut().zip(timer_names) {
            reader.timer(keys, name);
            keys.finish()?;
        }
        reader.book.choices.resize(names.choices.len(), Choice::default());
        for (keys, place) in self.choices.iter_mut().zip(choice_places) {
            let option = (reader.rule(keys, Vec::new()), keys.whole("weight", 1, 1_000_000));
            reader.book.choices[place].options.push((option.0, option.1.unwrap_or(1)));
            keys.finish()?;
        }
        for keys in &mut self.rules {
            let when = reader.triggers(keys, "when");
            keys.require_some("when", &when);
            reader.rule(keys, when);
            keys.finish()?;
        }
        let mut book = reader.book;
        book.counters = counters;
        book.finish();
        Ok(book)
    }
}

fn new_name<'a, 'b>(keys: &mut Section<'a>, mut taken: impl Iterator<Item = &'b str>) -> &'a str {
    let name = read_name(keys);
    if taken.any(|other| other == name) {
        keys.reject("name", "is already taken");
    }
    name
}

fn read_counters(sections: &mut [Section<'_>]) -> Result<Vec<Counter>, Fault> {
    let built_in = |(name, start, max): (&str, u64, u64)| Counter {
        name: name.into(),
        label: None,
        start,
        max,
        per_ball: true,
    };
    let mut counters = Vec::from(BUILT_IN_COUNTERS.map(built_in));
    for keys in sections {
        let name = new_name(keys, counters.iter().map(|counter| counter.name.as_str()));
        if TESTS.contains(&name) {
            keys.reject("name", format!("must not be \"{name}\", which is a word in conditions"));
        }
        let max = keys.whole("max", 1, LARGEST).unwrap_or(LARGEST);
        counters.push(Counter {
            name: name.into(),
            label: keys.text("label").map(str::to_owned),
            start: keys.whole("start", 0, max).unwrap_or(0).into(),
            max: max.into(),
            per_ball: keys.flag("per_ball").unwrap_or(false),
        });
        keys.finish()?;
    }
    Ok(counters)
}

/// Fills a rulebook, section by section.
struct Reader<'r> {
    names: &'r Names<'r>,
    lines: &'r Lines,
    book: Rulebook,
}

impl Reader<'_> {
    fn goal(&self, keys: &mut Section<'_>, name: &str) -> Goal {
        let names = self.names;
        let mut shots = sentences(names, keys, "shoot", Scope::default(), |words| words.group());
        let in_order = keys.flag("in_order").unwrap_or(false);
        let need = match (keys.whole("hits", 1, 10_000), &shots[..]) {
            (None, [_, ..]) if in_order => Need::InOrder,
            (Some(hits), _) => Need::Hits(hits),
            (None, &[group]) if names.groups[group.0].is_bank => Need::Bank(group),
            (None, _) => Need::Each,
        };
        if need != Need::InOrder {
            let mut seen = BTreeSet::new();
            shots.retain(|&group| seen.insert(group));
            if in_order {
                keys.reject("in_order", "needs a list under `shoot`, and no `hits`");
            }
        }
        let during = self.actions(keys, "during", Scope::default());
        if !during.iter().all(can_be_undone) {
            let verbs = "`light`, `unlight`, `on`, `off`, `start` and `add COUNTER`";
            keys.reject("during", format!("takes only what can be undone: {verbs}"));
        }
        Goal {
            name: name.into(),
            title: keys.text("title").map_or_else(|| title_of(name), str::to_owned),
            hint: keys.text("hint").map(str::to_owned),
            text: keys.required("text", Section::text).into(),
            seconds: keys.number("seconds", Within(0.1, LONGEST_TIME)),
            value: read_value(keys, names),
            during,
            priority: keys.whole("priority", 0, 1_000).unwrap_or(0),
            is_finale: keys.flag("finale").unwrap_or(false),
            color: color::read(keys, "color"),
            shots,
            need,
            line: self.lines.of(&keys.span),
        }
    }

    /// Adds a rule for each event that has actions, and one for `until`. The goal is the next one.
    fn goal_rules(&mut self, keys: &mut Section<'_>, goal: &Goal) {
        let id = GoalId(self.book.goals.len());
        for (key, event) in GOAL_EVENTS {
            let it = if event == GoalEvent::Each { &goal.shots[..] } else { &[] };
            let actions = self.actions(keys, key, Scope { it, hurry_up: goal.value.map(|_| id) });
            self.add_plain(keys, key, vec![Trigger::Goal(id, event)], actions);
        }
        let until = self.triggers(keys, "until");
        self.add_plain(keys, "until", until, vec![Action::Stop(id)]);
    }

    fn timer(&mut self, keys: &mut Section<'_>, name: &str) {
        let id = TimerId(self.book.timers.len());
        self.book.timers.push(Timer {
            name: name.into(),
            label: keys.text("label").map(str::to_owned),
            seconds: keys.required("seconds", |it, key| it.number(key, Within(0.1, LONGEST_TIME))),
            repeats: keys.flag("repeat").unwrap_or(false),
        });
        let actions = self.actions(keys, "do", Scope::default());
        self.add_plain(keys, "do", vec![Trigger::Timeout(id)], actions);
    }

    /// Adds a rule without conditions that `key` gave, unless it gave nothing.
    fn add_plain(
        &mut self,
        keys: &mut Section<'_>,
        key: &'static str,
        when: Vec<Trigger>,
        actions: Vec<Action>,
    ) {
        if !when.is_empty() && !actions.is_empty() {
            let line = self.lines.of(&keys.span_of(key));
            self.book.add(Rule { when, conditions: Vec::new(), actions, line });
        }
    }

    fn triggers(&self, keys: &mut Section<'_>, key: &'static str) -> Vec<Trigger> {
        sentences(self.names, keys, key, Scope::default(), |words| words.trigger())
    }

    fn actions(&self, keys: &mut Section<'_>, key: &'static str, scope: Scope<'_>) -> Vec<Action> {
        let actions = sentences(self.names, keys, key, scope, |words| words.action());
        if actions.len() > MOST_ACTIONS {
            keys.reject(key, format!("has too many actions: the limit is {MOST_ACTIONS}"));
        } else if matches!(actions.last(), Some(Action::Wait(_))) {
            keys.reject(key, "ends with `wait`, which only puts off the actions after it");
        } else if actions.iter().skip_while(|it| !it.is_wait()).any(|it| *it == Action::Lock) {
            keys.reject(key, "has `lock` after `wait`, by when the ball may have left");
        }
        actions
    }

    /// Adds a section's `if` and `do` as a rule.
    fn rule(&mut self, keys: &mut Section<'_>, when: Vec<Trigger>) -> RuleId {
        // `it` means something only if every one of the events is a hit.
        let hit =
            |trigger: &Trigger| if let Trigger::Hit(group) = *trigger { Some(group) } else { None };
        let it: Vec<GroupId> = when.iter().map(hit).collect::<Option<_>>().unwrap_or_default();
        let scope = Scope { it: &it, hurry_up: None };
        let conditions = sentences(self.names, keys, "if", scope, |words| words.condition());
        let actions = self.actions(keys, "do", scope);
        keys.require_some("do", &actions);
        self.book.add(Rule { when, conditions, actions, line: self.lines.of(&keys.span) })
    }
}

fn can_be_undone(action: &Action) -> bool {
    use Action::*;
    matches!(action, Light(_) | Unlight(_) | Switch { .. } | Start(_) | StartTimer(_) | Add(..))
}

/// `last_pour` becomes `Last pour`.
fn title_of(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn read_value(keys: &mut Section<'_>, names: &Names<'_>) -> Option<[u64; 2]> {
    let value = keys.pair("value", Within(0.0, LARGEST.into()))?;
    if value != value.round() {
        keys.reject("value", "must be two whole numbers");
    } else if keys.get("seconds").is_none() {
        keys.reject("value", "needs `seconds`, to count down over");
    } else if names.counters.contains_key("value") {
        keys.reject("value", "is hidden by the counter of that name; rename the counter");
    }
    Some([value.x as u64, value.y as u64])
}

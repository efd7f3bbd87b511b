//! Reads the `[[counter]]`, `[[goal]]` and `[[rule]]` sections into a rulebook.

use std::collections::BTreeSet;

use super::group::name_flaw;
use super::names::Names;
use super::rulebook::*;
use super::sentence::{LARGEST, TESTS, sentences};
use super::{Decor, Group, GroupId, Part, color};
use crate::document::Fault;
use crate::document::Lines;
use crate::document::{Section, Within};

/// The most parts that all the goals together may shoot. A running goal keeps a list of its own.
const MAX_SHOTS: usize = 100_000;

/// Each with its start and its most, in the order of [`CounterId`]'s constants.
const BUILT_IN_COUNTERS: [(&str, u64, u64); 3] =
    [("multiplier", 1, 100), ("bonus", 0, LARGEST as u64), ("bonus_multiplier", 1, 100)];

const GOAL_EVENTS: [(&str, GoalEvent); 5] = [
    ("begin", GoalEvent::Begin),
    ("each", GoalEvent::Each),
    ("won", GoalEvent::Won),
    ("timeout", GoalEvent::Timeout),
    ("end", GoalEvent::End),
];

/// The sections of a file that make its rulebook.
pub struct RuleSections<'a> {
    pub counters: Vec<Section<'a>>,
    pub goals: Vec<Section<'a>>,
    pub rules: Vec<Section<'a>>,
}

impl RuleSections<'_> {
    pub fn len(&self) -> usize {
        self.counters.len() + self.goals.len() + self.rules.len()
    }

    pub fn read(
        mut self,
        parts: &[Part],
        groups: &[Group],
        decor: &Decor,
        lines: &Lines,
    ) -> Result<Rulebook, Fault> {
        let counters = read_counters(&mut self.counters)?;
        // Every goal is named before any is read, since one may start a later one.
        let mut names = Names::new(parts, groups, &counters, decor);
        let mut goal_names = Vec::new();
        for keys in &mut self.goals {
            goal_names.push(new_name(keys, goal_names.iter().copied()));
        }
        names.goals = goal_names.iter().copied().zip(0..).collect();
        let (mut goals, mut rules, mut shots) = (Vec::new(), Vec::new(), 0);
        for (keys, name) in self.goals.iter_mut().zip(goal_names) {
            let id = GoalId(goals.len());
            let goal = read_goal(keys, name, &names, lines);
            shots += goal.shots.iter().map(|group| groups[group.0].parts.len()).sum::<usize>();
            if shots > MAX_SHOTS {
                let cause = format!("names too many parts: the limit for all goals is {MAX_SHOTS}");
                keys.reject("shoot", cause);
            }
            rules.extend(read_goal_rules(keys, id, &goal.shots, &names, lines));
            goals.push(goal);
            keys.finish()?;
        }
        for keys in &mut self.rules {
            rules.push(read_rule(keys, &names, lines));
            keys.finish()?;
        }
        Ok(Rulebook::new(counters, goals, rules))
    }
}

fn new_name<'a, 'b>(keys: &mut Section<'a>, mut taken: impl Iterator<Item = &'b str>) -> &'a str {
    let name = keys.required("name", Section::text);
    if let Some(flaw) = name_flaw(name) {
        keys.reject("name", flaw);
    } else if taken.any(|other| other == name) {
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

fn read_goal(keys: &mut Section<'_>, name: &str, names: &Names<'_>, lines: &Lines) -> Goal {
    let mut shots = sentences(names, keys, "shoot", &[], |words| words.group());
    let need = match (keys.whole("hits", 1, 10_000), &shots[..]) {
        (Some(hits), _) => Need::Hits(hits),
        (None, &[group]) if names.groups[group.0].is_bank => Need::Bank(group),
        (None, _) => Need::Each,
    };
    let mut seen = BTreeSet::new();
    shots.retain(|&group| seen.insert(group));
    Goal {
        name: name.into(),
        text: keys.required("text", Section::text).into(),
        seconds: keys.number("seconds", Within(0.1, 3600.0)),
        is_finale: keys.flag("finale").unwrap_or(false),
        color: color::read(keys, "color"),
        shots,
        need,
        line: lines.of(&keys.span),
    }
}

/// A rule for each of a goal's events that has actions.
fn read_goal_rules(
    keys: &mut Section<'_>,
    id: GoalId,
    shots: &[GroupId],
    names: &Names<'_>,
    lines: &Lines,
) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (key, event) in GOAL_EVENTS {
        let it = if event == GoalEvent::Each { shots } else { &[] };
        let actions = read_actions(keys, key, it, names);
        if !actions.is_empty() {
            let line = lines.of(&keys.span_of(key));
            rules.push(Rule {
                when: vec![Trigger::Goal(id, event)],
                conditions: Vec::new(),
                actions,
                line,
            });
        }
    }
    rules
}

fn read_actions(
    keys: &mut Section<'_>,
    key: &'static str,
    it: &[GroupId],
    names: &Names<'_>,
) -> Vec<Action> {
    let actions = sentences(names, keys, key, it, |words| words.action());
    if actions.len() > MOST_ACTIONS {
        keys.reject(key, format!("has too many actions: the limit is {MOST_ACTIONS}"));
    }
    actions
}

fn read_rule(keys: &mut Section<'_>, names: &Names<'_>, lines: &Lines) -> Rule {
    let triggers = sentences(names, keys, "when", &[], |words| words.trigger());
    keys.required("when", |_, _| triggers.first().map(|_| ()));
    // `it` means something only if every one of the events is a hit.
    let hit =
        |trigger: &Trigger| if let Trigger::Hit(group) = *trigger { Some(group) } else { None };
    let it: Vec<GroupId> = triggers.iter().map(hit).collect::<Option<_>>().unwrap_or_default();
    let conditions = sentences(names, keys, "if", &it, |words| words.condition());
    let actions = read_actions(keys, "do", &it, names);
    keys.required("do", |_, _| actions.first().map(|_| ()));
    Rule { when: triggers, conditions, actions, line: lines.of(&keys.span) }
}

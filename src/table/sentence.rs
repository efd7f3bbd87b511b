//! Reads counters, goals and rules, whose parts are short sentences such as `hit ramp`.

use std::str::{FromStr, SplitWhitespace};

use super::error::{Fault, unknown};
use super::load::Lines;
use super::rulebook::*;
use super::section::{Section, Within};
use super::{Group, GroupId};

const TRIGGERS: [&str; 8] =
    ["game", "ball", "launch", "drain", "single", "hit", "complete", "change"];
const TESTS: [&str; 6] = ["not", "lit", "running", "multiball", "first", "after"];
const ACTIONS: [&str; 16] = [
    "score",
    "award",
    "say",
    "light",
    "unlight",
    "on",
    "off",
    "start",
    "stop",
    "add",
    "set",
    "multiball",
    "lock",
    "release",
    "save",
    "extra",
];
const STAGES: [(&str, Stage); 5] = [
    ("begin", Stage::Begin),
    ("each", Stage::Each),
    ("won", Stage::Won),
    ("timeout", Stage::Timeout),
    ("end", Stage::End),
];

/// The largest number in a sentence, and on a counter.
const LARGEST: u32 = 1_000_000_000;

/// The sections of a file that make its rulebook.
pub struct RuleSections<'a> {
    pub counters: Vec<Section<'a>>,
    pub goals: Vec<Section<'a>>,
    pub rules: Vec<Section<'a>>,
}

/// What a sentence can name.
struct Names<'n> {
    groups: &'n [Group],
    counters: Vec<String>,
    goals: Vec<&'n str>,
}

impl RuleSections<'_> {
    pub fn len(&self) -> usize {
        self.counters.len() + self.goals.len() + self.rules.len()
    }

    pub fn read(mut self, groups: &[Group], lines: &Lines) -> Result<Rulebook, Fault> {
        let built_in =
            [("multiplier", 1, 100), ("bonus", 0, LARGEST), ("bonus_multiplier", 1, 100)];
        let counter = |(name, start, max): (&str, u64, u32)| Counter {
            name: name.into(),
            label: None,
            start,
            max: max.into(),
            per_ball: true,
        };
        let mut book = Rulebook { counters: built_in.map(counter).into(), ..Rulebook::default() };
        for keys in &mut self.counters {
            let name = new_name(keys, book.counters.iter().map(|counter| counter.name.as_str()));
            let max = keys.whole("max", 1, LARGEST).unwrap_or(LARGEST);
            book.counters.push(Counter {
                name: name.into(),
                label: keys.text("label").map(str::to_owned),
                start: keys.whole("start", 0, max).unwrap_or(0).into(),
                max: max.into(),
                per_ball: keys.flag("per_ball").unwrap_or(false),
            });
            keys.finish()?;
        }
        let counters = book.counters.iter().map(|counter| counter.name.clone()).collect();
        let mut names = Names { groups, counters, goals: Vec::new() };
        for keys in &mut self.goals {
            names.goals.push(new_name(keys, names.goals.iter().copied()));
        }
        for (index, keys) in self.goals.iter_mut().enumerate() {
            let line = lines.of(&keys.span);
            book.goals.push(names.goal(keys, index, line));
            for (key, stage) in STAGES {
                let (when, line) =
                    (Trigger::Goal(GoalId(index), stage), lines.of(&keys.span_of(key)));
                let actions =
                    names.sentences(keys, key, stage == Stage::Each, |words| words.action());
                if !actions.is_empty() {
                    book.rules.push(Rule { when, conditions: Vec::new(), actions, line });
                }
            }
            keys.finish()?;
        }
        for keys in &mut self.rules {
            let triggers = names.sentences(keys, "when", false, |words| words.trigger());
            let has_it = triggers.iter().all(|trigger| matches!(trigger, Trigger::Hit(_)));
            let conditions = names.sentences(keys, "if", has_it, |words| words.condition());
            let actions = names.sentences(keys, "do", has_it, |words| words.action());
            for (key, count) in [("when", triggers.len()), ("do", actions.len())] {
                keys.required(key, |_, _| (count > 0).then_some(()));
            }
            keys.finish()?;
            let line = lines.of(&keys.span);
            book.rules.extend(triggers.into_iter().map(|when| Rule {
                when,
                conditions: conditions.clone(),
                actions: actions.clone(),
                line,
            }));
        }
        Ok(book)
    }
}

/// Why `name` cannot be used in a sentence, if it cannot.
pub fn name_flaw(name: &str) -> Option<&'static str> {
    let plain = name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
    (!plain || name.is_empty() || name == "it")
        .then_some("must be one word of letters, digits, - and _, other than \"it\"")
}

fn new_name<'a, 'b>(keys: &mut Section<'a>, mut taken: impl Iterator<Item = &'b str>) -> &'a str {
    let name = keys.required("name", Section::text);
    if let Some(flaw) =
        name_flaw(name).or(taken.any(|other| other == name).then_some("is already taken"))
    {
        keys.reject("name", flaw);
    }
    name
}

impl Names<'_> {
    fn sentences<T>(
        &self,
        keys: &mut Section<'_>,
        key: &'static str,
        has_it: bool,
        parse: impl Fn(&mut Words<'_>) -> Result<T, String>,
    ) -> Vec<T> {
        let mut parsed = Vec::new();
        for sentence in keys.texts(key) {
            let mut words =
                Words { rest: sentence.get_ref().split_whitespace(), names: self, has_it };
            match (parse(&mut words), words.rest.next()) {
                (Ok(value), None) => parsed.push(value),
                (Ok(_), Some(extra)) => keys.reject_at(
                    sentence.span(),
                    format!("in `{key}`: `{extra}` is one word too many"),
                ),
                (Err(cause), _) => keys.reject_at(sentence.span(), format!("in `{key}`: {cause}")),
            }
        }
        parsed
    }

    fn goal(&self, keys: &mut Section<'_>, index: usize, line: usize) -> Goal {
        let shots = self.sentences(keys, "shoot", false, |words| words.group());
        let need = match (keys.whole("hits", 1, 10_000), &shots[..]) {
            (Some(hits), _) => Need::Hits(hits),
            (None, &[group]) if self.groups[group.0].is_bank => Need::Bank(group),
            (None, _) => Need::Each,
        };
        Goal {
            name: self.goals[index].into(),
            text: keys.required("text", Section::text).into(),
            seconds: keys.number("seconds", Within(0.1, 3600.0)),
            is_finale: keys.flag("finale").unwrap_or(false),
            shots,
            need,
            line,
        }
    }
}

/// The unread words of one sentence.
struct Words<'w> {
    rest: SplitWhitespace<'w>,
    names: &'w Names<'w>,
    /// Whether the sentence follows a hit, so that `it` means something.
    has_it: bool,
}

impl<'w> Words<'w> {
    fn word(&mut self, wanted: &str) -> Result<&'w str, String> {
        self.rest.next().ok_or_else(|| format!("{wanted} is missing at the end"))
    }

    /// Skips the next word if it is `word`.
    fn skip(&mut self, word: &str) -> bool {
        self.rest.clone().next() == Some(word) && self.rest.next().is_some()
    }

    fn text(&mut self) -> Result<String, String> {
        let first = self.word("the text")?;
        Ok(self.rest.by_ref().fold(first.to_owned(), |text, word| text + " " + word))
    }

    fn number<T: FromStr + PartialOrd + std::fmt::Display>(
        &mut self,
        low: T,
        high: T,
    ) -> Result<T, String> {
        let word = self.word("a number")?;
        let number =
            word.replace('_', "").parse().ok().filter(|number| (&low..=&high).contains(&number));
        number.ok_or_else(|| format!("`{word}` must be a number from {low} to {high}"))
    }

    fn count(&mut self) -> Result<u64, String> {
        self.number(0, LARGEST.into())
    }

    fn named<'k>(
        &mut self,
        kind: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Result<usize, String> {
        let word = self.word(&format!("the {kind}"))?;
        known.clone().position(|name| name == word).ok_or_else(|| unknown(kind, word, known))
    }

    fn group(&mut self) -> Result<GroupId, String> {
        self.named("part name", self.names.groups.iter().map(|group| group.name.as_str()))
            .map(GroupId)
    }

    fn goal(&mut self) -> Result<GoalId, String> {
        self.named("goal", self.names.goals.iter().copied()).map(GoalId)
    }

    fn counter(&mut self) -> Result<CounterId, String> {
        self.named("counter", self.names.counters.iter().map(String::as_str)).map(CounterId)
    }

    fn after_hit<T>(&self, word: &str, value: T) -> Result<T, String> {
        self.has_it.then_some(value).ok_or_else(|| format!("`{word}` only works after a hit"))
    }

    fn subject(&mut self) -> Result<Subject, String> {
        if self.skip("it") {
            self.after_hit("it", Subject::It)
        } else {
            self.group().map(Subject::Group)
        }
    }

    fn amount(&mut self) -> Result<Amount, String> {
        let points = self.count()?;
        Ok(Amount { points, times: if self.skip("*") { Some(self.counter()?) } else { None } })
    }

    fn trigger(&mut self) -> Result<Trigger, String> {
        Ok(match self.word("an event")? {
            "game" => Trigger::Game,
            "ball" => Trigger::Ball,
            "launch" => Trigger::Launch,
            "drain" => Trigger::Drain,
            "single" => Trigger::Single,
            "hit" => Trigger::Hit(self.group()?),
            "change" => Trigger::Change(self.counter()?),
            "complete" => match self.group()? {
                group if self.names.groups[group.0].is_bank => Trigger::Complete(group),
                _ => {
                    return Err("only parts with letters, or drop targets, can be completed".into());
                }
            },
            other => return Err(unknown("event", other, TRIGGERS)),
        })
    }

    fn condition(&mut self) -> Result<Condition, String> {
        let negated = self.skip("not");
        let names = self.names.counters.iter().map(String::as_str);
        let test = match self.word("a condition")? {
            "lit" => Test::Lit(self.subject()?),
            "running" => Test::Running(self.goal()?),
            "multiball" => Test::Multiball,
            "first" => Test::First,
            "after" => Test::After(self.group()?, self.number(0.0, 600.0)?),
            word => match names.clone().position(|name| name == word) {
                Some(counter) => self.comparison(CounterId(counter))?,
                None => return Err(unknown("condition or counter", word, names.chain(TESTS))),
            },
        };
        Ok(Condition { test, negated })
    }

    fn comparison(&mut self, counter: CounterId) -> Result<Test, String> {
        let (sign, number) = (self.word("a comparison such as `>= 3`")?, self.count()?);
        let (low, high) = match sign {
            "=" | "==" => (number, number),
            ">=" => (number, u64::MAX),
            ">" => (number + 1, u64::MAX),
            "<=" => (0, number),
            "<" => number.checked_sub(1).map_or((1, 0), |high| (0, high)),
            _ => return Err(format!("`{sign}` must be one of =, <, <=, > and >=")),
        };
        Ok(Test::Between(counter, low, high))
    }

    fn action(&mut self) -> Result<Action, String> {
        Ok(match self.word("an action")? {
            "score" => Action::Score(self.amount()?),
            "award" => Action::Award(self.amount()?, self.text()?),
            "say" => Action::Say(self.text()?),
            verb @ ("light" | "unlight") => Action::Light(self.subject()?, verb == "light"),
            verb @ ("on" | "off") => Action::Switch(self.subject()?, verb == "on"),
            "start" => Action::Start(self.goal()?),
            "stop" => Action::Stop(self.goal()?),
            "add" => {
                Action::Add(self.counter()?, self.number(-i64::from(LARGEST), LARGEST.into())?)
            }
            "set" => Action::Set(self.counter()?, self.count()?),
            "multiball" => Action::Multiball(self.number(2, MOST_BALLS)?),
            "lock" => self.after_hit("lock", Action::Lock)?,
            "release" => Action::Release(self.group()?),
            "save" => Action::Save(self.number(0.0, LONGEST_BALL_SAVE)?),
            "extra" if self.skip("ball") => Action::ExtraBall,
            "extra" => return Err("`extra` must be followed by `ball`".into()),
            other => return Err(unknown("action", other, ACTIONS)),
        })
    }
}

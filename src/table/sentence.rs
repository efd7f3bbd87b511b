//! Reads the short sentences that rules are made of, such as `hit ramp` and `add bonus 500`.

use std::fmt::Display;
use std::str::{FromStr, SplitWhitespace};

use super::rulebook::*;
use super::{Group, GroupId, Part, PartKind};
use crate::document::Section;
use crate::document::unknown;

const TRIGGERS: [&str; 8] =
    ["game", "ball", "launch", "drain", "single", "hit", "complete", "change"];
pub const TESTS: [&str; 6] = ["not", "lit", "running", "multiball", "first", "after"];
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

/// The largest number in a sentence, and on a counter.
pub const LARGEST: u32 = 1_000_000_000;

/// What a sentence can name.
pub struct Names<'n> {
    pub parts: &'n [Part],
    pub groups: &'n [Group],
    pub counters: &'n [Counter],
    pub goals: Vec<&'n str>,
}

impl Names<'_> {
    /// Reads each sentence under `key`. If they follow a hit, `it` holds what may have been hit.
    pub fn sentences<T>(
        &self,
        keys: &mut Section<'_>,
        key: &'static str,
        it: &[GroupId],
        parse: impl Fn(&mut Words<'_>) -> Result<T, String>,
    ) -> Vec<T> {
        let mut parsed = Vec::new();
        for sentence in keys.texts(key) {
            let rest = sentence.get_ref().split_whitespace();
            let mut words = Words { rest, latest: "", names: self, it };
            match parse(&mut words).and_then(|value| words.end().map(|()| value)) {
                Ok(value) => parsed.push(value),
                Err(cause) => {
                    let cause = slip(words.latest).unwrap_or(cause);
                    keys.reject_at(sentence.span(), format!("in `{key}`: {cause}"));
                }
            }
        }
        parsed
    }

    fn members(&self, group: GroupId) -> impl Iterator<Item = &Part> {
        self.groups[group.0].parts.iter().map(|part| &self.parts[part.0])
    }

    fn counters(&self) -> impl Iterator<Item = &str> + Clone {
        self.counters.iter().map(|counter| counter.name.as_str())
    }
}

/// What is wrong with the word at which a sentence failed, if it is a slip of punctuation.
fn slip(word: &str) -> Option<String> {
    if word.ends_with(',') || word == "and" {
        Some("write several as a list, such as [\"one\", \"another\"]".into())
    } else if word.contains(['<', '=', '>', '*']) && word.contains(char::is_alphanumeric) {
        Some(format!("`{word}` needs a space on each side of its sign"))
    } else {
        None
    }
}

/// One sentence, while it is read.
pub struct Words<'w> {
    rest: SplitWhitespace<'w>,
    /// The word that was read last.
    latest: &'w str,
    names: &'w Names<'w>,
    /// What `it` may stand for. Empty unless the sentence follows a hit.
    it: &'w [GroupId],
}

impl<'w> Words<'w> {
    fn word(&mut self, wanted: &str) -> Result<&'w str, String> {
        self.latest = self.rest.next().ok_or_else(|| format!("{wanted} is missing at the end"))?;
        Ok(self.latest)
    }

    fn end(&mut self) -> Result<(), String> {
        let Some(extra) = self.rest.next() else { return Ok(()) };
        self.latest = extra;
        Err(format!("`{extra}` is one word too many"))
    }

    /// Skips the next word if it is `word`.
    fn skip(&mut self, word: &str) -> bool {
        self.rest.clone().next() == Some(word) && self.rest.next().is_some()
    }

    fn text(&mut self) -> Result<String, String> {
        let first = self.word("the text")?;
        Ok(self.rest.by_ref().fold(first.to_owned(), |text, word| text + " " + word))
    }

    /// `kind` is what a message calls it.
    fn number<T>(&mut self, kind: &str, low: T, high: T) -> Result<T, String>
    where
        T: FromStr + PartialOrd + Display,
    {
        let word = self.word(kind)?;
        let number =
            word.replace('_', "").parse().ok().filter(|number| (&low..=&high).contains(&number));
        number.ok_or_else(|| format!("`{word}` must be {kind} from {low} to {high}"))
    }

    fn whole<T: FromStr + PartialOrd + Display>(&mut self, low: T, high: T) -> Result<T, String> {
        self.number("a whole number", low, high)
    }

    fn count(&mut self) -> Result<u64, String> {
        self.whole(0, LARGEST.into())
    }

    fn seconds(&mut self, most: f64) -> Result<f64, String> {
        self.number("a number", 0.0, most)
    }

    /// The place of the next word among `known`.
    fn named<'k>(
        &mut self,
        kind: &str,
        known: impl Iterator<Item = Option<&'k str>> + Clone,
    ) -> Result<usize, String> {
        let word = self.word(&format!("the {kind}"))?;
        let place = known.clone().position(|name| name == Some(word));
        place.ok_or_else(|| unknown(kind, word, known.flatten()))
    }

    pub fn group(&mut self) -> Result<GroupId, String> {
        let names = self.names.groups.iter().map(|group| group.name.as_deref());
        self.named("part name", names).map(GroupId)
    }

    /// A group with a part that passes `test`. `lack` says what is wrong with any other.
    fn group_with(&mut self, test: fn(&Part) -> bool, lack: &str) -> Result<GroupId, String> {
        let group = self.group()?;
        if self.names.members(group).any(test) {
            Ok(group)
        } else {
            Err(format!("`{}` {lack}", self.latest))
        }
    }

    fn goal(&mut self) -> Result<GoalId, String> {
        self.named("goal", self.names.goals.iter().copied().map(Some)).map(GoalId)
    }

    fn counter(&mut self) -> Result<CounterId, String> {
        self.named("counter", self.names.counters().map(Some)).map(CounterId)
    }

    fn subject(&mut self) -> Result<Subject, String> {
        if !self.skip("it") {
            self.group().map(Subject::Group)
        } else if self.it.is_empty() {
            Err("`it` only works after a hit".into())
        } else {
            Ok(Subject::It)
        }
    }

    fn follows_saucer(&self) -> bool {
        self.it.iter().flat_map(|&group| self.names.members(group)).any(Part::is_saucer)
    }

    fn amount(&mut self) -> Result<Amount, String> {
        let points = self.count()?;
        Ok(Amount { points, times: if self.skip("*") { Some(self.counter()?) } else { None } })
    }

    pub fn trigger(&mut self) -> Result<Trigger, String> {
        Ok(match self.word("an event")? {
            "game" => Trigger::Game,
            "ball" => Trigger::Ball,
            "launch" => Trigger::Launch,
            "drain" => Trigger::Drain,
            "single" => Trigger::Single,
            "hit" => {
                let is_in_play =
                    |part: &Part| !matches!(part.kind, PartKind::Lamp { .. } | PartKind::Art);
                Trigger::Hit(self.group_with(is_in_play, "is only for show, and cannot be hit")?)
            }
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

    pub fn condition(&mut self) -> Result<Condition, String> {
        let negated = self.skip("not");
        let names = self.names.counters();
        let test = match self.word("a condition")? {
            "lit" => Test::Lit(self.subject()?),
            "running" => Test::Running(self.goal()?),
            "multiball" => Test::Multiball,
            "first" => Test::First,
            "after" => Test::After(self.group()?, self.seconds(600.0)?),
            word => match names.clone().position(|name| name == word) {
                Some(counter) => self.comparison(CounterId(counter))?,
                None => return Err(unknown("condition or counter", word, names.chain(TESTS))),
            },
        };
        Ok(Condition { test, negated })
    }

    fn comparison(&mut self, counter: CounterId) -> Result<Test, String> {
        let (low, high) = match self.word("a comparison such as `>= 3`")? {
            "=" | "==" => self.count().map(|number| (number, number))?,
            ">=" => (self.count()?, u64::MAX),
            ">" => (self.count()? + 1, u64::MAX),
            "<=" => (0, self.count()?),
            "<" => (0, self.whole(1, u64::from(LARGEST))? - 1),
            sign => return Err(format!("`{sign}` must be one of =, <, <=, > and >=")),
        };
        Ok(Test::Between(counter, low, high))
    }

    pub fn action(&mut self) -> Result<Action, String> {
        Ok(match self.word("an action")? {
            "score" => Action::Score(self.amount()?),
            "award" => Action::Award(self.amount()?, self.text()?.into()),
            "say" => Action::Say(self.text()?.into()),
            "light" => Action::Light(self.subject()?),
            "unlight" => Action::Unlight(self.subject()?),
            "on" => Action::Switch { subject: self.subject()?, on: true },
            "off" => Action::Switch { subject: self.subject()?, on: false },
            "start" => Action::Start(self.goal()?),
            "stop" => Action::Stop(self.goal()?),
            "add" => Action::Add(self.counter()?, self.whole(-i64::from(LARGEST), LARGEST.into())?),
            "set" => Action::Set(self.counter()?, self.count()?),
            "multiball" => Action::Multiball(self.whole(2, MOST_BALLS)?),
            "lock" if self.follows_saucer() => Action::Lock,
            "lock" => return Err("`lock` only works after a hit on a saucer".into()),
            "release" => Action::Release(self.group_with(Part::is_saucer, "is not a saucer")?),
            "save" => Action::Save(self.seconds(LONGEST_BALL_SAVE)?),
            "extra" if self.skip("ball") => Action::ExtraBall,
            "extra" => return Err("`extra` must be followed by `ball`".into()),
            other => return Err(unknown("action", other, ACTIONS)),
        })
    }
}

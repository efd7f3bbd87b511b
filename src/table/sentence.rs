//! Reads the short sentences that rules are made of, such as `hit ramp` and `add bonus 500`.

use std::fmt::Display;
use std::str::{FromStr, SplitWhitespace};

use super::message::{ACTIONS, AS_A_LIST, CUES, TIMES, lost_action, lost_factor, split_number};
use super::names::{Names, Places};
use super::rulebook::*;
use super::{Cue, GroupId, SceneId, ShowId};
use crate::document::{Section, lookalike, number_slip, unknown};

const TRIGGERS: [&str; 8] =
    ["game", "ball", "launch", "drain", "single", "hit", "complete", "change"];
pub const TESTS: [&str; 6] = ["not", "lit", "running", "multiball", "first", "after"];

/// The largest number in a sentence, and on a counter.
pub const LARGEST: u32 = 1_000_000_000;

/// Reads each sentence under `key`, up to the first that is wrong. If they follow a hit, `it` holds
/// what may have been hit.
pub fn sentences<T>(
    names: &Names<'_>,
    keys: &mut Section<'_>,
    key: &'static str,
    it: &[GroupId],
    parse: impl Fn(&mut Words<'_>) -> Result<T, String>,
) -> Vec<T> {
    let mut parsed = Vec::new();
    let follows_hit = !it.is_empty();
    let follows_saucer = it.iter().any(|group| names.has_saucer[group.0]);
    for sentence in keys.texts(key) {
        let rest = sentence.get_ref().split_whitespace();
        let mut words =
            Words { rest, latest: "", names, follows_hit, follows_saucer, is_trial: false };
        match parse(&mut words).and_then(|value| words.end().map(|()| value)) {
            Ok(value) => parsed.push(value),
            Err(cause) => {
                let cause = slip(words.latest).unwrap_or(cause);
                keys.reject_at(sentence.span(), format!("in `{key}`: {cause}"));
                break;
            }
        }
    }
    parsed
}

/// What is wrong with the word at which a sentence failed, if it is a slip of punctuation.
fn slip(word: &str) -> Option<String> {
    if let Some(slip) = word.chars().find_map(lookalike) {
        Some(slip)
    } else if word.ends_with([',', ';']) || ["and", "or", "then", "&", "&&"].contains(&word) {
        Some(AS_A_LIST.into())
    } else if word.contains(['<', '=', '>', '*']) && word.contains(char::is_alphanumeric) {
        Some(format!("`{word}` needs a space on each side of its sign"))
    } else {
        None
    }
}

/// One sentence, while it is read.
#[derive(Clone)]
pub struct Words<'w> {
    rest: SplitWhitespace<'w>,
    /// The word that was read last.
    latest: &'w str,
    names: &'w Names<'w>,
    /// Whether `it` stands for anything, and whether that may be a saucer.
    follows_hit: bool,
    follows_saucer: bool,
    /// Whether it is part of a message, and is only read to see if it could be an action.
    is_trial: bool,
}

impl<'w> Words<'w> {
    fn word(&mut self, wanted: &str) -> Result<&'w str, String> {
        self.latest = self.rest.next().ok_or_else(|| format!("{wanted} is missing at the end"))?;
        Ok(self.latest)
    }

    fn end(&mut self) -> Result<(), String> {
        let Some(extra) = self.rest.next() else { return Ok(()) };
        let before = std::mem::replace(&mut self.latest, extra);
        let cause = split_number(before, extra).or_else(|| {
            TIMES.contains(&extra).then(|| "to multiply, write `N * COUNTER`".to_owned())
        });
        Err(cause.unwrap_or_else(|| format!("`{extra}` is one word too many")))
    }

    /// Skips the next word if it is `word`.
    fn skip(&mut self, word: &str) -> bool {
        self.rest.clone().next() == Some(word) && self.rest.next().is_some()
    }

    /// The rest of the sentence, as a message. Unless it `is_marked` off by a colon, it must not
    /// look like more of the rule.
    fn text(&mut self, is_marked: bool, follows_amount: bool) -> Result<String, String> {
        let before = self.latest;
        let first = self.word("the text")?;
        let text = self.rest.by_ref().fold(first.to_owned(), |text, word| text + " " + word);
        if is_marked || self.is_trial {
            return Ok(text);
        }
        self.latest = "";
        let is_action = |words: &str| {
            let mut trial =
                Words { rest: words.split_whitespace(), is_trial: true, ..self.clone() };
            trial.action().is_ok() && trial.end().is_ok()
        };
        let amount =
            || split_number(before, first).or_else(|| lost_factor(&text, &self.names.counters));
        match follows_amount.then(amount).flatten().or_else(|| lost_action(&text, is_action)) {
            Some(cause) => Err(format!("{cause}; if it is all text, put a colon after `{before}`")),
            None => Ok(text),
        }
    }

    /// Whether a colon follows the word that was read last, or ends it.
    fn colon(&mut self) -> bool {
        self.latest.ends_with(':') || self.skip(":")
    }

    /// `kind` is what a message calls it.
    fn number<T>(&mut self, kind: &str, low: T, high: T) -> Result<T, String>
    where
        T: FromStr + PartialOrd + Display,
    {
        let word = self.word(kind)?;
        let digits = word.trim_end_matches(':');
        let number = digits.replace('_', "").parse().ok();
        let slip = || number.is_none().then(|| number_slip(digits)).flatten();
        let wanted = || format!("`{word}` must be {kind} from {low} to {high}");
        match number {
            Some(number) if (&low..=&high).contains(&&number) => Ok(number),
            _ => Err(slip().unwrap_or_else(wanted)),
        }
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
    fn named(&mut self, kind: &str, known: &Places<'_>) -> Result<usize, String> {
        let word = self.word(&format!("the {kind}"))?.trim_end_matches(':');
        known.get(word).copied().ok_or_else(|| {
            // Nobody sees a trial's message, and a guess among many names takes time.
            if self.is_trial { String::new() } else { unknown(kind, word, known.keys().copied()) }
        })
    }

    pub fn group(&mut self) -> Result<GroupId, String> {
        self.named("part name", &self.names.part_names).map(GroupId)
    }

    /// A group that is set in `fits`. `lack` says what is wrong with any other.
    fn group_that(&mut self, fits: &[bool], lack: &str) -> Result<GroupId, String> {
        let group = self.group()?;
        if fits[group.0] { Ok(group) } else { Err(format!("`{}` {lack}", self.latest)) }
    }

    fn goal(&mut self) -> Result<GoalId, String> {
        self.named("goal", &self.names.goals).map(GoalId)
    }

    fn counter(&mut self) -> Result<CounterId, String> {
        self.named("counter", &self.names.counters).map(CounterId)
    }

    fn subject(&mut self) -> Result<Subject, String> {
        if !self.skip("it") {
            self.group().map(Subject::Group)
        } else if !self.follows_hit {
            Err("`it` only works after a hit".into())
        } else {
            Ok(Subject::It)
        }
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
            "hit" => Trigger::Hit(
                self.group_that(&self.names.can_be_hit, "is only for show, and cannot be hit")?,
            ),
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
        let counters = &self.names.counters;
        let test = match self.word("a condition")? {
            "lit" => Test::Lit(self.subject()?),
            "running" => Test::Running(self.goal()?),
            "multiball" => Test::Multiball,
            "first" => Test::First,
            "after" => Test::After(self.group()?, self.seconds(600.0)?),
            word => match counters.get(word) {
                Some(&counter) => self.comparison(CounterId(counter))?,
                None => {
                    let known = counters.keys().copied().chain(TESTS);
                    return Err(unknown("condition or counter", word, known));
                }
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
            "award" => {
                let (amount, is_marked) = (self.amount()?, self.colon());
                Action::Award(amount, self.text(is_marked, true)?.into())
            }
            "say" | "say:" => {
                let is_marked = self.colon();
                Action::Say(self.text(is_marked, false)?.into())
            }
            "show" => Action::Cue(Cue::Show(ShowId(self.named("show", &self.names.shows)?))),
            "scene" => Action::Cue(Cue::Scene(SceneId(self.named("scene", &self.names.scenes)?))),
            "light" => Action::Light(self.subject()?),
            "unlight" => Action::Unlight(self.subject()?),
            "on" => Action::Switch { subject: self.subject()?, on: true },
            "off" => Action::Switch { subject: self.subject()?, on: false },
            "start" => Action::Start(self.goal()?),
            "stop" => Action::Stop(self.goal()?),
            "add" => Action::Add(self.counter()?, self.whole(-i64::from(LARGEST), LARGEST.into())?),
            "set" => Action::Set(self.counter()?, self.count()?),
            "multiball" => Action::Multiball(self.whole(2, MOST_BALLS)?),
            "lock" if self.follows_saucer => Action::Lock,
            "lock" => return Err("`lock` only works after a hit on a saucer".into()),
            "release" => {
                Action::Release(self.group_that(&self.names.has_saucer, "is not a saucer")?)
            }
            "save" => Action::Save(self.seconds(LONGEST_BALL_SAVE)?),
            "extra" if self.skip("ball") => Action::ExtraBall,
            "extra" => return Err("`extra` must be followed by `ball`".into()),
            other => return Err(unknown("action", other, ACTIONS.into_iter().chain(CUES))),
        })
    }
}

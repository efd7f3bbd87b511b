//! Takes one sentence apart: its words, numbers and names.

use std::fmt::Display;
use std::str::FromStr;

use super::message::{AS_A_LIST, TIMES, split_number};
use super::names::{Names, Places};
use super::rulebook::{GoalId, Subject};
use super::{CounterId, GroupId};
use crate::document::{Section, lookalike, number_slip, unknown};

/// The largest number in a sentence, and on a counter.
pub const LARGEST: u32 = 1_000_000_000;

/// What the words that point outside a sentence stand for.
#[derive(Clone, Copy, Default)]
pub struct Scope<'s> {
    /// If the sentence follows a hit, what may have been hit: `it`.
    pub it: &'s [GroupId],
    /// The hurry-up that the sentence belongs to: `value`.
    pub hurry_up: Option<GoalId>,
}

/// Reads each sentence under `key`, up to the first that is wrong.
pub fn sentences<T>(
    names: &Names<'_>,
    keys: &mut Section<'_>,
    key: &'static str,
    scope: Scope<'_>,
    parse: impl Fn(&mut Words<'_>) -> Result<T, String>,
) -> Vec<T> {
    let mut parsed = Vec::new();
    let start = Words {
        rest: "",
        latest: "",
        names,
        follows_hit: !scope.it.is_empty(),
        follows_saucer: scope.it.iter().any(|group| names.has_saucer[group.0]),
        hurry_up: scope.hurry_up,
        is_trial: false,
    };
    for sentence in keys.texts(key) {
        let mut words = Words { rest: sentence.get_ref(), ..start.clone() };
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
    let signs = ['<', '=', '>', '*', '+', '/'];
    if let Some(slip) = word.chars().find_map(lookalike) {
        Some(slip)
    } else if word.ends_with([',', ';']) || ["and", "or", "then", "&", "&&"].contains(&word) {
        Some(AS_A_LIST.into())
    } else if word.contains(signs) && word.contains(char::is_alphanumeric) {
        Some(format!("`{word}` needs a space on each side of its sign"))
    } else {
        None
    }
}

/// One sentence, while it is read.
#[derive(Clone)]
pub struct Words<'w> {
    pub rest: &'w str,
    /// The word that was read last.
    pub latest: &'w str,
    pub names: &'w Names<'w>,
    /// Whether `it` stands for anything, and whether that may be a saucer.
    follows_hit: bool,
    pub follows_saucer: bool,
    pub hurry_up: Option<GoalId>,
    /// Whether it is part of a message, and is only read to see if it could be an action.
    pub is_trial: bool,
}

impl<'w> Words<'w> {
    /// The same sentence with `words` as its rest, to be read only as a trial.
    pub fn trial(&self, words: &'w str) -> Self {
        Self { rest: words, is_trial: true, ..self.clone() }
    }

    pub fn peek(&self) -> Option<&'w str> {
        self.rest.split_whitespace().next()
    }

    pub fn word(&mut self, wanted: &str) -> Result<&'w str, String> {
        self.word_before(wanted, |_| false)
    }

    /// The next word, which also ends at a character for which `ends` holds, unless it starts with
    /// one.
    pub fn word_before(
        &mut self,
        wanted: &str,
        ends: impl Fn(char) -> bool,
    ) -> Result<&'w str, String> {
        let word = self.peek().ok_or_else(|| format!("{wanted} is missing at the end"))?;
        let length = word.find(ends).filter(|&length| length > 0).unwrap_or(word.len());
        (self.latest, self.rest) = self.rest.trim_start().split_at(length);
        Ok(self.latest)
    }

    pub fn end(&mut self) -> Result<(), String> {
        let Some(extra) = self.peek() else { return Ok(()) };
        let before = std::mem::replace(&mut self.latest, extra);
        let cause = split_number(before, extra).or_else(|| {
            TIMES.contains(&extra).then(|| "to multiply, write `N * COUNTER`".to_owned())
        });
        Err(cause.unwrap_or_else(|| format!("`{extra}` is one word too many")))
    }

    /// Skips the next word if it is `word`.
    pub fn skip(&mut self, word: &str) -> bool {
        self.peek() == Some(word) && self.skip_start(word)
    }

    /// Skips `start` if the next word starts with it.
    pub fn skip_start(&mut self, start: &str) -> bool {
        self.rest.trim_start().strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    /// Whether a colon follows the word that was read last, or ends it.
    pub fn colon(&mut self) -> bool {
        self.latest.ends_with(':') || self.skip(":")
    }

    /// The word that was read last, as a number. `kind` is what a message calls it.
    pub fn as_number<T>(&self, kind: &str, low: T, high: T) -> Result<T, String>
    where
        T: FromStr + PartialOrd + Display,
    {
        let word = self.latest;
        let digits = word.trim_end_matches(':');
        let number = digits.replace('_', "").parse().ok();
        let slip = || number.is_none().then(|| number_slip(digits)).flatten();
        let wanted = || format!("`{word}` must be {kind} from {low} to {high}");
        match number {
            Some(number) if (&low..=&high).contains(&&number) => Ok(number),
            _ => Err(slip().unwrap_or_else(wanted)),
        }
    }

    pub fn whole(&mut self, low: u32, high: u32) -> Result<u32, String> {
        self.word("a whole number")?;
        self.as_number("a whole number", low, high)
    }

    pub fn seconds(&mut self, most: f64) -> Result<f64, String> {
        self.word("a number")?;
        self.as_number("a number", 0.0, most)
    }

    /// The place of the next word among `known`.
    pub fn named(&mut self, kind: &str, known: &Places<'_>) -> Result<usize, String> {
        let word = self.word(&format!("the {kind}"))?.trim_end_matches(':');
        known.get(word).copied().ok_or_else(|| self.unknown(kind, word, known.keys().copied()))
    }

    pub fn unknown<'k>(
        &self,
        kind: &str,
        word: &str,
        known: impl Iterator<Item = &'k str>,
    ) -> String {
        // Nobody sees a trial's message, and a guess among many names takes time.
        if self.is_trial { String::new() } else { unknown(kind, word, known) }
    }

    pub fn group(&mut self) -> Result<GroupId, String> {
        self.named("part name", &self.names.part_names).map(GroupId)
    }

    /// A group that is set in `fits`. `lack` says what is wrong with any other.
    pub fn group_that(&mut self, fits: &[bool], lack: &str) -> Result<GroupId, String> {
        let group = self.group()?;
        if fits[group.0] { Ok(group) } else { Err(format!("`{}` {lack}", self.latest)) }
    }

    pub fn saucer(&mut self) -> Result<GroupId, String> {
        self.group_that(&self.names.has_saucer, "is not a saucer")
    }

    pub fn goal(&mut self) -> Result<GoalId, String> {
        self.named("goal", &self.names.goals).map(GoalId)
    }

    pub fn counter(&mut self) -> Result<CounterId, String> {
        self.named("counter", &self.names.counters).map(CounterId)
    }

    pub fn subject(&mut self) -> Result<Subject, String> {
        if !self.skip("it") {
            self.group().map(Subject::Group)
        } else if !self.follows_hit {
            Err("`it` only works after a hit".into())
        } else {
            Ok(Subject::It)
        }
    }
}

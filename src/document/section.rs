//! Reads typed, range-checked values from one TOML table.
//!
//! A bad value is noted and stands in as something harmless, so that reading goes on without a
//! check at every key. [`Section::finish`] then reports an unknown key ahead of anything else,
//! since a misspelt key is what usually causes a missing one.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::Fault;
use super::spelling::unknown;
use super::text::is_unprintable;
use super::typing::{lookalike, number_slip};

pub type Value<'a> = Spanned<DeValue<'a>>;

/// No coordinate, length or rate in a file is larger than this.
const LARGEST: f64 = 1e6;

/// The longest piece of text, in characters.
const LONGEST_TEXT: usize = 200;

/// The values that a number may take, ends included.
#[derive(Clone, Copy, Debug)]
pub struct Within(pub f64, pub f64);

impl Within {
    pub const ANY: Self = Self(-LARGEST, LARGEST);
    pub const POSITIVE: Self = Self(1.0 / LARGEST, LARGEST);
    pub const NOT_NEGATIVE: Self = Self(0.0, LARGEST);
    pub const SHARE: Self = Self(0.0, 1.0);
}

#[derive(Clone)]
pub struct Section<'a> {
    table: &'a DeTable<'a>,
    /// How messages name it, such as `[[wall]]`.
    title: String,
    pub span: Range<usize>,
    /// If set, places, directions and angles are read as their reflections in this x.
    pub mirror: Option<f64>,
    asked: Vec<&'static str>,
    fault: Option<Fault>,
}

fn is_section(value: &Value<'_>) -> bool {
    value.get_ref().is_table()
}

impl<'a> Section<'a> {
    pub fn new(table: &'a DeTable<'a>, title: String, span: Range<usize>) -> Self {
        Self { table, title, span, mirror: None, asked: Vec::new(), fault: None }
    }

    /// The same section, to be read again as its reflection.
    pub fn reflected(&self, axis: f64) -> Self {
        Self { mirror: Some(axis), ..self.clone() }
    }

    pub fn finish(&mut self) -> Result<(), Fault> {
        let strangers =
            self.table.keys().filter(|key| !self.asked.contains(&key.get_ref().as_ref()));
        if let Some(key) = strangers.min_by_key(|key| key.span().start) {
            let cause = unknown("key", key.get_ref(), self.asked.iter().copied());
            return Err(Fault::new(key.span(), format!("in {}: {cause}", self.title)));
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    pub fn reject_at(&mut self, span: Range<usize>, cause: impl Into<String>) {
        self.fault.get_or_insert_with(|| Fault::new(span, cause));
    }

    pub fn reject(&mut self, key: &'static str, cause: impl std::fmt::Display) {
        let span = self.span_of(key);
        self.reject_at(span, format!("`{key}` {cause}"));
    }

    /// Where a key's value is, or the section's header if it has none.
    pub fn span_of(&mut self, key: &'static str) -> Range<usize> {
        self.get(key).map_or(self.span.clone(), Spanned::span)
    }

    pub fn get(&mut self, key: &'static str) -> Option<&'a Value<'a>> {
        self.asked.push(key);
        self.table.get(key)
    }

    /// Refuses a section that lacks `key`.
    pub fn require(&mut self, key: &'static str) {
        self.required(key, |keys, key| keys.get(key).map(|_| ()));
    }

    /// Reads a key that must be there.
    pub fn required<T: Default>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Self, &'static str) -> Option<T>,
    ) -> T {
        read(self, key).unwrap_or_else(|| {
            self.reject_at(self.span.clone(), format!("{} needs `{key}`", self.title));
            T::default()
        })
    }

    /// For a list that must be there, and not be empty. `found` is what has been read of it.
    pub fn require_some<T>(&mut self, key: &'static str, found: &[T]) {
        self.required(key, |_, _| found.first().map(drop));
    }

    pub(super) fn mismatch(&mut self, key: &str, value: &Value<'_>, wanted: &str) {
        let found = value.get_ref().type_str();
        self.reject_at(value.span(), format!("`{key}` must be {wanted}, not this {found}"));
    }

    pub fn section(&mut self, key: &'static str) -> Option<Self> {
        let value = self.get(key)?;
        let table = value.get_ref().as_table();
        if value.get_ref().as_array().is_some_and(|items| items.iter().any(is_section)) {
            self.reject(key, format!("takes single brackets, [{key}], since there is only one"));
        } else if table.is_none() {
            self.mismatch(key, value, &format!("a section, written [{key}]"));
        }
        Some(Self::new(table?, format!("[{key}]"), value.span()))
    }

    pub fn sections(&mut self, key: &'static str) -> Vec<Self> {
        let Some(value) = self.get(key) else { return Vec::new() };
        if is_section(value) {
            self.reject(key, format!("takes double brackets, [[{key}]], since there may be many"));
        }
        let section = |item: &'a Value<'a>| {
            Some(Self::new(item.get_ref().as_table()?, format!("[[{key}]]"), item.span()))
        };
        let sections =
            value.get_ref().as_array().and_then(|items| items.iter().map(section).collect());
        sections.unwrap_or_else(|| {
            self.mismatch(key, value, &format!("a list of sections, each written [[{key}]]"));
            Vec::new()
        })
    }

    pub(super) fn as_number(
        &mut self,
        key: &str,
        value: &Value<'_>,
        Within(low, high): Within,
    ) -> f64 {
        let number = match value.get_ref() {
            DeValue::Integer(n) => {
                i128::from_str_radix(n.as_str(), n.radix()).map_or(f64::INFINITY, |n| n as f64)
            }
            DeValue::Float(n) => n.as_str().parse().unwrap_or(f64::NAN),
            DeValue::String(text) if text.trim().parse::<f64>().is_ok() => {
                self.reject_at(value.span(), format!("`{key}` must be a number, without quotes"));
                return low;
            }
            _ => {
                self.mismatch(key, value, "a number");
                return low;
            }
        };
        let wanted = match number {
            _ if (low..=high).contains(&number) => return number,
            _ if !number.is_finite() => "a finite number".to_owned(),
            ..=0.0 if low > 0.0 && high == LARGEST => "positive".to_owned(),
            ..0.0 if low == 0.0 && high == LARGEST => "zero or positive".to_owned(),
            _ => format!("from {low} to {high}"),
        };
        let is_short = number == 0.0 || (1e-15..1e15).contains(&number.abs());
        let shown = if is_short { format!("{number}") } else { format!("{number:e}") };
        self.reject_at(value.span(), format!("`{key}` must be {wanted}, not {shown}"));
        low
    }

    pub fn number(&mut self, key: &'static str, within: Within) -> Option<f64> {
        self.get(key).map(|value| self.as_number(key, value, within))
    }

    pub fn length(&mut self, key: &'static str) -> Option<f64> {
        self.number(key, Within::POSITIVE)
    }

    pub fn whole(&mut self, key: &'static str, low: u32, high: u32) -> Option<u32> {
        let number = self.number(key, Within(low.into(), high.into()))?;
        // In much of the world 5.000 is five thousand.
        let typed = self.get(key)?.get_ref().as_float().map_or("", |float| float.as_str());
        let has_thousands = typed.split_once('.').is_some_and(|(_, after)| after.len() == 3)
            && !typed.contains(['e', 'E'])
            && number * 1000.0 <= f64::from(high);
        if let Some(slip) = number_slip(typed).filter(|_| has_thousands) {
            self.reject(key, format!("must be a whole number: {slip}"));
        } else if number.fract() != 0.0 {
            self.reject(key, format!("must be a whole number, not {number}"));
        }
        Some(number as u32)
    }

    /// Degrees in the file, radians here.
    pub fn angle(&mut self, key: &'static str) -> Option<f64> {
        let degrees = self.number(key, Within(-720.0, 720.0))?;
        Some(if self.mirror.is_some() { 180.0 - degrees } else { degrees }.to_radians())
    }

    /// A rate of turn: degrees/s in the file, rad/s here.
    pub fn turn_rate(&mut self, key: &'static str, fastest: f64) -> Option<f64> {
        let rate = self.number(key, Within(-fastest, fastest))?.to_radians();
        Some(if self.mirror.is_some() { -rate } else { rate })
    }

    pub fn flag(&mut self, key: &'static str) -> Option<bool> {
        let value = self.get(key)?;
        let flag = value.get_ref().as_bool();
        if matches!(value.get_ref().as_str(), Some("true" | "false")) {
            self.reject(key, "must be true or false, without quotes");
        } else if flag.is_none() {
            self.mismatch(key, value, "true or false");
        }
        flag
    }

    fn as_text(&mut self, key: &str, value: &'a Value<'a>) -> &'a str {
        let flaw = match value.get_ref().as_str() {
            Some(text) if text.chars().any(is_unprintable) => {
                "must not hold control characters".to_owned()
            }
            Some(text) if text.chars().count() > LONGEST_TEXT => {
                format!("must be at most {LONGEST_TEXT} characters")
            }
            Some(text) => return text,
            None => format!("must be text in quotes, not this {}", value.get_ref().type_str()),
        };
        self.reject_at(value.span(), format!("`{key}` {flaw}"));
        ""
    }

    pub fn text(&mut self, key: &'static str) -> Option<&'a str> {
        self.get(key).map(|value| self.as_text(key, value))
    }

    /// One piece of text or a list of them, each with its place.
    pub fn texts(&mut self, key: &'static str) -> Vec<Spanned<&'a str>> {
        let Some(value) = self.get(key) else { return Vec::new() };
        let items =
            value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| &items[..]);
        items.iter().map(|item| Spanned::new(item.span(), self.as_text(key, item))).collect()
    }

    /// One of a few words, in any letter case.
    pub fn choice<T: Copy>(&mut self, key: &'static str, options: &[(&str, T)]) -> Option<T> {
        let word = self.text(key)?;
        let chosen = options.iter().find(|option| option.0.eq_ignore_ascii_case(word));
        if let Some(slip) = word.chars().find_map(lookalike) {
            self.reject(key, format!("is not a known word: {slip}"));
        } else if chosen.is_none() {
            let words: Vec<_> = options.iter().map(|option| format!("\"{}\"", option.0)).collect();
            self.reject(key, format!("must be one of {}, not \"{word}\"", words.join(", ")));
        }
        chosen.map(|option| option.1)
    }
}
